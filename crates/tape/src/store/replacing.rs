//! Replaces a file whole or not at all, and keeps what a user could not make again.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::draft::{Draft, write_buffered};

/// A picture can be taken again, so it is not kept.
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";

/// Replaces a file with new contents, or leaves it as it was. A read-only file is refused.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    write_atomically_with(path, |file| file.write_all(contents))
}

/// As [`write_atomically`], for a file that a user has named. If that had other contents and was
/// no picture, they are kept as `NAME.bak`, whose path this returns.
pub fn write_with_backup(path: &Path, contents: &[u8]) -> io::Result<Option<PathBuf>> {
    write_with_backup_by(path, |file| file.write_all(contents))
}

pub(crate) fn write_atomically_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    replace(path, write, |_| Ok(None)).map(drop)
}

pub(crate) fn write_with_backup_by(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Option<PathBuf>> {
    replace(path, write, |new| back_up(path, new))
}

/// `keep_old` is called with the finished draft, if there is a file to replace.
fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    keep_old: impl FnOnce(&File) -> io::Result<Option<PathBuf>>,
) -> io::Result<Option<PathBuf>> {
    let Ok(old) = fs::metadata(path) else {
        return Draft::beside(path, write)?.take_name(path).map(|()| None);
    };
    // Renaming over a pipe or a device would replace it rather than write to it.
    if !old.is_file() {
        return write_buffered(&File::options().write(true).open(path)?, write).map(|()| None);
    }
    if old.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    let target = fs::canonicalize(path)?;
    let draft = Draft::beside(&target, write)?;
    draft.file().set_permissions(old.permissions())?;
    let backup = keep_old(draft.file())?;
    draft.take_name(&target)?;
    Ok(backup)
}

fn back_up(path: &Path, mut new: &File) -> io::Result<Option<PathBuf>> {
    let mut old = BufReader::new(File::open(path)?);
    let start = old.fill_buf()?;
    let is_worthless = start.is_empty() || start.starts_with(PNG_SIGNATURE);
    new.rewind()?;
    if is_worthless || have_same_bytes(&mut old, new)? {
        return Ok(None);
    }
    old.rewind()?;
    let backup = path.with_added_extension("bak");
    let copied = write_atomically_with(&backup, |file| io::copy(&mut old, file).map(drop));
    copied.map_err(|error| {
        let (backup, cause) = (backup.display(), crate::describe_io_error(&error));
        io::Error::other(format!("the old file cannot be kept as {backup}: {cause}"))
    })?;
    fs::set_permissions(&backup, new.metadata()?.permissions())?;
    Ok(Some(backup))
}

fn have_same_bytes(old: &mut BufReader<File>, mut new: &File) -> io::Result<bool> {
    if old.get_ref().metadata()?.len() != new.metadata()?.len() {
        return Ok(false);
    }
    let mut theirs = Vec::new();
    loop {
        let ours = old.fill_buf()?;
        theirs.resize(ours.len(), 0);
        new.read_exact(&mut theirs)?;
        if ours.is_empty() || ours != theirs {
            return Ok(ours.is_empty());
        }
        old.consume(theirs.len());
    }
}
