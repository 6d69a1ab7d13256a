//! Notices when a program, its binaries or its symbols are built again.
//!
//! It asks for the files by name, many times a second. That sees an editor which saves by renaming,
//! and works on every system and on shared folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use zeddy_basic::listing;
use zeddy_host::{FileInfo, Files};

use crate::launch::binary_path;
use crate::{Session, symbols};

/// No more of a program's file is searched for the binaries that it takes in.
const LARGEST_LISTING: u64 = 1024 * 1024;

/// Some files, and whether they have changed. Make it before reading them.
#[derive(Clone)]
pub struct FileWatch {
    files: Arc<dyn Files>,
    program: PathBuf,
    last_seen: BTreeMap<PathBuf, Option<FileInfo>>,
    is_changing: bool,
}

impl FileWatch {
    /// How often the caller should ask [`Self::has_changed`]. A build counts as over once its
    /// files have been still from one look to the next.
    pub const INTERVAL: Duration = Duration::from_millis(40);

    /// Watches a program, its binaries, and every name at which their symbols would be found unasked.
    pub fn new(files: Arc<dyn Files>, program: &Path) -> Self {
        let mut watch = Self {
            files,
            program: program.to_owned(),
            last_seen: BTreeMap::new(),
            is_changing: false,
        };
        watch.add_with_symbols(program);
        watch.add_binaries();
        watch
    }

    fn add_with_symbols(&mut self, path: &Path) {
        self.add(path);
        for path in symbols::names_beside(path) {
            self.add(&path);
        }
    }

    /// They are taken from the text, since a listing does not build while one is missing.
    fn add_binaries(&mut self) {
        let (files, program) = (self.files.clone(), self.program.clone());
        let read = || files.read(&program, LARGEST_LISTING).ok();
        let text = files
            .is_file(&program)
            .then(|| listing::decode(&read()?))
            .flatten();
        for name in listing::binaries_named(&text.unwrap_or_default()) {
            if let Ok(path) = binary_path(&*files, &program, &name) {
                self.add_with_symbols(&path);
            }
        }
    }

    /// Watches one more file, which need not exist yet.
    pub fn add(&mut self, path: &Path) {
        let entry = self.last_seen.entry(path.to_owned());
        entry.or_insert_with(|| self.files.info(path).ok());
    }

    /// Watches the symbol files that a session has read.
    pub fn add_symbols_of(&mut self, session: &Session) {
        for file in session.debugger().symbols().files() {
            self.add(file.path());
        }
    }

    /// Looks at the files. It is true once for each build. Removing a file is no change.
    pub fn has_changed(&mut self) -> bool {
        let was_changing = std::mem::take(&mut self.is_changing);
        for (path, last_seen) in &mut self.last_seen {
            let info = self.files.info(path).ok();
            self.is_changing |= info.is_some() && info != *last_seen;
            *last_seen = info;
        }
        let is_built = was_changing && !self.is_changing;
        if is_built {
            self.add_binaries();
        }
        is_built
    }
}

#[cfg(test)]
mod tests {
    use zeddy_host::MemoryFiles;

    use super::*;

    #[test]
    fn a_build_is_told_of_once_when_it_is_over() {
        let (files, path): (Arc<dyn Files>, _) = (Arc::new(MemoryFiles::default()), Path::new);
        files.write(path("game.p"), b"1").unwrap();
        let mut watch = FileWatch::new(files.clone(), path("game.p"));
        files.remove(path("game.p")).unwrap();
        files.write(path("other.p"), b"22").unwrap();
        assert_eq!([watch.has_changed(), watch.has_changed()], [false; 2]);
        files.rename(path("other.p"), path("game.p")).unwrap();
        assert!(!watch.has_changed());
        files.write(path("game.sym"), b"").unwrap();
        assert_eq!([(); 3].map(|()| watch.has_changed()), [false, true, false]);
    }
}
