//! EightyOne's `.z81` snapshots: text in `[SECTIONS]` of keys and values, with numbers in hex.

use std::collections::HashMap;

use zeddy_basic::zx80;

use crate::{Error, Format, Program};

const SIZE: usize = 0x1_0000;
/// The sections that hold bytes among their keys.
const MEMORY: &str = "MEMORY";
const WITH_BYTES: [&str; 3] = [MEMORY, "COLOUR", "CHR$_GENERATOR"];
/// Old files name no model, but a ZX80's I register points at its own font.
const ZX80_FONT_PAGE: u16 = 0x0E;

/// What a `.z81` file says.
#[derive(Clone, Debug)]
pub struct Z81 {
    /// The words of each section, in capitals.
    sections: HashMap<String, Vec<String>>,
    /// The bytes of each section that has them.
    bytes: HashMap<&'static str, Vec<u8>>,
    first_address: u16,
}

impl Z81 {
    /// Whether a file that begins with these bytes is one.
    pub fn is_meant(head: &[u8]) -> bool {
        if !crate::HAS_DECODERS {
            return false;
        }
        let text = zeddy_basic::text::decode(&head[..head.len().min(64)]);
        matches!(text.split_whitespace().next(), Some("[MACHINE]" | "[CPU]"))
    }

    /// Reads a file's contents.
    pub fn read(contents: &[u8]) -> Result<Self, Error> {
        Format::Z81.check_size(contents.len() as u64)?;
        let text = zeddy_basic::text::decode(contents).to_ascii_uppercase();
        let (mut sections, mut name) = (HashMap::<String, Vec<String>>::new(), "");
        for word in text.split_whitespace() {
            match word.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
                Some("EOF") => break,
                Some(opened) => name = opened,
                None => sections.entry(name.into()).or_default().push(word.into()),
            }
        }
        let mut bytes = HashMap::new();
        for name in WITH_BYTES {
            bytes.insert(name, unpack(sections.get(name).map_or(&[], Vec::as_slice))?);
        }
        let mut snapshot = Self {
            sections,
            bytes,
            first_address: 0,
        };
        let bound = |index| hex(snapshot.words_after(MEMORY, "MEMRANGE").nth(index)?);
        let (Some(first), Some(last)) = (bound(0), bound(1)) else {
            return Err(damaged("it has no MEMRANGE"));
        };
        let found = snapshot.bytes(MEMORY).len();
        let size = usize::from(last.saturating_sub(first)) + 1;
        // EightyOne leaves the last byte out of some files.
        if found + 1 < size {
            return Err(damaged(format!(
                "its memory ends after {found} bytes of {size}"
            )));
        }
        snapshot.first_address = first;
        snapshot.bytes.entry(MEMORY).or_default().truncate(size);
        Ok(snapshot)
    }

    fn words_after(&self, section: &str, key: &str) -> impl Iterator<Item = &str> {
        let words = self.sections.get(section).into_iter().flatten();
        words
            .skip_while(move |word| *word != key)
            .skip(1)
            .map(String::as_str)
    }

    /// The value of a key, in capitals.
    pub fn word(&self, section: &str, key: &str) -> Option<&str> {
        self.words_after(section, key).next()
    }

    /// The value of a key, if it is a number.
    pub fn number(&self, section: &str, key: &str) -> Option<u16> {
        self.word(section, key).and_then(hex)
    }

    /// The bytes in the section MEMORY, COLOUR or CHR$_GENERATOR.
    pub fn bytes(&self, section: &str) -> &[u8] {
        self.bytes.get(section).map_or(&[], Vec::as_slice)
    }

    /// The address of the first byte in MEMORY.
    pub fn first_address(&self) -> u16 {
        self.first_address
    }

    /// Whether the machine ran the ZX80's 4K ROM. A ZX80 with the 8K one has its font elsewhere.
    pub fn has_zx80_rom(&self) -> bool {
        let page = self.number("CPU", "IR").map(|word| word >> 8);
        match self.word("MACHINE", "MODEL") {
            Some("ZX80") => page != Some(0x1E),
            Some(_) => false,
            None => page == Some(ZX80_FONT_PAGE),
        }
    }

    /// The program in its memory, as SAVE would write it.
    pub fn program(&self, title: &str) -> Result<Program, Error> {
        let from = |address: u16| {
            let offset = address.checked_sub(self.first_address);
            offset
                .and_then(|offset| self.bytes(MEMORY).get(offset.into()..))
                .unwrap_or_default()
        };
        if self.has_zx80_rom() {
            Program::zx80(title, from(zx80::sysvar::ERR_NR))
        } else {
            Program::untitled(title, from(Program::ADDRESS))
        }
    }
}

fn hex(word: &str) -> Option<u16> {
    u16::from_str_radix(word, 16).ok()
}

fn damaged(how: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("this .z81 snapshot is damaged: {how}"))
}

/// The bytes among a section's words: `XX` is one, and `*NNNN XX` is NNNN of them.
fn unpack(words: &[String]) -> Result<Vec<u8>, Error> {
    let (mut bytes, mut words) = (Vec::new(), words.iter());
    while let Some(word) = words.next() {
        let (count, byte) = match word.strip_prefix('*') {
            Some(count) => (u32::from_str_radix(count, 16).ok(), words.next()),
            None if word.len() == 2 => (Some(1), Some(word)),
            None => {
                words.nth(usize::from(word == "MEMRANGE"));
                continue;
            }
        };
        let (count, byte) = count
            .zip(byte.and_then(|byte| u8::from_str_radix(byte, 16).ok()))
            .ok_or_else(|| damaged(format!("its byte {} is not written in hex", bytes.len())))?;
        bytes.resize(bytes.len().saturating_add(count as usize).min(SIZE), byte);
    }
    Ok(bytes)
}
