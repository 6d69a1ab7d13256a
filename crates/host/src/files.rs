//! The files that a host gives the emulator.

use std::fmt;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

/// An open file. Only a [`FileKind::File`] can seek.
pub trait Reader: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Reader for T {}

/// A file with no name, which is gone once it is dropped.
pub trait Scratch: Reader + Write {}

impl<T: Reader + Write> Scratch for T {}

/// Writes all that a new file is to hold. If it fails, no file is made or changed.
pub type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Files and folders, wherever the host keeps them. The empty path is the current folder.
///
/// A file is written whole or not at all, and its folder must exist. `dyn Files` has shorter
/// forms of these methods, such as `read` and `write`, which most callers want.
pub trait Files: Send + Sync {
    /// What is at a path, with links followed.
    fn info(&self, path: &Path) -> io::Result<FileInfo>;

    /// Whether a path is itself a link, even one that leads nowhere.
    fn is_link(&self, path: &Path) -> bool;

    /// The one name of something that exists: absolute, and with every link followed.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// A path as messages give it: from the root, whether or not anything is there.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// The paths of what a folder holds, in no particular order. Each is `folder` and a name.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Opens a file to read it.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>>;

    /// Makes a file, or replaces one. A read-only file is refused.
    fn replace(&self, path: &Path, contents: Contents) -> io::Result<()>;

    /// As [`Self::replace`], for a file that the user has named. If that held something else, it
    /// is kept as `NAME.bak`.
    fn replace_with_backup(&self, path: &Path, contents: Contents) -> io::Result<Option<Backup>>;

    /// Makes a file under the first free name of `name(1)`, `name(2)` and so on, and returns that
    /// name. They must all be in one folder.
    fn create(&self, name: &dyn Fn(u64) -> PathBuf, contents: Contents) -> io::Result<PathBuf>;

    /// Writes within a file that exists: at an offset or, with none, at its end.
    fn write_at(&self, path: &Path, offset: Option<u64>, bytes: &[u8]) -> io::Result<()>;

    /// Makes one folder. It fails if something has that name.
    fn make_folder(&self, path: &Path) -> io::Result<()>;

    /// Moves a file or a folder. A file that has the new name is replaced.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Removes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Room for something that may be too large for memory, such as a recording out of a zip.
    fn scratch(&self) -> Box<dyn Scratch>;
}

impl dyn Files + '_ {
    /// Whether anything is at a path.
    pub fn exists(&self, path: &Path) -> bool {
        self.info(path).is_ok()
    }

    /// Whether a path leads to an ordinary file.
    pub fn is_file(&self, path: &Path) -> bool {
        self.info(path).is_ok_and(|it| it.kind == FileKind::File)
    }

    /// Whether a path leads to a folder.
    pub fn is_folder(&self, path: &Path) -> bool {
        self.info(path).is_ok_and(|it| it.kind == FileKind::Folder)
    }

    /// Reads a whole file, unless it has more than `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let too_large = || io::Error::other(format!("too large: the limit is {} KB", limit / 1024));
        if self.info(path)?.size > limit {
            return Err(too_large());
        }
        // A pipe or a device does not know its size.
        let bytes = self.read_start(path, limit.saturating_add(1))?;
        if bytes.len() as u64 > limit {
            return Err(too_large());
        }
        Ok(bytes)
    }

    /// The first bytes of a file, up to some number.
    pub fn read_start(&self, path: &Path, count: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.take(count).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// [`Files::replace`] with some bytes.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.replace(path, &|file| file.write_all(bytes))
    }

    /// [`Files::replace_with_backup`] with some bytes.
    pub fn write_with_backup(&self, path: &Path, bytes: &[u8]) -> io::Result<Option<Backup>> {
        self.replace_with_backup(path, &|file| file.write_all(bytes))
    }

    /// Writes a new file at a path or, if that is taken, at the same with a number. Returns which.
    pub fn write_new(&self, wanted: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
        let name = |number| numbered(wanted, number);
        self.create(&name, &|file| file.write_all(bytes))
    }

    /// Makes a folder and those above it, unless they are there.
    pub fn make_folders(&self, path: &Path) -> io::Result<()> {
        let missing = path.ancestors().take_while(|it| !self.is_folder(it));
        for folder in missing.collect::<Vec<_>>().into_iter().rev() {
            // Another Zeddy may be making it too.
            if let Err(error) = self.make_folder(folder)
                && !self.is_folder(folder)
            {
                return Err(error);
            }
        }
        Ok(())
    }
}

/// What kind of thing a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An ordinary file.
    File,
    /// A folder.
    Folder,
    /// A pipe, which can be read only once and may wait for its writer.
    Pipe,
    /// Anything else. Reading it could wait for ever.
    Device,
}

/// What is known of a file without reading it. It differs once the file has been written again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileInfo {
    /// What it is.
    pub kind: FileKind,
    /// Its bytes, if it is an ordinary file.
    pub size: u64,
    /// When it was last written, if the host knows.
    pub modified: Option<SystemTime>,
    /// When it was made, if the host knows.
    pub created: Option<SystemTime>,
}

impl FileInfo {
    /// Its size and time as text, to store and compare with a later one.
    pub fn size_and_time(&self) -> Option<String> {
        let time = self.modified?.duration_since(UNIX_EPOCH).ok()?;
        Some(format!("{} {}", self.size, time.as_nanos()))
    }
}

/// Where the contents of a file that has been replaced are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    /// `NAME.bak`.
    pub path: PathBuf,
    /// Where the file that had that name has gone, if there was one.
    pub displaced: Option<Moved>,
}

/// Where a file has gone. It prints as its path, with word of any files that made room for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moved {
    /// The copy.
    pub path: PathBuf,
    /// How many old files were deleted from its folder to make room.
    pub deleted: usize,
}

impl fmt::Display for Moved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        match self.deleted {
            0 => Ok(()),
            1 => write!(f, ". That folder is full, so an old file in it was deleted"),
            count => write!(
                f,
                ". That folder is full, so {count} old files in it were deleted"
            ),
        }
    }
}

/// The path of a file's first copy, which is its own, or of a later one such as `hi-2.p`.
pub fn numbered(first: &Path, number: u64) -> PathBuf {
    if number == 1 {
        return first.to_owned();
    }
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    let extension = first.extension().unwrap_or_default();
    first.with_file_name(name).with_added_extension(extension)
}

/// Whether the last name in a path begins with a dot.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
}

/// The cause of a failure to read or write, in plain words and without the system's error number.
pub fn describe_io_error(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        io::ErrorKind::AlreadyExists => "a file is in the way".to_owned(),
        io::ErrorKind::IsADirectory => "this is a folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        _ => error.to_string(),
    }
}
