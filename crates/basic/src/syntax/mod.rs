//! BASIC's grammar: what the ZX81's editor accepts, and what a line is made of.
//!
//! It reads codes, as a line stores them or as they are typed, and gives places as offsets into those.

mod expression;
mod operators;
mod parser;
mod statement;
mod stored;
#[cfg(test)]
mod tests;
mod typed;

use std::ops::Range;

pub use expression::{Expression, Form, Subscript};
pub use operators::{Function, Operator};
pub use statement::Statement;
pub use stored::{can_be_typed, is_as_typed};

/// Why the editor would refuse a line, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// The codes at fault. It is empty if the line ends too soon.
    pub span: Range<usize>,
    /// What is wrong there.
    pub message: String,
}

impl SyntaxError {
    fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
        }
    }
}

/// The two kinds of value, which the editor tells apart before a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Number,
    String,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::String => "a string",
        }
    }
}
