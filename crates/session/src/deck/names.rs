//! The names of programs' files.

use std::path::{Path, PathBuf};

use zeddy_tape::{Format, Program};

const MAX_STEM: usize = 40;

/// Names that mean a device on Windows, whatever their extension and any digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// How well a file's name fits a program's. The greatest is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// Only the letters and digits are the same, as in a file that someone named by hand.
    Near,
    /// The file has the program's name, character for character.
    Same,
    /// The file has the name that SAVE gives to that program and to no other.
    Saved,
}

/// A file name, without its extension, for a title: its letters and digits, safe on any system.
pub fn file_stem(title: &str) -> String {
    let mut stem = words(title, |c| c.is_ascii_alphanumeric());
    stem.truncate(MAX_STEM);
    if stem.is_empty() {
        "program".to_owned()
    } else if is_device(&stem) {
        format!("{stem}-program")
    } else {
        stem
    }
}

/// The name of a program's `.p` or `.o` file. It has no folder in it, whatever the program's has.
pub fn file_name_for(program: &Program) -> PathBuf {
    let stem = if program.has_own_name() {
        saved_stem(&program.title())
    } else {
        unlike_a_copy(file_stem(&program.title()))
    };
    Path::new(&stem).with_extension(Format::image_extension(program))
}

/// A stem that no other name gets.
fn saved_stem(title: &str) -> String {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(is_kept);
    let stem = title.to_ascii_lowercase().replace('-', "--");
    let stem = stem.replace(' ', "-");
    if !title.split([' ', '-']).all(is_word) || stem.len() > MAX_STEM || is_device(&stem) {
        let checksum = crc32fast::hash(title.as_bytes()) >> 8;
        format!("{}~{checksum:06x}", file_stem(title))
    } else {
        unlike_a_copy(stem)
    }
}

/// "HI 2" must not pass for the second copy of "HI".
fn unlike_a_copy(stem: String) -> String {
    if split_number(&stem).is_some() {
        stem.replace('-', "_")
    } else {
        stem
    }
}

/// Judges the stems of files, in lower case, against a program's name.
pub(super) fn likeness_to(title: &str) -> impl Fn(&str) -> Option<Likeness> + use<> {
    let (saved, same) = (saved_stem(title), title.to_lowercase());
    let near = [file_stem(title), words(title, is_kept)];
    move |stem| {
        if stem == saved {
            Some(Likeness::Saved)
        } else if stem == same {
            Some(Likeness::Same)
        } else {
            let words = words(stem, is_kept);
            (!words.is_empty() && near.contains(&words)).then_some(Likeness::Near)
        }
    }
}

/// The first copy's stem and the number, if [`zeddy_host::numbered`] could have made this stem.
pub(super) fn split_number(stem: &str) -> Option<(&str, u64)> {
    let (first, digits) = stem.rsplit_once('-')?;
    let number = u64::from(digits.parse::<u32>().ok()?);
    (number > 1 && number.to_string() == digits).then_some((first, number))
}

fn is_kept(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '+'
}

fn words(text: &str, is_in_word: fn(char) -> bool) -> String {
    let words = text.split(|c| !is_in_word(c)).filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}

fn is_device(stem: &str) -> bool {
    DEVICES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()))
}
