//! The ZX80's character codes. It has the ZX81's 128 shapes, in another order.

use super::keyword;
use crate::charset::{self as zx81, Glyph, INVERSE};

/// The `"` that opens and closes a string, and that ends one among the variables.
pub const QUOTE: u8 = 0x01;

/// The ZX81's code for each shape below the digits. From there on the two agree.
#[rustfmt::skip]
const AS_ZX81: [u8; 28] = [
    0x00, 0x0B, 0x05, 0x83, 0x01, 0x02, 0x04, 0x87, 0x06, 0x08, 0x09, 0x0A, 0x0C, 0x0D,
    0x0E, 0x0F, 0x10, 0x11, 0x16, 0x15, 0x17, 0x18, 0x14, 0x12, 0x13, 0x19, 0x1A, 0x1B,
];

/// The ZX81's code for the shape of one of the 128 codes that the display can show.
pub fn to_zx81(code: u8) -> Option<u8> {
    zx81::glyph(code)?;
    let shape = code & !INVERSE;
    Some(AS_ZX81.get(usize::from(shape)).unwrap_or(&shape) ^ code & INVERSE)
}

/// The code that shows the shape of a ZX81's code.
pub fn from_zx81(code: u8) -> Option<u8> {
    (0..=u8::MAX).find(|&own| to_zx81(own) == Some(code))
}

/// The glyph of one of the 128 codes that the display can show.
pub fn glyph(code: u8) -> Option<Glyph> {
    zx81::glyph(to_zx81(code)?)
}

/// The code that typing a shape stores, which for a symbol such as `+` is a keyword's.
pub(crate) fn as_typed(shape: u8) -> u8 {
    let symbol = glyph(shape).filter(|glyph| !glyph.inverse && shape != QUOTE);
    symbol
        .and_then(|glyph| keyword::code(glyph.character.encode_utf8(&mut [0; 4])))
        .unwrap_or(shape)
}

/// Codes as PRINT and LIST show them, as the ZX81's codes for the same shapes.
pub fn shown(codes: &[u8]) -> Vec<u8> {
    let mut shapes = Vec::new();
    for &code in codes {
        let Some(spelling) = keyword::spelling(code) else {
            shapes.extend(to_zx81(code).or(zx81::from_char('?')));
            continue;
        };
        if keyword::is_infix(code) && shapes.last().is_some_and(|&last| last != zx81::SPACE) {
            shapes.push(zx81::SPACE);
        }
        shapes.extend(spelling.chars().filter_map(zx81::from_char));
        shapes.extend(keyword::is_word(code).then_some(zx81::SPACE));
    }
    shapes
}

/// The same as text. Inversion is lost.
pub fn to_text(codes: &[u8]) -> String {
    zx81::to_text(&shown(codes))
}
