//! Keeps the text of the Type BASIC pane from one run to the next.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use zeddy_monitor::{Notice, config_folder, replaced_files};
use zeddy_tape::{write_atomically, write_with_backup};

use crate::at_exit::Finish;
use crate::files;

const FILE: &str = "type-basic.txt";
/// So that the file is not written at every key.
const INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct KeptText {
    pub(super) text: String,
    /// What this window last read from the file or wrote to it.
    stored: String,
    path: Option<PathBuf>,
    tried: Instant,
}

impl KeptText {
    pub(super) fn read() -> Self {
        let path = config_folder().map(|folder| folder.join(FILE));
        let text = path.as_ref().and_then(|path| read(path).ok());
        let text = text.unwrap_or_default();
        Self {
            stored: text.clone(),
            text,
            path,
            tried: Instant::now(),
        }
    }

    pub(super) fn is_due(&self) -> bool {
        self.tried.elapsed() >= INTERVAL && self.is_unwritten()
    }

    fn is_unwritten(&self) -> bool {
        self.text != self.stored
    }

    /// Gives a notice if the file had a text that is worth a backup, or the words for a failure.
    pub(super) fn write(&mut self) -> Result<Option<Notice>, String> {
        if !self.is_unwritten() {
            return Ok(None);
        }
        self.tried = Instant::now();
        let failure = |cause: &str| format!("The text in Type BASIC cannot be kept: {cause}");
        let path = self.path.clone();
        let path = path.ok_or_else(|| failure("there is no configuration folder"))?;
        // Another window may have written it. Losing half of it is more likely a slip than an edit.
        let is_edit = read(&path).is_ok_and(|old| old == self.stored)
            && 2 * self.text.len() > self.stored.len();
        let backup = fs::create_dir_all(path.with_file_name("")).and_then(|()| {
            if is_edit {
                write_atomically(&path, self.text.as_bytes()).map(|()| None)
            } else {
                write_with_backup(&path, self.text.as_bytes(), &replaced_files())
            }
        });
        let backup = backup.map_err(|error| failure(&files::failure(&path, &error).to_string()))?;
        self.stored.clone_from(&self.text);
        Ok(backup.map(|backup| Notice::OldFileKept { file: path, backup }))
    }
}

impl Finish for KeptText {
    fn finish(&mut self) {
        // There is no window left in which to tell of a failure.
        let _ = self.write();
    }
}

fn read(path: &Path) -> io::Result<String> {
    Ok(zeddy_basic::text::decode(&fs::read(path)?))
}
