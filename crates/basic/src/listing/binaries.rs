//! The files that `\{FILE name}` takes in, and the addresses that `\{SYMBOL name}` finds in them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::escapes;

/// More bytes than this fit no machine.
const MOST_BYTES: usize = 64 * 1024;
const MOST_FILES: usize = 256;

/// An assembler's output, or any other file of bytes.
#[derive(Clone, Debug, Default)]
pub struct Binary {
    /// Where it was read from.
    pub path: PathBuf,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// The names in the symbol files beside it.
    pub symbols: BTreeMap<String, u16>,
    /// The addresses that it may have been assembled for, likeliest first. If there are none, any will do.
    pub origins: Vec<u16>,
}

/// Reads the file that a listing names, or says why it cannot.
pub type ReadBinary<'a> = &'a dyn Fn(&str) -> Result<Binary, String>;

/// An escape that stands for something outside the listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reference {
    File(String),
    Symbol(String),
}

impl Reference {
    /// Reads the text after a backslash, and counts the characters that it takes.
    pub(super) fn read(text: &[char]) -> Option<(Self, usize)> {
        let (inside, length) = escapes::in_braces(text)?;
        let (word, name) = inside.trim().split_once(char::is_whitespace)?;
        let name = name.trim().trim_matches('"').to_owned();
        match word.to_ascii_uppercase().as_str() {
            "FILE" => Some((Self::File(name), length)),
            "SYMBOL" => Some((Self::Symbol(name), length)),
            _ => None,
        }
    }
}

fn files_in(text: &[char]) -> impl Iterator<Item = String> {
    let escapes = text.split(|&c| c == '\\').skip(1);
    escapes.filter_map(|escape| match Reference::read(escape)? {
        (Reference::File(name), _) => Some(name),
        _ => None,
    })
}

/// The files that a listing's text may take in, whether or not it builds.
pub fn binaries_named(text: &str) -> Vec<String> {
    let text = text
        .chars()
        .filter_map(crate::text::plain)
        .collect::<Vec<_>>();
    files_in(&text).take(MOST_FILES).collect()
}

/// All the files of one listing. One that could not be read is a mistake only where it is used.
#[derive(Default)]
pub(super) struct Binaries {
    files: BTreeMap<String, Result<Binary, String>>,
    is_too_much: bool,
}

impl Binaries {
    pub(super) fn read<'a>(
        statements: impl Iterator<Item = &'a [char]>,
        read: Option<ReadBinary>,
    ) -> Self {
        let (mut all, mut size) = (Self::default(), 0);
        let read = read.unwrap_or(&|_| {
            Err("only a listing that is saved in a folder can take in a file".to_owned())
        });
        for name in statements.flat_map(files_in) {
            let file = all.files.entry(name).or_insert_with_key(|name| read(name));
            size += file.as_ref().map_or(0, |it| it.bytes.len());
            all.is_too_much = size > MOST_BYTES || all.files.len() > MOST_FILES;
            if all.is_too_much {
                break;
            }
        }
        all
    }

    pub(super) fn file(&self, name: &str) -> Result<&Binary, String> {
        match self.files.get(name) {
            Some(file) if !self.is_too_much => {
                file.as_ref().map_err(|why| format!("{name}: {why}"))
            }
            _ => Err(format!(
                "the listing takes in too much: the limit is 64 KB, from {MOST_FILES} files"
            )),
        }
    }

    /// A name in the wrong case will do, if no symbol has the right one.
    pub(super) fn symbol(&self, name: &str) -> Result<u16, String> {
        let files = self.files.keys().map(|it| Ok((it, self.file(it)?)));
        let files: Vec<(&String, &Binary)> = files.collect::<Result<_, String>>()?;
        let exact = files
            .iter()
            .filter_map(|(file, it)| Some((*file, *it.symbols.get(name)?)));
        let mut found: Vec<(&String, u16)> = exact.collect();
        if found.is_empty() {
            for (file, binary) in &files {
                let like = binary
                    .symbols
                    .iter()
                    .filter(|it| it.0.eq_ignore_ascii_case(name));
                found.extend(like.map(|(_, &address)| (*file, address)));
            }
        }
        let Some(&(file, address)) = found.first() else {
            return Err(match files.iter().find(|(_, it)| it.symbols.is_empty()) {
                _ if files.is_empty() => {
                    format!("no \\{{FILE}} takes in a binary with the symbol {name}")
                }
                Some((file, _)) => {
                    format!(
                        "there is no symbol {name}, and no file of symbols has been found beside {file}"
                    )
                }
                None => format!("there is no symbol {name} in the binary's symbol file"),
            });
        };
        match found.iter().find(|other| other.1 != address) {
            Some((other_file, other)) => Err(format!(
                "the symbol {name} is {address} in {file}, but {other} in {other_file}; rename one"
            )),
            None => Ok(address),
        }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.values().flatten().map(|it| it.path.clone())
    }
}
