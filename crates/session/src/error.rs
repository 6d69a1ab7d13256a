//! The error of commands, and of the text that they parse.

use std::path::Path;
use std::{fmt, io};

use crate::{DebugError, LaunchError, SnapshotError, SymbolError, TypingError};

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
        let cause = zeddy_host::describe_io_error(error);
        Self::Failed(format!("{}: {cause}", path.display()))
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

fails_commands!(
    DebugError,
    LaunchError,
    SnapshotError,
    SymbolError,
    TypingError
);
