//! The errors, warnings and notes about a text, each with its place.

/// A line and a column of the file, from 1.
pub(super) type Place = (u32, u32);

/// Why some typed text is not ZX81 BASIC, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {message}")]
pub struct TextError {
    /// The place in the text, in characters from 1.
    pub column: usize,
    /// What is wrong there.
    pub message: String,
}

impl TextError {
    pub(super) fn new(index: usize, message: impl Into<String>) -> Self {
        Self {
            column: index + 1,
            message: message.into(),
        }
    }
}

/// An error or a warning about a place in a listing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct Remark {
    /// The line of the text, from 1. It is not the BASIC line number.
    pub line: usize,
    /// The place in that line, in characters from 1.
    pub column: usize,
    /// What there is to say.
    pub message: String,
}

impl Remark {
    pub(super) fn new((line, column): Place, message: impl Into<String>) -> Self {
        Self {
            line: line as usize,
            column: column as usize,
            message: message.into(),
        }
    }
}

/// What there is to say about a listing so far.
#[derive(Default)]
pub(super) struct Remarks {
    pub(super) errors: Vec<Remark>,
    /// Where some of the program is lost, or may be.
    pub(super) warnings: Vec<Remark>,
    pub(super) notes: Vec<Remark>,
}

/// Why a listing does not build.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.remark())]
pub enum ParseError {
    /// The text has no BASIC lines, so it is probably not a listing at all.
    NoLines,
    /// The first mistake that keeps the lines from being stored.
    Mistake(Remark),
}

impl ParseError {
    /// The message and its place.
    pub fn remark(&self) -> Remark {
        match self {
            Self::NoLines => Remark::new((1, 1), "there are no BASIC lines in this text"),
            Self::Mistake(remark) => remark.clone(),
        }
    }
}

impl From<Remark> for ParseError {
    fn from(remark: Remark) -> Self {
        Self::Mistake(remark)
    }
}
