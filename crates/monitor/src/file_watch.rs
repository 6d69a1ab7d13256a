//! Notices when a program or its symbols are built again.
//!
//! It asks for the files by name, many times a second. That sees an editor which saves by renaming,
//! and works on every system and on shared folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::{Session, symbols};

/// What changes when a file is written or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            created: metadata.created().ok(),
        })
    }
}

/// Some files, and whether they have changed. Make it before reading them.
#[derive(Clone, Debug)]
pub struct FileWatch {
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    last_look: Instant,
    is_changing: bool,
}

impl FileWatch {
    /// How often [`Self::has_changed`] looks. It answers once the files have been still for as long.
    pub const INTERVAL: Duration = Duration::from_millis(40);

    /// Watches a program, and every name at which its symbols would be found unasked.
    pub fn new(program: &Path) -> Self {
        let mut watch = Self {
            stamps: BTreeMap::new(),
            last_look: Instant::now(),
            is_changing: false,
        };
        watch.add(program);
        for path in symbols::names_beside(program) {
            watch.add(&path);
        }
        watch
    }

    /// Watches one more file, which need not exist yet.
    pub fn add(&mut self, path: &Path) {
        if !self.stamps.contains_key(path) {
            self.stamps.insert(path.to_owned(), Stamp::of(path));
        }
    }

    /// Watches the symbol files that a session has read.
    pub fn add_symbols_of(&mut self, session: &Session) {
        for file in session.symbols().files() {
            self.add(file.path());
        }
    }

    /// True once for each build. Call it as often as you like. Removing a file is no change.
    pub fn has_changed(&mut self) -> bool {
        if self.last_look.elapsed() < Self::INTERVAL {
            return false;
        }
        self.last_look = Instant::now();
        self.look()
    }

    fn look(&mut self) -> bool {
        let was_changing = std::mem::take(&mut self.is_changing);
        for (path, stamp) in &mut self.stamps {
            let before = std::mem::replace(stamp, Stamp::of(path));
            self.is_changing |= stamp.is_some() && *stamp != before;
        }
        was_changing && !self.is_changing
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_build_is_told_of_once_when_it_is_over() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("game.p"), "1").unwrap();
        let mut watch = FileWatch::new(&path("game.p"));
        fs::remove_file(path("game.p")).unwrap();
        fs::write(path("other.p"), "22").unwrap();
        assert_eq!([watch.look(), watch.look()], [false; 2]);
        fs::rename(path("other.p"), path("game.p")).unwrap();
        assert!(!watch.look());
        fs::write(path("game.sym"), "").unwrap();
        assert_eq!([(); 3].map(|()| watch.look()), [false, true, false]);
    }
}
