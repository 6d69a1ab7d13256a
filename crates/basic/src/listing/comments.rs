//! Tells a `'` comment from the other things that BASICs use an apostrophe for.

use super::lexer::outside_strings;
use super::words::Names;
use crate::{charset, keyword};

const NEW_ROW: &str = "the ZX81 has no ' to start a new row in PRINT, as the Spectrum has; \
    use another PRINT, or for a comment, put a space before the ' and words after it";
const SINGLE_QUOTES: &str = "the ZX81 has no single quotes; a string goes between double ones";
pub(super) const DOUBT: &str =
    "the ZX81 has no apostrophe, so the rest of this row is left out as a comment";

/// Why the text from an apostrophe on may not be a comment.
pub(super) enum Objection {
    Error(&'static str),
    Doubt,
}

/// Judges the apostrophe between two parts of a statement. The first part has these codes.
pub(super) fn objection(
    before: &[char],
    after: &[char],
    codes: &[u8],
    names: &Names,
) -> Option<Objection> {
    let visible: Vec<u8> = crate::program::visible(codes).collect();
    let is_quoted = is_quotation(after);
    let mut statements = visible.iter().filter(|&&code| keyword::is_statement(code));
    let action = *statements.find(|&&code| code != keyword::IF)?;
    if action == keyword::REM {
        return is_quoted.then_some(Objection::Doubt);
    }
    let is_print = matches!(action, keyword::PRINT | keyword::LPRINT);
    let last = *visible.last()?;
    let wants_operand = is_print && last == action || "=+(,;".contains(charset::to_char(last));
    let gap = before.iter().rev().take_while(|c| c.is_whitespace());
    let gap: usize = gap.map(|&c| if c == '\t' { 2 } else { 1 }).sum();

    let text = String::from_iter(after);
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\'');
    let is_like_items = text.starts_with('"')
        || gap < 2 && (text.is_empty() || text.contains(['"', '$']) || begins_item(text));
    let stands_out = has_lower_case(text) && !has_lower_case(&String::from_iter(before));
    let is_prose = has_words(text) || stands_out && gap > 0 && !is_like_items;
    if is_quoted && wants_operand && !after.contains(&'"') {
        Some(Objection::Error(SINGLE_QUOTES))
    } else if is_prose {
        None
    } else if is_print && (gap == 0 || is_like_items) {
        Some(Objection::Error(NEW_ROW))
    } else {
        let may_be_item = || text.starts_with(|c: char| c.is_ascii_digit()) || names.begins(text);
        let is_doubtful =
            gap == 0 && !text.is_empty() && !stands_out || is_print && gap == 1 && may_be_item();
        is_doubtful.then_some(Objection::Doubt)
    }
}

/// Whether the text after an apostrophe goes straight on to a closing one, as in `'HELLO'` and not `'DON'T`.
fn is_quotation(after: &[char]) -> bool {
    let mut parts = after.split(|&c| c == '\'').skip_while(|it| it.is_empty());
    let is_close = |rest: &[char]| !rest.first().is_some_and(|c| c.is_alphanumeric());
    parts.next().is_some_and(|it| !it[0].is_whitespace()) && parts.any(is_close)
}

fn begins_item(text: &str) -> bool {
    let word = text.split([' ', '(']).next().unwrap_or_default();
    keyword::code(word).is_some_and(keyword::is_prefix)
}

fn has_lower_case(text: &str) -> bool {
    outside_strings(text).any(|part| part.contains(char::is_lowercase))
}

/// Whether two words that are no keywords stand side by side, as they do in a sentence.
pub(super) fn has_words(text: &str) -> bool {
    let is_word = |word: &&str| {
        let word = word.trim_end_matches(['.', '!', '?']);
        !word.is_empty()
            && word.chars().all(|c| c.is_alphabetic() || c == '\'')
            && keyword::code(word).is_none()
    };
    outside_strings(text).any(|part| {
        let words: Vec<&str> = part.split_whitespace().collect();
        words.windows(2).any(|pair| pair.iter().all(is_word))
    })
}
