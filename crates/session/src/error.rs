//! The errors of files, of commands, and of the text that commands parse.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use zeddy_host::describe_io_error;

use crate::{DebugError, LaunchError, Remedy, Setup, TypingError};

/// A ROM, snapshot, symbol file or program that cannot be used. It prints as one line that names
/// the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct FileError {
    /// The file, or the title of a tape that has none.
    pub(crate) path: PathBuf,
    pub(crate) cause: String,
    /// Whether the file would open with a ROM that is not at hand.
    pub(crate) lacks_rom: bool,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl fmt::Display) -> Self {
        let (path, cause) = (path.to_owned(), cause.to_string());
        Self {
            path,
            cause,
            lacks_rom: false,
        }
    }

    /// One that ends with the front end's advice, if there is a ROM that would put it right.
    pub(crate) fn with_remedy(
        path: &Path,
        cause: impl fmt::Display,
        remedy: Option<Remedy>,
        setup: &Setup,
    ) -> Self {
        let advice = remedy.map(setup.advice).unwrap_or_default();
        Self {
            lacks_rom: remedy.is_some(),
            ..Self::new(path, format!("{cause}{advice}"))
        }
    }

    pub(crate) fn io(path: &Path, error: &io::Error) -> Self {
        Self::new(path, describe_io_error(error))
    }
}

/// Why a command did not finish. It prints as one line, which a failed `expect` or `wait for`
/// may follow with rows of the screen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    /// For this reason.
    #[error("{0}")]
    Failed(String),
    /// Its arguments have the wrong shape. The console replaces this with the command's usage.
    #[error("wrong arguments")]
    Usage,
    /// The budget given to the console ended first.
    #[error("the time limit was reached")]
    OutOfTime,
}

impl CommandError {
    /// A failure with a reason.
    pub fn failed(reason: impl fmt::Display) -> Self {
        Self::Failed(reason.to_string())
    }

    /// A failure to read or write a file.
    pub fn in_file(path: &Path, error: &io::Error) -> Self {
        FileError::io(path, error).into()
    }
}

macro_rules! fails_commands {
    ($($error:ty),*) => {$(
        impl From<$error> for CommandError {
            fn from(error: $error) -> Self {
                Self::failed(error)
            }
        }
    )*};
}

fails_commands!(DebugError, FileError, LaunchError, TypingError);
