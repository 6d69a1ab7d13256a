//! Turns text into the keys that type it.

use zeddy_basic::charset::{self, SPACE};
use zeddy_basic::{TextError, keyword, typed_line, typed_text};
use zeddy_machine::Keys;

use crate::basic::Context;
use crate::keymap::{self, Cursor};

/// The codes of some text, as the editor should get them in a context.
pub(crate) fn codes(text: &str, context: Context) -> Result<Vec<u8>, TextError> {
    if context == Context::Text || text.trim().is_empty() {
        return typed_text(text);
    }
    let mut codes = match keyword::code(text.trim()) {
        Some(keyword) => vec![keyword],
        None if context == Context::Statement => typed_line(text)?,
        None => expression(text)?,
    };
    // A keyword brings its own space. Any other is the user's, and may be half of `A B`.
    if codes
        .last()
        .is_some_and(|&last| last != SPACE && keyword::spelling(last).is_none())
    {
        codes.resize(
            codes.len() + text.len() - text.trim_end_matches(' ').len(),
            SPACE,
        );
    }
    Ok(codes)
}

/// The codes of text that continues a statement, where `NEWS` is a name and not NEW S.
fn expression(text: &str) -> Result<Vec<u8>, TextError> {
    typed_text(text)?;
    Ok(typed_line(&format!("PRINT {text}"))?.split_off(1))
}

/// The chords that type one code, from the K or L cursor and back to it.
pub(crate) fn chords(code: u8, context: Context) -> Vec<Keys> {
    match keymap::chord(code) {
        Some((Cursor::Keyword, _)) if context != Context::Statement => charset::to_text(&[code])
            .chars()
            .filter_map(keymap::keys_for_char)
            .collect(),
        Some((Cursor::Keyword | Cursor::Letter, keys)) => vec![keys],
        Some((Cursor::Function, keys)) => vec![keymap::function(), keys],
        Some((Cursor::Graphics, keys)) => vec![keymap::graphics(), keys, keymap::graphics()],
        None => Vec::new(),
    }
}
