//! BASIC spelled out as text, in the dialects that people have it in.
//!
//! [`parse`] builds a tape image from a listing and [`write`] does the reverse. Together they
//! restore a program area byte for byte.

mod blocks;
mod builder;
mod check;
mod comments;
mod dialect;
mod directives;
mod document;
mod escapes;
mod export;
mod inference;
mod layout;
mod lexer;
mod numbering;
mod prose;
mod reader;
mod repair;
mod rows;
mod source_line;
mod source_map;
mod spelling;
mod tokeniser;
mod words;
mod writer;
pub(crate) mod zx80;

use std::fmt;

pub use builder::{Options, Parsed, parse};
pub use check::{Checked, Severity, check};
pub use dialect::Dialect;
pub use export::export_warnings;
pub use layout::fit_to_ram;
pub use source_map::SourceMap;
pub use writer::{write, write_with_state};

use tokeniser::{Rules, tokenise};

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
    fn new(index: usize, message: impl Into<String>) -> Self {
        Self {
            column: index + 1,
            message: message.into(),
        }
    }
}

/// An error or a warning about a place in a listing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Remark {
    /// The line of the text, from 1. It is not the BASIC line number.
    pub line: usize,
    /// The place in that line, in characters from 1.
    pub column: usize,
    /// What there is to say.
    pub message: String,
}

impl Remark {
    fn new((line, column): rows::Place, message: impl Into<String>) -> Self {
        Self {
            line: line as usize,
            column: column as usize,
            message: message.into(),
        }
    }
}

/// What there is to say about a listing so far.
#[derive(Default)]
struct Remarks {
    errors: Vec<Remark>,
    /// Where some of the program is lost, or may be.
    warnings: Vec<Remark>,
    notes: Vec<Remark>,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.message
        )
    }
}

/// The text of a listing's file, or `None` if the file is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = crate::text::decode(bytes).replace('\0', "");
    // A stray control character is better reported with its line than taken for a binary file.
    let controls = text
        .chars()
        .filter(|c| c.is_ascii_control() && !c.is_ascii_whitespace());
    (!text.is_empty() && controls.count() <= text.chars().count() / 50).then_some(text)
}

/// The codes that a user would key in for a line with its keywords spelled out, number included.
///
/// Keywords become single codes outside strings and REM, and take the spaces beside them along.
/// A name such as `TOTAL` stays letters. Graphics and escapes are those of [`Dialect::Unicode`].
pub fn typed_line(text: &str) -> Result<Vec<u8>, TextError> {
    tokenise(&lexer::typed(text)?, &Rules::Typing).into_codes()
}

/// The codes of text that holds no keywords, such as the answer to a string INPUT.
pub fn typed_text(text: &str) -> Result<Vec<u8>, TextError> {
    Ok(lexer::typed(text)?.iter().map(|atom| atom.code).collect())
}
