//! Writes files so that nothing is lost.

mod draft;
mod names;
mod replaced;
mod replacing;
mod save_folder;

use std::io;
use std::path::{Path, PathBuf};

pub use draft::Draft;
pub use names::{Likeness, file_name_for, file_stem};
pub use replaced::{Moved, ReplacedFiles};
pub use replacing::{Backup, write_atomically, write_with_backup};
pub(crate) use replacing::{write_atomically_with, write_with_backup_by};
pub use save_folder::{SaveFolder, Stored};

/// Writes a new file at a path or, if that is taken, at the same with a number. Returns which.
pub fn store_new(wanted: &Path, contents: &[u8]) -> io::Result<PathBuf> {
    let draft = Draft::beside(wanted, |file| file.write_all(contents))?;
    draft.take_free_name(|number| names::numbered(wanted, number))
}
