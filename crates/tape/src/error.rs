//! Why a file is not a tape.

use std::io;
use std::path::PathBuf;

/// What is wrong with some bytes that were offered as a tape.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system could not read them.
    #[error("{}", describe(.0))]
    Io(io::Error),
    /// There are none.
    #[error("the file is empty")]
    Empty,
    /// They end before the program does.
    #[error("truncated: it has {found} bytes, and the program needs {needed}")]
    Truncated {
        /// The bytes that there are.
        found: usize,
        /// The bytes that the program's header announces.
        needed: usize,
    },
    /// There are more than any real file of the kind has.
    #[error("too large: the limit for {kind} is {} KB", limit / 1024)]
    TooLarge {
        /// The kind of file, with its article.
        kind: &'static str,
        /// The most that is accepted, in bytes.
        limit: u64,
    },
    /// They are something else, or damaged in the way described.
    #[error("{0}")]
    Invalid(String),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        _ => error.to_string(),
    }
}

/// A file that did not open. It prints as one line that names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct OpenError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: Error,
}
