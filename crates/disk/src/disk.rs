//! The operating system's files, as [`Files`].

use std::env;
use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};

use directories::ProjectDirs;
use tempfile::SpooledTempFile;
use zeddy_host::{Backup, Contents, FileInfo, FileKind, Files, Moved, Reader, Scratch};

use crate::draft::Draft;
use crate::{replaced, replacing};

/// The path that is read as standard input.
const STANDARD_INPUT: &str = "-";
/// A larger scratch file goes to the system's temporary folder.
const MOST_SCRATCH_IN_MEMORY: usize = 4 << 20;

/// The folder named by `ZEDDY_CONFIG_DIR`, else the platform's. It may not exist yet.
pub fn config_folder() -> Option<PathBuf> {
    match env::var_os("ZEDDY_CONFIG_DIR") {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => ProjectDirs::from("", "", "zeddy").map(|folders| folders.config_dir().to_owned()),
    }
}

/// The computer's own files. The path `-` reads standard input.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    config_folder: Option<PathBuf>,
}

impl Disk {
    /// An old backup that is in the way of a new one goes into the configuration folder. With no
    /// such folder, that write is refused.
    pub fn new(config_folder: Option<PathBuf>) -> Self {
        Self { config_folder }
    }

    /// Copies a file that is about to be destroyed into the folder of replaced files.
    pub fn keep_copy(&self, file: &Path) -> io::Result<Moved> {
        let Some(config_folder) = &self.config_folder else {
            let why = "there is no configuration folder; set ZEDDY_CONFIG_DIR";
            return Err(io::Error::other(why));
        };
        replaced::keep(file, config_folder)
    }
}

impl Files for Disk {
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        if path == Path::new(STANDARD_INPUT) {
            return Ok(FileInfo {
                kind: FileKind::Pipe,
                size: 0,
                modified: None,
                created: None,
            });
        }
        let metadata = fs::metadata(or_current_folder(path))?;
        Ok(FileInfo {
            kind: kind_of(&metadata),
            size: metadata.len(),
            modified: metadata.modified().ok(),
            created: metadata.created().ok(),
        })
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        or_current_folder(path).canonicalize()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        let absolute = path::absolute(or_current_folder(path));
        absolute.as_deref().unwrap_or(path).components().collect()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = or_current_folder(folder).read_dir()?;
        entries.map(|it| Ok(folder.join(it?.file_name()))).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        if path == Path::new(STANDARD_INPUT) {
            return Ok(Box::new(StandardInput));
        }
        Ok(Box::new(BufReader::new(File::open(path)?)))
    }

    fn replace(&self, path: &Path, contents: Contents) -> io::Result<()> {
        replacing::replace(path, contents, |_| Ok(None)).map(drop)
    }

    fn replace_with_backup(&self, path: &Path, contents: Contents) -> io::Result<Option<Backup>> {
        replacing::replace(path, contents, |new| replacing::back_up(path, new, self))
    }

    fn create(&self, name: &dyn Fn(u64) -> PathBuf, contents: Contents) -> io::Result<PathBuf> {
        Draft::beside(&name(1), contents)?.take_free_name(name)
    }

    fn write_at(&self, path: &Path, offset: Option<u64>, bytes: &[u8]) -> io::Result<()> {
        let mut options = File::options();
        let mut file = options.write(true).append(offset.is_none()).open(path)?;
        if let Some(offset) = offset {
            file.seek(SeekFrom::Start(offset))?;
        }
        file.write_all(bytes)
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn scratch(&self) -> Box<dyn Scratch> {
        Box::new(SpooledTempFile::new(MOST_SCRATCH_IN_MEMORY))
    }
}

fn or_current_folder(path: &Path) -> &Path {
    if path.as_os_str().is_empty() {
        Path::new(".")
    } else {
        path
    }
}

fn kind_of(metadata: &Metadata) -> FileKind {
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type()) {
        return FileKind::Pipe;
    }
    if metadata.is_file() {
        FileKind::File
    } else if metadata.is_dir() {
        FileKind::Folder
    } else {
        FileKind::Device
    }
}

struct StandardInput;

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        io::stdin().read(buffer)
    }
}

impl Seek for StandardInput {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
