//! Replaces a file whole or not at all, and keeps what a user could not make again.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use zeddy_host::{Backup, Contents, Moved, describe_io_error};

use crate::Disk;
use crate::draft::{Draft, write_buffered};

/// `keep_old` is called with the finished draft, if there is a file to replace.
pub(crate) fn replace(
    path: &Path,
    contents: Contents,
    keep_old: impl FnOnce(&File) -> io::Result<Option<Backup>>,
) -> io::Result<Option<Backup>> {
    let Ok(old) = fs::metadata(path) else {
        Draft::beside(path, contents)?.take_name(path)?;
        return Ok(None);
    };
    // Renaming over a pipe or a device would replace it rather than write to it.
    if !old.is_file() {
        return write_buffered(&File::options().write(true).open(path)?, contents).map(|()| None);
    }
    refuse_read_only(&old)?;
    let target = fs::canonicalize(path)?;
    let draft = Draft::beside(&target, contents)?;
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

/// Keeps what a file holds as `NAME.bak`, unless that is nothing or the same as `new`.
pub(crate) fn back_up(path: &Path, new: &File, disk: &Disk) -> io::Result<Option<Backup>> {
    let old = File::open(path)?;
    if old.metadata()?.len() == 0 || have_same_bytes(&old, new)? {
        return Ok(None);
    }
    let path = path.with_added_extension("bak");
    let displaced = copy_over(&old, &path, disk).map_err(|error| {
        let (path, cause) = (path.display(), describe_io_error(&error));
        io::Error::other(format!(
            "the old file cannot be kept as {path}, so nothing was changed: {cause}"
        ))
    })?;
    Ok(Some(Backup { path, displaced }))
}

/// Returns where the earlier backup has gone. A link there is replaced, and not written through.
fn copy_over(old: &File, backup: &Path, disk: &Disk) -> io::Result<Option<Moved>> {
    let draft = Draft::beside(backup, &|copy| {
        let mut old = old;
        old.rewind()?;
        io::copy(&mut old, copy).map(drop)
    })?;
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
    let displaced = is_in_the_way.then(|| disk.keep_copy(backup)).transpose();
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
