//! ZX80 BASIC as text, as in EightyOne's `.b80`. Rows, escapes and directives are the ZX81's.

mod tokeniser;
mod writer;

use super::TextError;
use super::rows::Row;
use super::tokeniser::Tokens;
use crate::zx80::keyword;

pub use tokeniser::{typed_line, typed_text};
pub(super) use writer::{write, write_with_state};

/// Whether a row uses a function that only the ZX80 has.
pub(super) fn uses_own_function(row: &Row) -> bool {
    let statement = String::from_iter(row.statement()).to_ascii_uppercase();
    let mut outside_strings = statement.split('"').step_by(2);
    row.number.is_some()
        && !statement.contains("REM")
        && outside_strings.any(|part| part.replace(' ', "").contains("TL$("))
}

pub(super) fn tokens(statement: &[char]) -> Result<Tokens, TextError> {
    let codes = tokeniser::statement(statement)?;
    if !matches!(statement, ['\\' | '[' | '@', ..])
        && !codes.first().copied().is_some_and(keyword::is_statement)
    {
        return Err(TextError::new(0, "this is not a statement that a ZX80 has"));
    }
    Ok(Tokens {
        codes,
        ..Tokens::default()
    })
}
