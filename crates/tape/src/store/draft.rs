//! A file that is written in full before it takes its name.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

/// A file's new contents, which are safely on the disk before they take its name.
pub struct Draft {
    file: File,
    folder: PathBuf,
    /// None where the system has files with no name, which even a killed program cannot leave behind.
    temporary_name: Option<TempPath>,
}

impl Draft {
    /// A draft in the folder of `path`.
    pub fn beside(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let folder = path.with_file_name(".");
        let (file, temporary_name) = match nameless::create(&folder) {
            Some(file) => (file, None),
            None => {
                let create = |path: &Path| File::create_new(path);
                let (file, name) = with_temporary_name(&folder, create)?.into_parts();
                (file, Some(name))
            }
        };
        write_buffered(&file, write)?;
        file.sync_all()?;
        Ok(Self {
            file,
            folder,
            temporary_name,
        })
    }

    pub(super) fn file(&self) -> &File {
        &self.file
    }

    /// Takes the first name that no file has, of `name(1)`, `name(2)` and so on, and returns it.
    pub fn take_free_name(mut self, name: impl Fn(u64) -> PathBuf) -> io::Result<PathBuf> {
        let mut number = 1;
        loop {
            let path = name(number);
            match self.take_name_if_free(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                outcome => return outcome.map(|()| path),
            }
        }
    }

    fn take_name_if_free(&mut self, path: &Path) -> io::Result<()> {
        let Some(name) = self.temporary_name.take() else {
            return nameless::link(&self.file, path);
        };
        name.persist_noclobber(path).map_err(|failure| {
            self.temporary_name = Some(failure.path);
            failure.error
        })
    }

    /// Takes a name, in place of any file that has it.
    pub fn take_name(mut self, path: &Path) -> io::Result<()> {
        let name = match self.temporary_name.take() {
            Some(name) => name,
            None if nameless::link(&self.file, path).is_ok() => return Ok(()),
            // No call replaces a file with a nameless one, so it has a name for an instant.
            None => with_temporary_name(&self.folder, |name| nameless::link(&self.file, name))?
                .into_temp_path(),
        };
        Ok(name.persist(path)?)
    }
}

/// Making the file here gives it a user's usual permissions, and errors free of its random name.
fn with_temporary_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new()
        .prefix(".zeddy")
        .make_in(folder, make)
}

pub(super) fn write_buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    writer.flush()
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    /// The only way to give such a file a name is through here.
    const OPEN_FILES: &str = "/proc/self/fd";

    /// None if the folder's file system has no such files.
    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?;
        Path::new(OPEN_FILES).is_dir().then(|| file.into())
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let source = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(
            CWD,
            source,
            CWD,
            path,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub(super) fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
