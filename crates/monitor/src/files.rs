//! Reading the files that users name.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::time::UNIX_EPOCH;

const KILOBYTE: u64 = 1024;

/// Reads a whole file, unless it is longer than `limit` bytes.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("too large: the limit is {} KB", limit / KILOBYTE));
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    // A pipe or a device does not know its length.
    let mut bytes = Vec::new();
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// A path as messages give it. The empty one is the current folder.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let path = path::absolute(&path).unwrap_or(path);
    path.components().collect()
}

/// A file's size and time as text, which changes when the file does.
pub(crate) fn size_and_time(file: &Metadata) -> Option<String> {
    let time = file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some(format!("{} {}", file.len(), time.as_nanos()))
}
