//! Why a file is not a tape.

use std::io;
use std::path::{Path, PathBuf};

use zeddy_basic::listing::ParseError;
use zeddy_host::describe_io_error;

/// What is wrong with some bytes that were offered as a tape.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system could not read them.
    #[error("{}", describe_io_error(.0))]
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
    #[error("too large: the limit for {kind} is {}", size(*limit))]
    TooLarge {
        /// The kind of file, with its article.
        kind: &'static str,
        /// The most that is accepted, in bytes.
        limit: u64,
    },
    /// They are a listing with a mistake in it.
    #[error("{0}")]
    Listing(ParseError),
    /// They are something else, or damaged in the way described.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub(crate) fn invalid(why: impl Into<String>) -> Self {
        Self::Invalid(why.into())
    }
}

fn size(bytes: u64) -> String {
    match bytes.max(1).ilog2() {
        30.. => format!("{} GB", bytes >> 30),
        20.. => format!("{} MB", bytes >> 20),
        _ => format!("{} KB", bytes >> 10),
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A file that did not open. It prints as one line that names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct OpenError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: Error,
}

impl OpenError {
    /// Makes a cause into an error that names a file.
    pub(crate) fn in_file(path: &Path) -> impl FnOnce(Error) -> Self {
        |cause| Self {
            path: path.to_owned(),
            cause,
        }
    }
}
