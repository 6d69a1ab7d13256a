//! Replaces a file whole or not at all, and keeps what a user could not make again.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::draft::{Draft, write_buffered};
use super::replaced::{Moved, ReplacedFiles};

/// Where the contents of a file that has been replaced are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    /// `NAME.bak`.
    pub path: PathBuf,
    /// Where the file that had that name has gone, if there was one.
    pub displaced: Option<Moved>,
}

/// Replaces a file with new contents, or leaves it as it was. A read-only file is refused.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    write_atomically_with(path, |file| file.write_all(contents))
}

/// As [`write_atomically`], for a file that a user has named. If that had other contents, they are
/// kept as `NAME.bak`, and any older `NAME.bak` among the replaced files.
pub fn write_with_backup(
    path: &Path,
    contents: &[u8],
    replaced: &ReplacedFiles,
) -> io::Result<Option<Backup>> {
    write_with_backup_by(path, |file| file.write_all(contents), replaced)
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
    replaced: &ReplacedFiles,
) -> io::Result<Option<Backup>> {
    replace(path, write, |new| back_up(path, new, replaced))
}

/// `keep_old` is called with the finished draft, if there is a file to replace.
fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    keep_old: impl FnOnce(&File) -> io::Result<Option<Backup>>,
) -> io::Result<Option<Backup>> {
    let Ok(old) = fs::metadata(path) else {
        return Draft::beside(path, write)?.take_name(path).map(|()| None);
    };
    // Renaming over a pipe or a device would replace it rather than write to it.
    if !old.is_file() {
        return write_buffered(&File::options().write(true).open(path)?, write).map(|()| None);
    }
    refuse_read_only(&old)?;
    let target = fs::canonicalize(path)?;
    let draft = Draft::beside(&target, write)?;
    draft.file().set_permissions(old.permissions())?;
    let backup = keep_old(draft.file())?;
    draft.take_name(&target)?;
    Ok(backup)
}

fn refuse_read_only(file: &Metadata) -> io::Result<()> {
    if file.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    Ok(())
}

fn back_up(path: &Path, new: &File, replaced: &ReplacedFiles) -> io::Result<Option<Backup>> {
    let old = File::open(path)?;
    if old.metadata()?.len() == 0 || have_same_bytes(&old, new)? {
        return Ok(None);
    }
    let path = path.with_added_extension("bak");
    let displaced = copy_over(&old, &path, replaced).map_err(|error| {
        let (path, cause) = (path.display(), crate::describe_io_error(&error));
        io::Error::other(format!(
            "the old file cannot be kept as {path}, so nothing was changed: {cause}"
        ))
    })?;
    Ok(Some(Backup { path, displaced }))
}

/// Returns where the earlier backup has gone. A link there is replaced, and not written through.
fn copy_over(mut old: &File, backup: &Path, replaced: &ReplacedFiles) -> io::Result<Option<Moved>> {
    old.rewind()?;
    let draft = Draft::beside(backup, |file| io::copy(&mut old, file).map(drop))?;
    draft
        .file()
        .set_permissions(old.metadata()?.permissions())?;
    let is_in_the_way = match backup.symlink_metadata() {
        Err(_) => false,
        Ok(earlier) if earlier.is_symlink() => true,
        Ok(earlier) if earlier.is_file() => {
            refuse_read_only(&earlier)?;
            !have_same_bytes(&File::open(backup)?, old)?
        }
        Ok(_) => return Err(io::Error::other("a folder or a device has that name")),
    };
    let displaced = is_in_the_way.then(|| replaced.keep(backup)).transpose();
    let displaced = displaced
        .map_err(|error| io::Error::other(format!("an older one is in the way, and {error}")))?;
    draft.take_name(backup)?;
    Ok(displaced)
}

fn have_same_bytes(mut first: &File, mut second: &File) -> io::Result<bool> {
    if first.metadata()?.len() != second.metadata()?.len() {
        return Ok(false);
    }
    first.rewind()?;
    second.rewind()?;
    let (mut first, mut theirs) = (BufReader::new(first), Vec::new());
    loop {
        let ours = first.fill_buf()?;
        theirs.resize(ours.len(), 0);
        second.read_exact(&mut theirs)?;
        if ours.is_empty() || ours != theirs {
            return Ok(ours.is_empty());
        }
        first.consume(theirs.len());
    }
}
