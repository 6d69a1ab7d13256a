//! The ZX81's character codes, and the Unicode characters that stand for them.

use crate::keyword;

/// A blank.
pub const SPACE: u8 = 0x00;
/// The `"` that opens and closes a string.
pub const QUOTE: u8 = 0x0B;
/// Ends a program line or a display row. To the Z80 it is HALT.
pub const NEWLINE: u8 = 0x76;
/// In a program line, comes before the five hidden bytes of a number.
pub const NUMBER_MARK: u8 = 0x7E;
/// The bit that swaps black and white.
pub const INVERSE: u8 = 0x80;

pub(crate) const POUND: u8 = 0x0C;
pub(crate) const DOLLAR: u8 = 0x0D;
pub(crate) const COLON: u8 = 0x0E;
pub(crate) const OPEN_BRACKET: u8 = 0x10;
pub(crate) const CLOSE_BRACKET: u8 = 0x11;
pub(crate) const EQUALS: u8 = 0x14;
pub(crate) const PLUS: u8 = 0x15;
pub(crate) const MINUS: u8 = 0x16;
pub(crate) const SEMICOLON: u8 = 0x19;
pub(crate) const COMMA: u8 = 0x1A;
pub(crate) const POINT: u8 = 0x1B;
pub(crate) const DIGIT_0: u8 = 0x1C;
const LETTER_A: u8 = 0x26;
pub(crate) const LETTER_E: u8 = 0x2A;

/// Set in every code that has no shape of its own.
const SHAPELESS: u8 = 0x40;

#[rustfmt::skip]
const PLAIN: [char; 64] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▒', '🮏', '🮎', '"', '£', '$', ':', '?',
    '(', ')', '>', '<', '=', '+', '-', '*', '/', ';', ',', '.', '0', '1', '2', '3',
    '4', '5', '6', '7', '8', '9', 'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J',
    'K', 'L', 'M', 'N', 'O', 'P', 'Q', 'R', 'S', 'T', 'U', 'V', 'W', 'X', 'Y', 'Z',
];

/// The only inverse characters that Unicode has.
const INVERSE_GRAPHICS: [char; 11] = ['█', '▟', '▙', '▄', '▜', '▐', '▚', '▗', '🮐', '🮑', '🮒'];

/// How to show a code as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// The character to draw.
    pub character: char,
    /// Whether to draw it white on black. Never set for graphics, which have their own characters.
    pub inverse: bool,
}

impl Glyph {
    pub(crate) const BLANK: Self = Self::plain(' ');

    const fn plain(character: char) -> Self {
        Self {
            character,
            inverse: false,
        }
    }
}

/// The glyph of one of the 128 codes that the display can show.
pub fn glyph(code: u8) -> Option<Glyph> {
    if code & SHAPELESS != 0 {
        return None;
    }
    let shape = usize::from(code & !INVERSE);
    let inverse = code & INVERSE != 0;
    Some(match INVERSE_GRAPHICS.get(shape) {
        Some(&character) if inverse => Glyph::plain(character),
        _ => Glyph {
            character: PLAIN[shape],
            inverse,
        },
    })
}

/// One character for any code: inverse letters lose their inversion, and a shapeless code is `?`.
pub fn to_char(code: u8) -> char {
    glyph(code).map_or('?', |glyph| glyph.character)
}

/// The code of a character, in either case, or `None` if the ZX81 lacks it.
pub fn from_char(character: char) -> Option<u8> {
    let character = character.to_ascii_uppercase();
    let find = |table: &[char]| {
        table
            .iter()
            .position(|&c| c == character)
            .map(|it| it as u8)
    };
    find(&PLAIN).or_else(|| find(&INVERSE_GRAPHICS).map(|code| code | INVERSE))
}

/// Codes as PRINT shows them, keywords spelled out and spaced.
pub fn to_glyphs(codes: &[u8]) -> Vec<Glyph> {
    spelled_out(codes.iter().map(|&code| match code {
        keyword::QUOTE_IMAGE => QUOTE,
        _ => code,
    }))
}

/// The same as text. Inversion is lost, as in [`to_char`].
pub fn to_text(codes: &[u8]) -> String {
    to_glyphs(codes).iter().map(|it| it.character).collect()
}

/// Codes as LIST shows them.
pub(crate) fn spelled_out(codes: impl Iterator<Item = u8>) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    for code in codes {
        let Some(spelling) = keyword::spelling(code) else {
            glyphs.push(glyph(code).unwrap_or(Glyph::plain('?')));
            continue;
        };
        if keyword::has_space_before(code)
            && glyphs.last().is_some_and(|&last| last != Glyph::BLANK)
        {
            glyphs.push(Glyph::BLANK);
        }
        glyphs.extend(spelling.chars().map(Glyph::plain));
        glyphs.extend(keyword::has_space_after(code).then_some(Glyph::BLANK));
    }
    glyphs
}

pub(crate) fn is_digit(code: u8) -> bool {
    (DIGIT_0..LETTER_A).contains(&code)
}

pub(crate) fn is_letter(code: u8) -> bool {
    (LETTER_A..SHAPELESS).contains(&code)
}

pub(crate) fn is_alphanumeric(code: u8) -> bool {
    is_digit(code) || is_letter(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_comes_back_from_its_glyph() {
        for code in (0x00..0x40).chain(0x80..0xC0) {
            let Glyph { character, inverse } = glyph(code).unwrap();
            let inversion = if inverse { INVERSE } else { 0 };
            assert_eq!(from_char(character).unwrap() | inversion, code);
        }
    }

    #[test]
    fn keywords_print_with_their_spaces() {
        assert_eq!(
            to_text(&[0x26, 0xDA, 0xCF, 0x40, 0xDD, 0xC0, 0x43]),
            "A AND INT RND<>\"?"
        );
    }
}
