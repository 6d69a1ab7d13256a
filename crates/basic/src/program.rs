//! Program lines as they lie in memory.

use std::fmt;

use crate::charset::{self, Glyph, NEWLINE, NUMBER_MARK};
use crate::{Basic, Number, keyword, zx80};

/// One line of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// The address of its line number.
    pub address: u16,
    /// Its number. Files hold 0 to 16383, in any order.
    pub number: u16,
    /// All that its length field counts, which normally ends in NEWLINE.
    pub body: &'a [u8],
    basic: Basic,
}

impl<'a> Line<'a> {
    /// The highest number that BASIC still takes for a line.
    pub const MAX_NUMBER: u16 = 0x3FFF;
    /// The bytes of a ZX81 line's number and length.
    pub const HEADER_SIZE: usize = 4;

    pub(crate) fn can_begin_with(byte: u8) -> bool {
        byte <= Self::MAX_NUMBER.to_be_bytes()[0]
    }

    /// The address just after the line.
    pub fn end(&self) -> u16 {
        self.address + (self.basic.layout().line_header + self.body.len()) as u16
    }

    /// What follows the keyword, without the final NEWLINE, if the line is a REM.
    pub fn remark(&self) -> Option<&'a [u8]> {
        let keyword = match self.basic {
            Basic::Zx80 => zx80::keyword::REM,
            Basic::Zx81 => keyword::REM,
        };
        let rest = self.body.strip_prefix(&[keyword])?;
        Some(rest.strip_suffix(&[NEWLINE]).unwrap_or(rest))
    }

    /// The codes that LIST shows: no hidden numbers and no final NEWLINE.
    /// A ZX80's line gives the ZX81's codes for the same shapes.
    pub fn visible_codes(&self) -> impl Iterator<Item = u8> + use<'a> {
        let statement = self.body.strip_suffix(&[NEWLINE]).unwrap_or(self.body);
        let (own, shapes) = match self.basic {
            Basic::Zx80 => (&[][..], zx80::charset::shown(statement)),
            Basic::Zx81 => (statement, Vec::new()),
        };
        visible(own).chain(shapes)
    }

    /// The statement as LIST shows it, without the line number.
    pub fn glyphs(&self) -> Vec<Glyph> {
        let mut glyphs = charset::spelled_out(self.visible_codes());
        while glyphs.pop_if(|glyph| *glyph == Glyph::BLANK).is_some() {}
        glyphs
    }

    /// The same as text. Inversion is lost.
    pub fn text(&self) -> String {
        self.glyphs().iter().map(|glyph| glyph.character).collect()
    }
}

/// A statement's codes without its hidden numbers.
pub(crate) fn visible(statement: &[u8]) -> impl Iterator<Item = u8> + use<'_> {
    let mut codes = statement.iter().copied();
    std::iter::from_fn(move || {
        loop {
            match codes.next()? {
                NUMBER_MARK => codes.nth(Number::SIZE - 1)?,
                code => return Some(code),
            };
        }
    })
}

/// A line as it is stored. The statement must be shorter than memory.
pub(crate) fn stored(number: u16, statement: &[u8]) -> Vec<u8> {
    let length = ((statement.len() + 1) as u16).to_le_bytes();
    [&number.to_be_bytes(), &length, statement, &[NEWLINE]].concat()
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number, self.text())
    }
}

/// Walks a program by its lines' lengths, until one would run past the end.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    pub(crate) address: u16,
    pub(crate) rest: &'a [u8],
    pub(crate) basic: Basic,
}

impl<'a> Lines<'a> {
    /// What is left of the program area. After the last line, a sound program leaves nothing.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let (&[high, low], rest) = self.rest.split_first_chunk()?;
        if !Line::can_begin_with(high) {
            return None;
        }
        let (body, rest) = if self.basic == Basic::Zx80 {
            rest.split_at(rest.iter().position(|&code| code == NEWLINE)? + 1)
        } else {
            let (length, rest) = rest.split_first_chunk()?;
            rest.split_at_checked(u16::from_le_bytes(*length).into())?
        };
        let line = Line {
            address: self.address,
            number: u16::from_be_bytes([high, low]),
            body,
            basic: self.basic,
        };
        (self.address, self.rest) = (line.end(), rest);
        Some(line)
    }
}
