//! Copies bytes between memory and the user's files.

use std::ops::RangeInclusive;
use std::path::Path;

use super::Session;
use crate::{CommandError, Notice, files};

const MEMORY_SIZE: u64 = 64 * 1024;

impl Session {
    /// Copies a file into memory.
    pub fn load_bytes(&mut self, path: &Path, start: u16) -> Result<(), CommandError> {
        let bytes = files::read_at_most(path, MEMORY_SIZE)
            .map_err(|error| CommandError::in_file(path, &error))?;
        self.poke_checked(start, &bytes)
            .map_err(|error| CommandError::Failed(format!("{}: {error}", path.display())))
    }

    /// Copies memory into a file.
    pub fn save_bytes(
        &mut self,
        path: &Path,
        addresses: RangeInclusive<u16>,
    ) -> Result<(), CommandError> {
        let bytes: Vec<u8> = addresses.map(|it| self.machine().peek(it)).collect();
        self.write_file(path, &bytes)
            .map_err(|error| CommandError::in_file(path, &error))
    }

    /// Pokes bytes if they fit, and tells of any that miss the RAM.
    pub(crate) fn poke_checked(&mut self, start: u16, bytes: &[u8]) -> Result<(), CommandError> {
        if bytes.is_empty() {
            return Err(CommandError::failed("there are no bytes"));
        } else if bytes.len() > (start..=u16::MAX).len() {
            return Err(CommandError::failed("the bytes run past the end of memory"));
        }
        self.edit_memory(start, bytes);
        let mut addresses = (start..=u16::MAX).take(bytes.len());
        if let Some(address) = addresses.find(|&address| !self.machine().is_ram(address)) {
            self.notify(Notice::NoRam { address });
        }
        Ok(())
    }
}
