//! Keeps the text that the user has written in the editor from one run to the next.

use std::path::PathBuf;
use std::time::Duration;

use zeddy_session::Notice;

use crate::shared::{Shared, failure};

const FILE: &str = "type-basic.txt";
/// So that the file is not written at every key.
const INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct KeptText {
    pub(super) text: String,
    /// What this window last read from the file or wrote to it.
    stored: String,
    /// Whether the text has replaced that one, and is no edit of it.
    pub(super) is_new: bool,
    next_write: Duration,
}

impl KeptText {
    pub(super) fn read(shared: &Shared) -> Self {
        let text = read(shared).unwrap_or_default();
        Self {
            stored: text.clone(),
            text,
            is_new: false,
            next_write: Duration::ZERO,
        }
    }

    pub(super) fn is_due(&self, now: Duration) -> bool {
        now >= self.next_write && self.text != self.stored
    }

    /// Gives a notice if the file had a text that is worth a backup, or the words for a failure.
    pub(super) fn write(&mut self, shared: &Shared) -> Result<Option<Notice>, String> {
        if self.text == self.stored {
            return Ok(None);
        }
        self.next_write = shared.now + INTERVAL;
        let explain = |cause: &str| format!("The editor's text cannot be kept: {cause}");
        let file = path(shared).ok_or_else(|| explain("there is no configuration folder"))?;
        // The old text gets a backup if another window wrote it, or if half of it has gone, which
        // is more likely a slip than an edit.
        let is_edit = read(shared).is_some_and(|old| old == self.stored)
            && !self.is_new
            && 2 * self.text.len() > self.stored.len();
        let files = shared.files();
        let backup = files.make_folders(&file.with_file_name("")).and_then(|()| {
            if is_edit {
                files.write(&file, self.text.as_bytes()).map(|()| None)
            } else {
                files.write_with_backup(&file, self.text.as_bytes())
            }
        });
        let backup = backup.map_err(|error| explain(&failure(&file, &error).to_string()))?;
        self.stored.clone_from(&self.text);
        self.is_new = false;
        Ok(backup.map(|backup| Notice::OldFileKept { file, backup }))
    }
}

fn path(shared: &Shared) -> Option<PathBuf> {
    Some(shared.session.setup().config_folder.as_ref()?.join(FILE))
}

pub(crate) fn read(shared: &Shared) -> Option<String> {
    let bytes = shared.files().read(&path(shared)?, u64::MAX).ok()?;
    Some(zeddy_basic::text::decode(&bytes))
}
