//! Expressions as they are typed at a debugger, with things in them that BASIC has no characters for.

use std::fmt::Write;

use super::parser::{Parser, SYMBOL};
use super::{Expression, SyntaxError};
use crate::typed_line;

impl Expression {
    /// Reads text with its keywords spelled out. Its spans are of codes, and not of this text.
    ///
    /// `$4082` and `0x4082` are numbers. A word that begins with `@`, such as `@HL`, or that `is_symbol`
    /// accepts, such as `draw_row.next`, becomes a [`Form::Symbol`](super::Form::Symbol).
    pub fn from_text(text: &str, is_symbol: impl Fn(&str) -> bool) -> Result<Self, SyntaxError> {
        // After PRINT, `NEWS` is a name and not NEW S.
        let mut line = "PRINT ".to_owned();
        let mut symbols = Vec::new();
        let mut rest = text;
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(piece_length(rest));
            rest = after;
            if let Some(number) = hex(piece) {
                let _ = write!(line, " {number} ");
            } else if piece.starts_with('@') || piece.starts_with(is_initial) && is_symbol(piece) {
                symbols.push(piece);
                let _ = write!(line, "\\{SYMBOL:02X}");
            } else {
                line += piece;
            }
        }
        let codes = typed_line(&line).map_err(|error| SyntaxError::new(0..0, error.message))?;
        let mut parser = Parser::new(&codes[1..]);
        parser.symbols = &symbols;
        parser.whole_expression()
    }
}

fn is_initial(character: char) -> bool {
    character.is_ascii_alphabetic() || matches!(character, '_' | '.')
}

/// The length of the string, word or single character that some text begins with.
fn piece_length(text: &str) -> usize {
    let is_quote = |c| crate::text::plain(c) == Some('"');
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$' | '\'');
    let mut characters = text.char_indices();
    let end = match characters.next() {
        Some((_, c)) if is_quote(c) => characters.skip_while(|&(_, c)| !is_quote(c)).nth(1),
        Some((_, c)) if c == '@' || is_in_word(c) => characters.find(|&(_, c)| !is_in_word(c)),
        _ => characters.next(),
    };
    end.map_or(text.len(), |(index, _)| index)
}

fn hex(word: &str) -> Option<u32> {
    let mut prefixes = ["$", "0x", "0X"].into_iter();
    u32::from_str_radix(prefixes.find_map(|prefix| word.strip_prefix(prefix))?, 16).ok()
}
