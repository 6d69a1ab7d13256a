//! Tells whether a stored line is as the editor makes them.

use super::{Expression, Form, Statement};
use crate::charset::{self, CLOSE_BRACKET, NEWLINE, NUMBER_MARK, OPEN_BRACKET, SPACE};
use crate::{Number, keyword};

/// The ROM's own reading of a fraction is out by less than this share.
const ROUNDING: f64 = 1e-8;

/// Whether a line's codes, with their NEWLINE, could have been typed: its syntax is right, its
/// strings have only what the keyboard has, and each hidden value is what its digits say.
/// A REM may hold anything, as machine code is kept there.
pub fn is_as_typed(body: &[u8]) -> bool {
    let is_sound = |part: &Expression| match &part.form {
        Form::String(codes) => codes.iter().copied().all(can_be_typed),
        Form::Number(hidden) => has_digits_of(*hidden, &body[part.span.clone()]),
        _ => true,
    };
    matches!(body, [_, .., NEWLINE])
        && Statement::parse_line(body).is_ok_and(|statements| {
            !statements.is_empty() && statements.iter().flat_map(Statement::walk).all(is_sound)
        })
}

/// Whether a code is a character or a keyword.
pub fn can_be_typed(code: u8) -> bool {
    charset::glyph(code).is_some() || keyword::spelling(code).is_some()
}

fn has_digits_of(hidden: Number, codes: &[u8]) -> bool {
    let Some(mark) = codes.iter().position(|&code| code == NUMBER_MARK) else {
        return false;
    };
    let digits = codes[..mark].iter().copied();
    let digits = digits.filter(|code| ![SPACE, OPEN_BRACKET, CLOSE_BRACKET].contains(code));
    let text: String = digits.map(charset::to_char).collect();
    Number::from_numeral(&text).is_some_and(|meant| match text.parse::<u32>() {
        Ok(_) => meant == hidden,
        Err(_) => (meant.to_f64() - hidden.to_f64()).abs() <= ROUNDING * meant.to_f64(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Memory;
    use crate::listing::{Options, parse};

    fn stored(text: &str) -> Vec<u8> {
        let image = parse(text, &Options::default()).unwrap().image;
        Memory::of_image(&image).program_area()[4..].to_vec()
    }

    #[test]
    fn a_changed_bit_shows_in_a_number_but_not_in_a_rem() {
        let line = stored("10 GOTO (665)");
        assert!(is_as_typed(&line));
        for bit in 8..8 * line.len() {
            let mut changed = line.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(!is_as_typed(&changed), "{changed:02X?}");
        }
        assert!(is_as_typed(&[keyword::REM, 0x7E, 0x76, 0x50, NEWLINE]));
    }

    #[test]
    fn the_roms_rounding_is_allowed_for() {
        let mut line = stored("10 PRINT .5");
        let value = line.len() - 6;
        line[value..value + 5].copy_from_slice(&[0x7F, 0x7F, 0xFF, 0xFF, 0xFF]);
        assert!(is_as_typed(&line));
    }
}
