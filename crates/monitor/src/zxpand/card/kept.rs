//! The hidden folder on a card to which a program's replaced and deleted files move.

use std::fs;
use std::path::{Path, PathBuf};

use crate::zxpand::Refusal;

/// Being hidden, it is out of a program's reach.
const NAME: &str = ".zeddy-kept";

#[derive(Clone, Default)]
pub(super) struct KeptFolder {
    /// The highest number in it, once it has been read.
    last: Option<u64>,
}

impl KeptFolder {
    /// A new path for a file of the card: `7/GAMES/NAME.P`, if it is the seventh to go there.
    pub(super) fn path_for(&mut self, root: &Path, file: &Path) -> Result<PathBuf, Refusal> {
        let folder = root.join(NAME);
        if folder.is_symlink() {
            return Err(Refusal::Denied);
        }
        fs::create_dir_all(&folder)?;
        let mut number = self.last.unwrap_or_else(|| highest_number_in(&folder));
        // Another Zeddy may have the same card.
        let shelf = loop {
            number = number.checked_add(1).ok_or(Refusal::Denied)?;
            let shelf = folder.join(number.to_string());
            match fs::create_dir(&shelf).map_err(Refusal::from) {
                Err(Refusal::Exists) => {}
                made => break made.map(|()| shelf)?,
            }
        };
        self.last = Some(number);
        let kept = shelf.join(file.strip_prefix(root).map_err(|_| Refusal::Denied)?);
        fs::create_dir_all(kept.parent().unwrap_or(&shelf))?;
        Ok(kept)
    }
}

fn highest_number_in(folder: &Path) -> u64 {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    numbers.max().unwrap_or(0)
}
