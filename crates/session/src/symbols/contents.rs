//! What any kind of assembler's file comes down to.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Definition {
    pub(super) name: String,
    pub(super) value: u16,
    /// Whether it is known to come from an EQU, and so is not to label what happens to be there.
    pub(super) is_constant: bool,
}

/// An instruction, and the line that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Code {
    pub(super) address: u16,
    /// An index into [`Contents::sources`].
    pub(super) source: usize,
    pub(super) line: usize,
}

#[derive(Debug, Default)]
pub(super) struct Contents {
    pub(super) definitions: Vec<Definition>,
    /// In the order of assembly.
    pub(super) code: Vec<Code>,
    /// The source files as the assembler named them. An empty name is the main file's.
    pub(super) sources: Vec<String>,
    /// The numbers of the lines that meant nothing.
    pub(super) unread: Vec<usize>,
    /// Whether it was made before linking, so that its addresses are of no use and are left out.
    pub(super) is_unlinked: bool,
}

impl Contents {
    /// No program for 64K is made of more files. Any further ones get no lines.
    const MOST_SOURCES: usize = 1000;

    pub(super) fn unlinked() -> Self {
        Self {
            is_unlinked: true,
            ..Self::default()
        }
    }

    pub(super) fn define(&mut self, name: &str, value: u16, is_constant: bool) {
        if is_name(name) {
            self.definitions.push(Definition {
                name: name.to_owned(),
                value,
                is_constant,
            });
        }
    }

    pub(super) fn add_code(&mut self, address: u16, file: &str, line: usize) {
        let known = self.sources.iter().rposition(|name| name == file);
        let source = known.unwrap_or(self.sources.len());
        if source < Self::MOST_SOURCES && !file.contains(char::is_control) {
            if known.is_none() {
                self.sources.push(file.to_owned());
            }
            self.code.push(Code {
                address,
                source,
                line,
            });
        }
    }
}

pub(super) fn is_name(word: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "_.$?@!#'".contains(c);
    let is_initial = |c: char| !c.is_ascii_digit() && !"$#'".contains(c);
    word.starts_with(is_initial) && word.chars().all(is_allowed)
}

/// Hex digits and nothing else.
pub(super) fn bare_hex(word: &str) -> Option<u64> {
    let is_bare = word.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_bare.then(|| u64::from_str_radix(word, 16).ok())?
}

/// Hex with any assembler's prefix or suffix.
pub(super) fn marked_hex(word: &str) -> Option<u64> {
    let mut prefixes = ["$", "0x", "0X", "#", "&"].into_iter();
    let prefixed = prefixes.find_map(|prefix| word.strip_prefix(prefix));
    bare_hex(prefixed.or_else(|| word.strip_suffix(['h', 'H']))?)
}
