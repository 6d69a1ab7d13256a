//! What follows a backslash, for reading and for writing.

use super::{Dialect, blocks};
use crate::charset::{self, INVERSE, NEWLINE, NUMBER_MARK, POUND};
use crate::{Number, keyword};

/// The quadrant graphics, drawn as a left and a right column.
#[rustfmt::skip]
const QUADRANTS: [([char; 2], u8); 16] = [
    ([' ', ' '], 0x00), (['\'', ' '], 0x01), ([' ', '\''], 0x02), (['\'', '\''], 0x03),
    (['.', ' '], 0x04), ([':', ' '], 0x05), (['.', '\''], 0x06), ([':', '\''], 0x07),
    ([':', ':'], 0x80), (['.', ':'], 0x81), ([':', '.'], 0x82), (['.', '.'], 0x83),
    (['\'', ':'], 0x84), ([' ', ':'], 0x85), (['\'', '.'], 0x86), ([' ', '.'], 0x87),
];

#[rustfmt::skip]
pub(super) const ZMAKEBAS_GREYS: [([char; 2], u8); 6] = [
    (['!', ':'], 0x08), (['!', '.'], 0x09), (['!', '\''], 0x0A),
    (['|', ':'], 0x88), (['|', '.'], 0x89), (['|', '\''], 0x8A),
];

#[rustfmt::skip]
pub(super) const PERCENT_GREYS: [([char; 2], u8); 6] = [
    (['#', '#'], 0x08), ([',', ','], 0x09), (['~', '~'], 0x0A),
    (['@', '@'], 0x88), ([';', ';'], 0x89), (['!', '!'], 0x8A),
];

fn graphics(dialect: Dialect) -> impl Iterator<Item = &'static ([char; 2], u8)> {
    let greys = if dialect == Dialect::Zmakebas {
        &ZMAKEBAS_GREYS
    } else {
        &PERCENT_GREYS
    };
    // zmakebas's greys mean nothing else anywhere, so every dialect reads them.
    QUADRANTS.iter().chain(greys).chain(&ZMAKEBAS_GREYS)
}

/// The two characters that draw a graphic.
pub(super) fn drawing(code: u8, dialect: Dialect) -> Option<[char; 2]> {
    graphics(dialect)
        .find(|graphic| graphic.1 == code)
        .map(|graphic| graphic.0)
}

/// Reads the text after a backslash: the codes that it stands for, and the characters it takes.
pub(super) fn read(text: &[char], dialect: Dialect) -> Result<(Vec<u8>, usize), String> {
    // Editors trim the space from a graphic that ends a row.
    let pair = [0, 1].map(|index| text.get(index).copied().unwrap_or(' '));
    if let Some(&(_, code)) =
        graphics(dialect).find(|graphic| graphic.0 == pair && !text.is_empty())
    {
        return Ok((vec![code], text.len().min(2)));
    }
    let zmakebas = dialect == Dialect::Zmakebas;
    let one = |code: u8| Ok((vec![code], 1));
    match (pair[0], blocks::hex_pair(text)) {
        ('{', _) => {
            let (inside, length) = in_braces(text).ok_or("this \\{ has no }")?;
            let codes = braces(inside.trim()).ok_or_else(|| {
                format!("\\{{{inside}}} is not a byte, keyword, NUMBER, FILE or SYMBOL")
            })?;
            Ok((codes, length))
        }
        ('\\', _) => one(POUND),
        ('@', _) if zmakebas => one(POUND | INVERSE),
        ('"', _) if !zmakebas => one(keyword::QUOTE_IMAGE),
        (_, Some(code)) if !zmakebas => Ok((vec![code], 2)),
        (shape, _) => match charset::from_char(shape) {
            Some(code) if zmakebas && shape != ' ' => one(code | INVERSE),
            _ => Err(format!(
                "\\{shape} is not an escape in the {dialect} dialect"
            )),
        },
    }
}

/// What is between the braces that some text begins with, and the characters that they all take.
pub(super) fn in_braces(text: &[char]) -> Option<(String, usize)> {
    let text = text.strip_prefix(&['{'])?;
    // Stopping at the next escape keeps the work in proportion to the text.
    let mut own = text.iter().take_while(|&&c| c != '\\');
    let length = own.position(|&c| c == '}')?;
    Some((text[..length].iter().collect(), length + 2))
}

fn braces(inside: &str) -> Option<Vec<u8>> {
    let inside = inside.to_ascii_uppercase();
    if let Some(value) = inside.strip_prefix("NUMBER") {
        return Some([&[NUMBER_MARK], &number(value.trim())?.0[..]].concat());
    }
    let code = match inside.as_bytes() {
        b"NEWLINE" => NEWLINE,
        [b'0', b'X', ..] => u8::from_str_radix(&inside[2..], 16).ok()?,
        [b'0', ..] => u8::from_str_radix(&inside, 8).ok()?,
        _ => inside.parse().ok().or_else(|| keyword::code(&inside))?,
    };
    Some(vec![code])
}

fn number(text: &str) -> Option<Number> {
    match text.strip_prefix("0X") {
        Some(hex) => match u64::from_str_radix(hex, 16).ok()?.to_be_bytes() {
            [0, 0, 0, bytes @ ..] => Some(Number(bytes)),
            _ => None,
        },
        None => Number::from_decimal(text),
    }
}
