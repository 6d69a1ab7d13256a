//! Names for addresses.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use zeddy_basic::sysvar;

use crate::files;

const LARGEST_FILE: u64 = 4 * 1024 * 1024;

/// A symbol file that did not open. It prints as one line that names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct SymbolError {
    path: PathBuf,
    cause: String,
}

/// The system variables' names, and the labels of the user's program.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    by_name: BTreeMap<String, u16>,
    by_address: BTreeMap<u16, String>,
}

impl Symbols {
    /// The name of exactly this address.
    pub fn name_at(&self, address: u16) -> Option<&str> {
        let variable = || {
            sysvar::ALL
                .iter()
                .find(|variable| variable.address == address)
        };
        self.by_address
            .get(&address)
            .map(String::as_str)
            .or_else(|| Some(variable()?.name))
    }

    /// The address of a name, in any case.
    pub fn address_of(&self, name: &str) -> Option<u16> {
        let in_any_case = || {
            self.by_name
                .iter()
                .find(|(label, _)| label.eq_ignore_ascii_case(name))
        };
        let label = self.by_name.get(name).or_else(|| Some(in_any_case()?.1));
        label
            .copied()
            .or_else(|| Some(sysvar::named(name)?.address))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let variables = sysvar::ALL.iter().map(|variable| variable.name);
        self.by_name.keys().map(String::as_str).chain(variables)
    }

    pub(crate) fn count(&self) -> usize {
        self.by_name.len()
    }

    pub(crate) fn read(path: &Path) -> Result<Self, SymbolError> {
        let error = |cause| SymbolError {
            path: path.to_owned(),
            cause,
        };
        let bytes = files::read_at_most(path, LARGEST_FILE)
            .map_err(|cause| error(files::describe(&cause)))?;
        let symbols = Self::parse(&zeddy_basic::text::decode(&bytes));
        match symbols.count() {
            0 => Err(error(
                "no line is like `NAME EQU $4082` or `NAME = $4082`".to_owned(),
            )),
            _ => Ok(symbols),
        }
    }

    fn parse(text: &str) -> Self {
        let mut symbols = Self::default();
        for (name, address) in text.lines().filter_map(definition) {
            symbols.by_name.insert(name.to_owned(), address);
            symbols
                .by_address
                .entry(address)
                .or_insert_with(|| name.to_owned());
        }
        symbols
    }
}

/// A line as pasmo, sjasmplus, z80asm, z88dk or TASM writes it.
fn definition(line: &str) -> Option<(&str, u16)> {
    let code = line.split(';').next()?;
    let is_filler =
        |word: &&str| word.is_empty() || word.trim_start_matches('.').eq_ignore_ascii_case("equ");
    let mut words = code
        .split(|c: char| c.is_whitespace() || ":=".contains(c))
        .filter(|word| !is_filler(word));
    let (name, value) = (words.next()?, words.next()?);
    let is_label = !name.starts_with(|c: char| c.is_ascii_digit());
    Some((name, assembler_number(value)?)).filter(|_| is_label && words.next().is_none())
}

fn assembler_number(text: &str) -> Option<u16> {
    let prefixed = ["$", "0x", "0X", "#", "&"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix));
    match prefixed.or_else(|| text.strip_suffix(['h', 'H'])) {
        Some(digits) => u16::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_assemblers_files_are_understood() {
        let symbols = Symbols::parse(
            "start\t\tEQU 04082H\nloop: EQU 0x00004085\n_main = $4090 ; addr, public\n\
             ; a comment\nscore .equ 16600\nnot a symbol at all\nbig EQU 0x12345678\n",
        );
        let found = ["START", "loop", "_main", "score"].map(|name| symbols.address_of(name));
        assert_eq!(found, [0x4082, 0x4085, 0x4090, 16600].map(Some));
        assert_eq!(symbols.count(), 4);
        assert_eq!(symbols.name_at(0x4085), Some("loop"));
        assert_eq!(symbols.name_at(16396), Some("D_FILE"));
    }
}
