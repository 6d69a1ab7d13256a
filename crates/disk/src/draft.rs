//! A file that is written in full before it takes its name.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use zeddy_host::Contents;

/// A file's new contents, which are safely on the disk before they take its name.
pub(crate) struct Draft(NamedTempFile);

impl Draft {
    /// A draft in the folder of `path`.
    pub(crate) fn beside(path: &Path, contents: Contents) -> io::Result<Self> {
        // Making the file here gives it a user's usual permissions, and errors free of its random name.
        let file = tempfile::Builder::new()
            .prefix(".zeddy")
            .make_in(path.with_file_name("."), |path| File::create_new(path))?;
        write_buffered(file.as_file(), contents)?;
        file.as_file().sync_all()?;
        Ok(Self(file))
    }

    pub(crate) fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Takes the first name that no file has, of `name(1)`, `name(2)` and so on, and returns it.
    pub(crate) fn take_free_name(self, name: &dyn Fn(u64) -> PathBuf) -> io::Result<PathBuf> {
        let (mut file, mut number) = (self.0, 1);
        loop {
            let path = name(number);
            match file.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
                    (file, number) = (failure.file, number + 1);
                }
                Err(failure) => return Err(failure.error),
            }
        }
    }

    /// Takes a name, in place of any file that has it.
    pub(crate) fn take_name(self, path: &Path) -> io::Result<()> {
        self.0.persist(path)?;
        Ok(())
    }
}

pub(crate) fn write_buffered(file: &File, contents: Contents) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    contents(&mut writer)?;
    writer.flush()
}
