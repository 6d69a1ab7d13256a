//! What is printed on a ZX80's keys, and which of them type a code.

use zeddy_basic::TextError;
use zeddy_basic::charset::{NEWLINE, SPACE};
use zeddy_basic::listing::zx80::{typed_line, typed_text};
use zeddy_basic::zx80::{charset, keyword};
use zeddy_machine::{Key, Keys};

use crate::Legends;
use crate::basic::Context;
use crate::keymap::key;

const fn letter(plain: &'static str, keyword: &'static str, shifted: &'static str) -> Legends {
    key(plain, keyword, shifted, "", None)
}

/// A key that types a graphic with SHIFT, given as the ZX81's code for its shape.
const fn graphic(plain: &'static str, keyword: &'static str, shape: u8) -> Legends {
    key(plain, keyword, "", "", Some(shape))
}

/// The legends of each key under the ZX80's 4K ROM, in the order of [`Key::ALL`]. There are no F
/// and G cursors: SHIFT alone types a graphic, which is given as the ZX81's code for its shape.
#[rustfmt::skip]
pub(crate) const LEGENDS: [Legends; 40] = [
    letter("SHIFT", "", ""), letter("Z", "", ":"), letter("X", "CLEAR", ";"), letter("C", "CLS", "?"), letter("V", "GOSUB", "/"),
    graphic("A", "LIST", 0x08), graphic("S", "STOP", 0x06), graphic("D", "DIM", 0x04), graphic("F", "FOR", 0x87), graphic("G", "GOTO", 0x0A),
    graphic("Q", "NEW", 0x05), graphic("W", "LOAD", 0x83), graphic("E", "SAVE", 0x01), graphic("R", "RUN", 0x02), graphic("T", "CONT", 0x09),
    letter("1", "", "NOT"), letter("2", "", "AND"), letter("3", "", "THEN"), letter("4", "", "TO"), letter("5", "", "←"),
    letter("0", "", "RUBOUT"), letter("9", "", "HOME"), letter("8", "", "→"), letter("7", "", "↑"), letter("6", "", "↓"),
    letter("P", "", "*"), letter("O", "PRINT", ")"), letter("I", "INPUT", "("), letter("U", "IF", "$"), letter("Y", "REM", "\""),
    letter("NEWLINE", "", "EDIT"), letter("L", "", "="), letter("K", "LET", "+"), letter("J", "RAND", "-"), letter("H", "POKE", "**"),
    letter("SPACE", "", "£"), letter(".", "", ","), letter("M", "", ">"), letter("N", "NEXT", "<"), letter("B", "RET", "OR"),
];

/// The chord that types a character at a ZX80's L cursor.
pub(crate) fn keys_for_char(character: char) -> Option<Keys> {
    match character {
        '\n' => chord(NEWLINE),
        _ => chord(code_of(character.encode_utf8(&mut [0; 4]))?),
    }
}

/// The chord that types a code: a statement's at the K cursor, and any other at the L cursor.
pub(crate) fn chord(code: u8) -> Option<Keys> {
    let types_it = |legend| code_of(legend) == Some(code);
    for (key, legends) in Key::ALL.into_iter().zip(&LEGENDS) {
        let is_graphic = legends.graphic.and_then(charset::from_zx81) == Some(code);
        if types_it(legends.plain) || types_it(legends.keyword) {
            return Some(key.into());
        } else if is_graphic || types_it(legends.shifted) {
            return Some(Keys::from(key).with(Key::SHIFT));
        }
    }
    None
}

fn code_of(legend: &str) -> Option<u8> {
    match legend {
        "" => None,
        "SPACE" => Some(SPACE),
        "NEWLINE" => Some(NEWLINE),
        _ if legend.chars().count() == 1 => typed_text(legend).ok()?.pop(),
        _ => keyword::code(legend),
    }
}

/// The codes of some text, as the editor should get them in a context.
pub(crate) fn codes(text: &str, context: Context) -> Result<Vec<u8>, TextError> {
    let word = text.trim();
    match context {
        _ if word.is_empty() => typed_text(text),
        Context::Text => typed_text(text),
        _ if word.len() > 1
            && let Some(keyword) = keyword::code(word) =>
        {
            Ok(vec![keyword])
        }
        Context::Statement => typed_line(text),
        Context::Expression => {
            typed_text(text)?;
            // The text may go on from an operand, as ` THEN STOP` does, or begin with one.
            let goes_on = text.starts_with(' ');
            let lead = if goes_on { "PRINT 0" } else { "PRINT " };
            Ok(typed_line(&format!("{lead}{text}"))?.split_off(1 + usize::from(goes_on)))
        }
    }
}

/// The chords that type one code. Away from the K cursor, a statement is spelled out.
pub(crate) fn chords(code: u8, context: Context) -> Vec<Keys> {
    if keyword::is_statement(code) && context != Context::Statement {
        let word = charset::to_text(&[code]);
        word.chars().filter_map(keys_for_char).collect()
    } else {
        chord(code).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_statement_is_on_the_letter_that_its_code_says() {
        for (key, legends) in Key::ALL.iter().zip(LEGENDS) {
            assert_eq!(key.to_string(), legends.plain);
            if let Some(code) = code_of(legends.keyword) {
                assert_eq!(code_of(legends.plain), Some(code - 0xC0), "{key}");
            }
        }
    }
}
