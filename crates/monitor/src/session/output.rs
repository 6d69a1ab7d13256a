//! Writes the files that a user asks for, without destroying one that is there.

use std::io;
use std::path::{Path, PathBuf};

use zeddy_tape::ReplacedFiles;

use super::Session;
use crate::Notice;

impl Session {
    /// Writes a file that the user has named. What it held is kept as `NAME.bak`, with a notice.
    /// A read-only file is refused, and so is the file of the tape in the deck.
    pub fn write_file(&mut self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.spare_tape(path)?;
        let replaced = ReplacedFiles::within(self.config_folder.as_deref());
        if let Some(backup) = zeddy_tape::write_with_backup(path, contents, &replaced)? {
            let file = path.to_owned();
            self.notify(Notice::OldFileKept { file, backup });
        }
        Ok(())
    }

    /// Refuses the file of the tape in the deck.
    pub(crate) fn spare_tape(&self, path: &Path) -> io::Result<()> {
        if self.tape_file.is_some() && path.canonicalize().ok() == self.tape_file {
            return Err(io::Error::other(
                "this is the tape being run, and writing over it would destroy it",
            ));
        }
        Ok(())
    }

    /// Names the folder for replaced files, and for the record of what programs have made on a card.
    pub fn set_config_folder(&mut self, folder: Option<PathBuf>) {
        self.config_folder = folder;
    }

    /// Names the file that the tape in the deck came from, if any. `LOAD "NAME"` looks in its
    /// folder, and [`Self::write_file`] leaves it alone.
    pub fn set_tape_file(&mut self, path: Option<&Path>) {
        if let Some(path) = path {
            self.set_tape_folder(path.with_file_name(""));
        }
        self.tape_file = path.and_then(|path| path.canonicalize().ok());
    }
}
