//! Copies bytes between memory and the user's files.

use std::ops::RangeInclusive;
use std::path::Path;

use zeddy_session::{CommandError, Notice, Session};

use crate::arguments::{read_file, write_file};

const MEMORY_SIZE: u64 = 64 * 1024;

/// Copies a file into memory.
pub fn load_bytes(session: &mut Session, path: &Path, start: u16) -> Result<(), CommandError> {
    let bytes = read_file(session, path, MEMORY_SIZE)?;
    poke_checked(session, start, &bytes)
        .map_err(|error| CommandError::Failed(format!("{}: {error}", path.display())))
}

/// Copies memory into a file.
pub fn save_bytes(
    session: &mut Session,
    path: &Path,
    addresses: RangeInclusive<u16>,
) -> Result<(), CommandError> {
    let bytes: Vec<u8> = addresses.map(|it| session.machine().peek(it)).collect();
    write_file(session, path, &bytes).map(drop)
}

/// Pokes bytes if they fit, and tells of any that miss the RAM.
pub(crate) fn poke_checked(
    session: &mut Session,
    start: u16,
    bytes: &[u8],
) -> Result<(), CommandError> {
    if bytes.is_empty() {
        return Err(CommandError::failed("there are no bytes"));
    } else if bytes.len() > (start..=u16::MAX).len() {
        return Err(CommandError::failed("the bytes run past the end of memory"));
    }
    session.edit_memory(start, bytes);
    let mut addresses = (start..=u16::MAX).take(bytes.len());
    if let Some(address) = addresses.find(|&address| !session.machine().is_ram(address)) {
        session.notify(Notice::NoRam { address });
    }
    Ok(())
}
