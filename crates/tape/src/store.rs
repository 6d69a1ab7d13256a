//! Writes files so that nothing is lost.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Program;

const MAX_STEM: usize = 40;

/// Names that mean a device on Windows, whatever their extension and any digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Replaces a file with new contents, or leaves it as it was.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    write_atomically_with(path, |file| file.write_all(contents))
}

pub(crate) fn write_atomically_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming over a pipe or a device would replace it rather than write to it.
    if existing
        .as_ref()
        .is_some_and(|existing| !existing.is_file())
    {
        return write_buffered(&fs::OpenOptions::new().write(true).open(path)?, write);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = draft_beside(&target, write)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(target)?;
    Ok(())
}

/// Stores a program in a folder as a new `.p` file, and returns its path.
///
/// The file's name is the letters and digits of the program's, numbered if it is taken, so a
/// program can neither replace a file nor write outside the folder. The folder is made if need be.
pub fn store_program(folder: &Path, program: &Program) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    store_new(
        &folder.join(file_stem(&program.title()) + ".p"),
        program.image(),
    )
}

/// Writes a new file at a path or, if that is taken, at the same with a number. Returns which.
pub fn store_new(wanted: &Path, contents: &[u8]) -> io::Result<PathBuf> {
    let mut draft = draft_beside(wanted, |file| file.write_all(contents))?;
    let mut path = wanted.to_owned();
    for copy in 2u64.. {
        match draft.persist_noclobber(&path) {
            Ok(_) => break,
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(failure) => return Err(failure.error),
        }
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{copy}"));
        path = wanted
            .with_file_name(name)
            .with_added_extension(wanted.extension().unwrap_or_default());
    }
    Ok(path)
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

/// A temporary file with its contents safely on the disk.
fn draft_beside(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    // Creating the file here gives it a user's usual permissions, and errors free of its random name.
    let draft = tempfile::Builder::new()
        .prefix(".zeddy")
        .make_in(path.parent().unwrap_or(Path::new("")), |path| {
            fs::File::create_new(path)
        })?;
    write_buffered(draft.as_file(), write)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn write_buffered(
    file: &fs::File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    writer.flush()
}
