//! Files that live in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use crate::{Backup, Contents, FileInfo, FileKind, Files, Moved, Reader, Scratch, numbered};

const ROOT: &str = "/";

/// Files that last as long as this does. At first there is one empty folder, the current one.
#[derive(Default)]
pub struct MemoryFiles {
    tree: Mutex<Tree>,
    /// The one folder that is in memory, and the files that are read for any other path.
    mount: Option<(PathBuf, Arc<dyn Files>)>,
}

#[derive(Default)]
struct Tree {
    /// By absolute path, so that a folder is followed by all that is within it.
    entries: BTreeMap<PathBuf, Entry>,
    /// The files outside the mounted folder that have been opened since the caller last asked.
    opened: BTreeSet<PathBuf>,
    /// In milliseconds since 1970. With no clock to set it, it goes up by one at each change.
    time: u64,
    /// The files that have changed since the host last asked, if it has, and whether each is new.
    changed: Option<BTreeMap<PathBuf, bool>>,
}

/// A file that has been written or removed, for a host that keeps a copy of [`MemoryFiles`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// From the root.
    pub path: PathBuf,
    /// None if it has been removed.
    pub bytes: Option<Arc<Vec<u8>>>,
    /// In milliseconds since 1970.
    pub time: u64,
    /// Whether its name was free before.
    pub is_new: bool,
}

/// Lets a file be read with no copy made of it.
struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

#[derive(Clone, Default)]
struct Entry {
    /// None for a folder.
    bytes: Option<Arc<Vec<u8>>>,
    changed_at: u64,
}

impl MemoryFiles {
    /// An empty folder in memory, among other files that can be read but never changed.
    pub fn mounted(folder: &Path, others: Arc<dyn Files>) -> Self {
        let mut tree = Tree::default();
        tree.entries.insert(absolute(folder), Entry::default());
        Self {
            tree: Mutex::new(tree),
            mount: Some((folder.to_owned(), others)),
        }
    }

    /// The files outside the mounted folder that have been opened since the last call.
    pub fn take_opened(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut self.tree().opened)
    }

    /// Gives later changes this time, in milliseconds since 1970.
    pub fn set_time(&self, time: u64) {
        let mut tree = self.tree();
        tree.time = tree.time.max(time);
    }

    /// The files that have changed since the last call. The first call starts the record.
    pub fn take_changes(&self) -> Vec<Change> {
        let mut tree = self.tree();
        let changed = tree.changed.replace(BTreeMap::new()).unwrap_or_default();
        let change = |(path, is_new): (PathBuf, bool)| {
            let entry = tree.entries.get(&path);
            // Folders are left out, and so is a file that has come and gone.
            let counts = entry.map_or(!is_new, |it| it.bytes.is_some());
            counts.then(|| Change {
                bytes: entry.and_then(|it| it.bytes.clone()),
                time: entry.map_or(tree.time, |it| it.changed_at),
                path,
                is_new,
            })
        };
        changed.into_iter().filter_map(change).collect()
    }

    /// Makes a change that comes from the host's copy, with any folders that it needs. It is not
    /// recorded, and gives way to a change here that the host has yet to take.
    pub fn apply(&self, change: Change) {
        let (mut tree, path) = (self.tree(), absolute(&change.path));
        if tree
            .changed
            .as_ref()
            .is_some_and(|it| it.contains_key(&path))
        {
            return;
        }
        let (bytes, changed_at) = (change.bytes, change.time);
        tree.time = tree.time.max(changed_at);
        if bytes.is_none() {
            tree.entries.remove(&path);
            return;
        }
        for folder in path.ancestors().skip(1).filter(|it| it.parent().is_some()) {
            tree.entries
                .entry(folder.to_owned())
                .or_default()
                .changed_at = changed_at;
        }
        tree.entries.insert(path, Entry { bytes, changed_at });
    }

    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The files to read for a path that lies outside the mounted folder.
    fn others(&self, path: &Path) -> Option<&dyn Files> {
        let (folder, others) = self.mount.as_ref()?;
        (!path.starts_with(folder)).then_some(&**others)
    }
}

impl Files for MemoryFiles {
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        if let Some(others) = self.others(path) {
            return others.info(path);
        }
        let tree = self.tree();
        let entry = tree.get(path)?;
        let (kind, size) = match &entry.bytes {
            Some(bytes) => (FileKind::File, bytes.len() as u64),
            None => (FileKind::Folder, 0),
        };
        Ok(FileInfo {
            kind,
            size,
            modified: Some(UNIX_EPOCH + Duration::from_millis(entry.changed_at)),
            created: None,
        })
    }

    fn is_link(&self, path: &Path) -> bool {
        self.others(path).is_some_and(|others| others.is_link(path))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        match self.others(path) {
            Some(others) => others.real_path(path),
            None => self.tree().get(path).map(|_| absolute(path)),
        }
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        match self.others(path) {
            Some(others) => others.absolute(path),
            None => absolute(path),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if let Some(others) = self.others(folder) {
            return others.list(folder);
        }
        let (tree, real) = (self.tree(), absolute(folder));
        tree.check_is_folder(folder)?;
        let children = tree.within(&real).filter(|it| it.parent() == Some(&real));
        let names = children.filter_map(|path| path.file_name());
        Ok(names.map(|name| folder.join(name)).collect())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        match self.others(path) {
            Some(others) => {
                self.tree().opened.insert(path.to_owned());
                others.open(path)
            }
            None => Ok(Box::new(Cursor::new(Shared(self.tree().file(path)?)))),
        }
    }

    fn replace(&self, path: &Path, contents: Contents) -> io::Result<()> {
        let bytes = bytes_of(contents)?;
        self.tree().put(path, Some(bytes))
    }

    fn replace_with_backup(&self, path: &Path, contents: Contents) -> io::Result<Option<Backup>> {
        let new = bytes_of(contents)?;
        let mut tree = self.tree();
        let old = tree.file(path).unwrap_or_default();
        let mut backup = None;
        if !old.is_empty() && old != new {
            backup = Some(tree.back_up(path, old)?);
        }
        tree.put(path, Some(new))?;
        Ok(backup)
    }

    fn create(&self, name: &dyn Fn(u64) -> PathBuf, contents: Contents) -> io::Result<PathBuf> {
        let bytes = bytes_of(contents)?;
        self.tree().put_under_free_name(name, bytes)
    }

    fn write_at(&self, path: &Path, offset: Option<u64>, bytes: &[u8]) -> io::Result<()> {
        let mut tree = self.tree();
        let size = tree.file(path)?.len() as u64;
        // It is taken out, so that it is not copied.
        let entry = tree.entries.insert(
            absolute(path),
            Entry {
                bytes: Some(Arc::default()),
                changed_at: 0,
            },
        );
        let old = entry.and_then(|it| it.bytes).unwrap_or_default();
        let mut file = Cursor::new(Arc::unwrap_or_clone(old));
        file.set_position(offset.unwrap_or(size));
        let written = io::Write::write_all(&mut file, bytes);
        tree.put(path, Some(file.into_inner().into())).and(written)
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        let mut tree = self.tree();
        if tree.get(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        tree.put(path, None)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let (mut tree, from, to) = (self.tree(), absolute(from), absolute(to));
        tree.get(&from)?;
        if to.starts_with(&from) {
            return Err(ErrorKind::InvalidInput.into());
        }
        for old in tree.within(&from).cloned().collect::<Vec<_>>() {
            let new = to.join(old.strip_prefix(&from).map_err(io::Error::other)?);
            let bytes = tree.get(&old)?.bytes.clone();
            tree.put(&new, bytes)?;
            tree.take(&old);
        }
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut tree = self.tree();
        tree.file(path)?;
        tree.take(&absolute(path));
        Ok(())
    }

    fn scratch(&self) -> Box<dyn Scratch> {
        match &self.mount {
            Some((_, others)) => others.scratch(),
            None => Box::new(Cursor::new(Vec::new())),
        }
    }
}

impl Tree {
    fn get(&self, path: &Path) -> io::Result<&Entry> {
        static ROOT_FOLDER: Entry = Entry {
            bytes: None,
            changed_at: 0,
        };
        let path = absolute(path);
        match self.entries.get(&path) {
            Some(entry) => Ok(entry),
            None if path == Path::new(ROOT) => Ok(&ROOT_FOLDER),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn file(&self, path: &Path) -> io::Result<Arc<Vec<u8>>> {
        let bytes = self.get(path)?.bytes.clone();
        Ok(bytes.ok_or(ErrorKind::IsADirectory)?)
    }

    fn check_is_folder(&self, path: &Path) -> io::Result<()> {
        match self.get(path)?.bytes {
            Some(_) => Err(ErrorKind::NotADirectory.into()),
            None => Ok(()),
        }
    }

    /// An absolute path, and all that are below it.
    fn within<'a>(&'a self, top: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let paths = self.entries.range(top.to_owned()..).map(|(path, _)| path);
        paths.take_while(move |path| path.starts_with(top))
    }

    /// Makes a file or, with no bytes, a folder.
    fn put(&mut self, path: &Path, bytes: Option<Arc<Vec<u8>>>) -> io::Result<()> {
        let path = absolute(path);
        if self.check_is_folder(&path).is_ok() {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.check_is_folder(&path.with_file_name(""))?;
        let changed_at = self.note_change_to(&path);
        self.entries.insert(path, Entry { bytes, changed_at });
        Ok(())
    }

    fn put_under_free_name(
        &mut self,
        name: &dyn Fn(u64) -> PathBuf,
        bytes: Arc<Vec<u8>>,
    ) -> io::Result<PathBuf> {
        let free = (1..).map(name).find(|path| self.get(path).is_err());
        let path = free.ok_or(ErrorKind::AlreadyExists)?;
        self.put(&path, Some(bytes))?;
        Ok(path)
    }

    /// Writes `NAME.bak`. An older one with other contents goes to a numbered name.
    fn back_up(&mut self, file: &Path, old: Arc<Vec<u8>>) -> io::Result<Backup> {
        let (path, mut displaced) = (file.with_added_extension("bak"), None);
        if let Ok(older) = self.file(&path)
            && older != old
        {
            let path = self.put_under_free_name(&|number| numbered(&path, number), older)?;
            displaced = Some(Moved { path, deleted: 0 });
        }
        self.put(&path, Some(old))?;
        Ok(Backup { path, displaced })
    }

    fn take(&mut self, path: &Path) {
        self.note_change_to(path);
        self.entries.remove(path);
    }

    /// As on a disk, a change to a file's name is a change to its folder. Returns the time.
    fn note_change_to(&mut self, path: &Path) -> u64 {
        self.time += 1;
        if let Some(changed) = &mut self.changed {
            let is_new = !self.entries.contains_key(path);
            changed.entry(path.to_owned()).or_insert(is_new);
        }
        if let Some(folder) = path.parent().and_then(|it| self.entries.get_mut(it)) {
            folder.changed_at = self.time;
        }
        self.time
    }
}

fn bytes_of(contents: Contents) -> io::Result<Arc<Vec<u8>>> {
    let mut bytes = Vec::new();
    contents(&mut bytes)?;
    Ok(bytes.into())
}

/// There are no links, so `..` can be worked out from the path alone.
fn absolute(path: &Path) -> PathBuf {
    let mut absolute = PathBuf::from(ROOT);
    for part in path.components() {
        match part {
            Component::Normal(name) => absolute.push(name),
            Component::ParentDir => _ = absolute.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    absolute
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_keep_a_copy_in_step() {
        let [ours, theirs] = [(); 2].map(|()| MemoryFiles::default());
        let (files, copy): (&dyn Files, &dyn Files) = (&ours, &theirs);
        let mirror = || {
            let changes = ours.take_changes();
            changes.iter().for_each(|it| theirs.apply(it.clone()));
            Vec::from_iter(changes.into_iter().map(|it| (it.path, it.is_new)))
        };
        let [first, second, brief] = ["/a/first", "/a/second", "/a/brief"].map(Path::new);
        mirror();
        ours.set_time(5000);
        files.make_folder(Path::new("a")).unwrap();
        files.write(first, b"1").unwrap();
        files
            .write(brief, b"gone")
            .and_then(|()| files.remove(brief))
            .unwrap();
        assert_eq!(mirror(), [(first.into(), true)]);
        assert_eq!(copy.info(first).unwrap(), files.info(first).unwrap());
        assert!(copy.info(first).unwrap().modified >= Some(UNIX_EPOCH + Duration::from_secs(5)));

        files.write_at(first, None, b"2").unwrap();
        assert_eq!(mirror(), [(first.into(), false)]);
        files.rename(first, second).unwrap();
        assert_eq!(mirror(), [(first.into(), false), (second.into(), true)]);
        assert_eq!(copy.list(Path::new("/a")).unwrap(), [second]);
        assert_eq!(copy.read(second, 9).unwrap(), b"12");
    }
}
