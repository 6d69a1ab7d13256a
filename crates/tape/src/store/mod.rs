//! Writes files so that nothing is lost.

mod draft;
mod replacing;

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::{Format, Program};
use draft::Draft;
pub use replacing::{write_atomically, write_with_backup};
pub(crate) use replacing::{write_atomically_with, write_with_backup_by};

const MAX_STEM: usize = 40;

/// Names that mean a device on Windows, whatever their extension and any digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Stores a program in a folder as a new `.p` or `.o` file, and returns its path.
///
/// The file's name is the letters and digits of the program's, numbered if it is taken, so a
/// program can neither replace a file nor write outside the folder. The folder is made if need be.
pub fn store_program(folder: &Path, program: &Program) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let stem = file_stem(&program.title());
    let extension = Format::image_extension(program);
    let mut path = folder.join(&stem).with_extension(extension);
    // "HI 2" must not pass for the second save of "HI".
    if may_be_later_save(&path) {
        path.set_file_name(stem.replace('-', "_") + "." + extension);
    }
    store_new(&path, program.image())
}

/// Whether a path is what [`store_new`] would call a further copy of a file that is there.
pub fn may_be_later_save(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').is_some_and(|(first, copy)| {
        let extension = path.extension().unwrap_or_default();
        let first = path.with_file_name(first).with_added_extension(extension);
        copy.parse::<u64>().is_ok() && first.exists()
    })
}

/// Writes a new file at a path or, if that is taken, at the same with a number. Returns which.
pub fn store_new(wanted: &Path, contents: &[u8]) -> io::Result<PathBuf> {
    let mut draft = Draft::beside(wanted, |file| file.write_all(contents))?;
    let numbered = |copy: u64| {
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{copy}"));
        let extension = wanted.extension().unwrap_or_default();
        wanted.with_file_name(name).with_added_extension(extension)
    };
    let (mut path, mut copy) = (wanted.to_owned(), 1u64);
    loop {
        match draft.take_free_name(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| path),
        }
        // A tape may hold thousands of programs of one name, so taken numbers are passed in strides.
        let mut strides = (0..copy.ilog2()).rev().map(|power| 1 << power);
        copy += strides
            .find(|stride| numbered(copy + stride).exists())
            .unwrap_or(1);
        path = numbered(copy);
    }
}

/// A file name, without its extension, for a program's title: safe on any system.
pub fn file_stem(title: &str) -> String {
    let words: Vec<&str> = title
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let mut stem = words.join("-").to_ascii_lowercase();
    stem.truncate(MAX_STEM);
    if stem.is_empty() {
        "program".to_owned()
    } else if DEVICES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit())) {
        format!("{stem}-program")
    } else {
        stem
    }
}
