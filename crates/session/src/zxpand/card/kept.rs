//! The hidden folder on a card to which a program's replaced and deleted files move.

use std::path::{Path, PathBuf};

use super::Card;
use crate::zxpand::Refusal;

/// Being hidden, it is out of a program's reach.
const NAME: &str = ".zeddy-kept";

impl Card {
    /// A new path for a file of the card: `7/GAMES/NAME.P`, if it is the seventh to go there.
    pub(super) fn kept_path(&mut self, file: &Path) -> Result<PathBuf, Refusal> {
        let (files, root) = (&*self.files, &self.root);
        let folder = root.join(NAME);
        if files.is_link(&folder) {
            return Err(Refusal::Denied);
        }
        files.make_folders(&folder)?;
        let highest = || {
            let paths = files.list(&folder).unwrap_or_default().into_iter();
            let numbers = paths.filter_map(|path| path.file_name()?.to_str()?.parse().ok());
            numbers.max().unwrap_or(0)
        };
        let mut number = self.last_kept.unwrap_or_else(highest);
        // Another Zeddy may have the same card.
        let shelf = loop {
            number = number.checked_add(1).ok_or(Refusal::Denied)?;
            let shelf = folder.join(number.to_string());
            match files.make_folder(&shelf).map_err(Refusal::from) {
                Err(Refusal::Exists) => {}
                made => break made.map(|()| shelf)?,
            }
        };
        self.last_kept = Some(number);
        let kept = shelf.join(file.strip_prefix(root).map_err(|_| Refusal::Denied)?);
        files.make_folders(kept.parent().unwrap_or(&shelf))?;
        Ok(kept)
    }
}
