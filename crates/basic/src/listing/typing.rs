//! Turns text that is to be typed into the ZX81's codes.

use super::tokeniser::{Rules, tokenise};
use super::{TextError, lexer};

/// The codes that a user would key in for a line with its keywords spelled out, number included.
///
/// Keywords become single codes outside strings and REM, and take the spaces beside them along.
/// A name such as `TOTAL` stays letters. Graphics and escapes are those of [`Dialect::Unicode`](super::Dialect::Unicode).
pub fn typed_line(text: &str) -> Result<Vec<u8>, TextError> {
    tokenise(&lexer::typed(text)?, &Rules::Typing).into_codes()
}

/// The codes of text that holds no keywords, such as the answer to a string INPUT.
pub fn typed_text(text: &str) -> Result<Vec<u8>, TextError> {
    Ok(lexer::typed(text)?.iter().map(|atom| atom.code).collect())
}
