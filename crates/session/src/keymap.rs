//! What is printed on the keys, and which of them type a character or a keyword.

use std::sync::OnceLock;

use zeddy_basic::charset::{self, INVERSE, NEWLINE, SPACE};
use zeddy_basic::{TextError, keyword, typed_line, typed_text};
use zeddy_machine::{Key, Keys};

use crate::basic::Context;

/// What one key can type. An empty legend means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legends {
    /// By itself, at the L cursor.
    pub plain: &'static str,
    /// By itself, at the K cursor.
    pub keyword: &'static str,
    /// With SHIFT.
    pub shifted: &'static str,
    /// At the F cursor.
    pub function: &'static str,
    /// The code that it types with SHIFT at the G cursor, if that is a graphic.
    pub graphic: Option<u8>,
}

pub(crate) const fn key(
    plain: &'static str,
    keyword: &'static str,
    shifted: &'static str,
    function: &'static str,
    graphic: Option<u8>,
) -> Legends {
    Legends {
        plain,
        keyword,
        shifted,
        function,
        graphic,
    }
}

/// The legends of each key, in the order of [`Key::ALL`].
#[rustfmt::skip]
pub(crate) const LEGENDS: [Legends; 40] = [
    key("SHIFT",   "",       "",         "",       None),
    key("Z",       "COPY",   ":",        "LN",     None),
    key("X",       "CLEAR",  ";",        "EXP",    None),
    key("C",       "CONT",   "?",        "AT",     None),
    key("V",       "CLS",    "/",        "",       None),
    key("A",       "NEW",    "STOP",     "ARCSIN", Some(0x08)),
    key("S",       "SAVE",   "LPRINT",   "ARCCOS", Some(0x0A)),
    key("D",       "DIM",    "SLOW",     "ARCTAN", Some(0x09)),
    key("F",       "FOR",    "FAST",     "SGN",    Some(0x8A)),
    key("G",       "GOTO",   "LLIST",    "ABS",    Some(0x89)),
    key("Q",       "PLOT",   "\"\"",     "SIN",    Some(0x81)),
    key("W",       "UNPLOT", "OR",       "COS",    Some(0x82)),
    key("E",       "REM",    "STEP",     "TAN",    Some(0x07)),
    key("R",       "RUN",    "<=",       "INT",    Some(0x84)),
    key("T",       "RAND",   "<>",       "RND",    Some(0x06)),
    key("1",       "",       "EDIT",     "",       Some(0x01)),
    key("2",       "",       "AND",      "",       Some(0x02)),
    key("3",       "",       "THEN",     "",       Some(0x87)),
    key("4",       "",       "TO",       "",       Some(0x04)),
    key("5",       "",       "←",        "",       Some(0x05)),
    key("0",       "",       "RUBOUT",   "",       None),
    key("9",       "",       "GRAPHICS", "",       None),
    key("8",       "",       "→",        "",       Some(0x85)),
    key("7",       "",       "↑",        "",       Some(0x03)),
    key("6",       "",       "↓",        "",       Some(0x83)),
    key("P",       "PRINT",  "\"",       "TAB",    None),
    key("O",       "POKE",   ")",        "PEEK",   None),
    key("I",       "INPUT",  "(",        "CODE",   None),
    key("U",       "IF",     "$",        "CHR$",   None),
    key("Y",       "RETURN", ">=",       "STR$",   Some(0x86)),
    key("NEWLINE", "",       "FUNCTION", "",       None),
    key("L",       "LET",    "=",        "USR",    None),
    key("K",       "LIST",   "+",        "LEN",    None),
    key("J",       "LOAD",   "-",        "VAL",    None),
    key("H",       "GOSUB",  "**",       "SQR",    Some(0x88)),
    key("SPACE",   "",       "£",        "",       None),
    key(".",       "",       ",",        "",       None),
    key("M",       "PAUSE",  ">",        "PI",     None),
    key("N",       "NEXT",   "<",        "NOT",    None),
    key("B",       "SCROLL", "*",        "INKEY$", None),
];

/// The cursor at which a chord types a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cursor {
    Keyword,
    Letter,
    Function,
    Graphics,
}

/// The chord that types a character at the L cursor: `a`, `A`, `"`, `£`, a line feed.
pub fn keys_for_char(character: char) -> Option<Keys> {
    match character {
        '\n' => letter_chord(NEWLINE),
        _ => letter_chord(charset::from_char(character)?),
    }
}

/// How to type a code, if it can be typed.
pub(crate) fn chord(code: u8) -> Option<(Cursor, Keys)> {
    // A paste asks for every character, and the search is slow.
    static CHORDS: [OnceLock<Option<(Cursor, Keys)>>; 256] = [const { OnceLock::new() }; 256];
    *CHORDS[usize::from(code)].get_or_init(|| find_chord(code))
}

fn find_chord(code: u8) -> Option<(Cursor, Keys)> {
    let keyword = || find(|key| code_of(key.keyword) == Some(code));
    let function = || find(|key| code_of(key.function) == Some(code));
    (letter_chord(code).map(|keys| (Cursor::Letter, keys)))
        .or_else(|| Some((Cursor::Keyword, keyword()?)))
        .or_else(|| Some((Cursor::Function, function()?)))
        .or_else(|| Some((Cursor::Graphics, graphics_chord(code)?)))
}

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
    let lacks_space = |&last: &u8| last != SPACE && keyword::spelling(last).is_none();
    if codes.last().is_some_and(lacks_space) {
        let spaces = text.len() - text.trim_end_matches(' ').len();
        codes.resize(codes.len() + spaces, SPACE);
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
    let command = |legend| find_shifted(|key| key.shifted == legend).expect("it is in the table");
    match chord(code) {
        Some((Cursor::Keyword, _)) if context != Context::Statement => charset::to_text(&[code])
            .chars()
            .filter_map(keys_for_char)
            .collect(),
        Some((Cursor::Keyword | Cursor::Letter, keys)) => vec![keys],
        Some((Cursor::Function, keys)) => vec![command("FUNCTION"), keys],
        Some((Cursor::Graphics, keys)) => vec![command("GRAPHICS"), keys, command("GRAPHICS")],
        None => Vec::new(),
    }
}

fn letter_chord(code: u8) -> Option<Keys> {
    find(|key| code_of(key.plain) == Some(code))
        .or_else(|| find_shifted(|key| code_of(key.shifted) == Some(code)))
}

fn graphics_chord(code: u8) -> Option<Keys> {
    match find_shifted(|key| key.graphic == Some(code)) {
        None if charset::glyph(code).is_some() && code & INVERSE != 0 => {
            letter_chord(code & !INVERSE)
        }
        found => found,
    }
}

fn find(matches: impl Fn(&Legends) -> bool) -> Option<Keys> {
    Some(Key::ALL[LEGENDS.iter().position(matches)?].into())
}

fn find_shifted(matches: impl Fn(&Legends) -> bool) -> Option<Keys> {
    find(matches).map(|keys| keys.with(Key::SHIFT))
}

fn code_of(legend: &str) -> Option<u8> {
    let mut characters = legend.chars();
    match (legend, characters.next()?, characters.next()) {
        ("SPACE", ..) => Some(SPACE),
        ("NEWLINE", ..) => Some(NEWLINE),
        (_, only, None) => charset::from_char(only),
        _ => keyword::code(legend),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn legends_are_in_matrix_order() {
        for (key, legends) in Key::ALL.iter().zip(LEGENDS) {
            assert_eq!(key.to_string(), legends.plain);
        }
    }

    #[test]
    fn every_shape_and_keyword_has_a_chord_of_its_own() {
        let mut seen = Vec::new();
        for code in 0..=u8::MAX {
            let exists = charset::glyph(code).is_some()
                || keyword::spelling(code).is_some()
                || code == NEWLINE;
            let chord = chord(code);
            assert_eq!(chord.is_some(), exists, "code {code}");
            assert!(chord.is_none() || !seen.contains(&chord), "code {code}");
            seen.push(chord);
        }
    }
}
