//! The display file: 24 rows of up to 32 codes, each ended by NEWLINE.

use std::fmt;

use crate::charset::{self, NEWLINE};
use crate::{Basic, Memory, sysvar, zx80};

/// The text on the screen, as memory has it. It prints as 24 lines of Unicode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DisplayFile<'a> {
    rows: [Row<'a>; DisplayFile::ROWS],
}

/// One row of the display file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row<'a> {
    /// The address of its first code, or of its NEWLINE if it is empty.
    pub address: u16,
    /// Its codes: fewer than 32 if the row is collapsed.
    pub codes: &'a [u8],
    basic: Basic,
}

/// One character position that has a byte in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Where the byte is.
    pub address: u16,
    /// The byte.
    pub code: u8,
}

impl<'a> DisplayFile<'a> {
    /// The rows of a screen.
    pub const ROWS: usize = 24;
    /// The columns of a screen.
    pub const COLUMNS: usize = 32;
    /// The bytes of a screen whose rows are all full.
    pub const FULL_SIZE: usize = 1 + Self::ROWS * (Self::COLUMNS + 1);

    pub(crate) fn new(memory: Memory<'a>) -> Self {
        let mut address = memory.word(sysvar::D_FILE).wrapping_add(1);
        // While a ZX80's program runs, there are only the rows that it has printed.
        let end = if memory.is_zx80() {
            memory.word(zx80::sysvar::DF_END)
        } else {
            u16::MAX
        };
        let rows = std::array::from_fn(|_| {
            let limit = address.saturating_add(Self::COLUMNS as u16).min(end);
            let mut parts = memory.between(address, limit).split(|&it| it == NEWLINE);
            let codes = parts.next().unwrap_or_default();
            let row = Row {
                address,
                codes,
                basic: memory.basic(),
            };
            address = address.wrapping_add(codes.len() as u16 + 1);
            row
        });
        Self { rows }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> &[Row<'a>; DisplayFile::ROWS] {
        &self.rows
    }

    /// The byte at a position, or `None` past the end of a collapsed row.
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        let row = self.rows.get(row)?;
        Some(Cell {
            code: *row.codes.get(column)?,
            address: row.address + column as u16,
        })
    }
}

impl Row<'_> {
    /// Its codes, or in a ZX80's row the ZX81's codes for the same shapes.
    pub fn shapes(&self) -> impl Iterator<Item = u8> {
        self.codes.iter().map(|&code| self.basic.shape(code))
    }

    /// The row as one character a column, without trailing spaces. Inversion is lost.
    pub fn text(&self) -> String {
        let text: String = self.shapes().map(charset::to_char).collect();
        text.trim_end().to_owned()
    }
}

impl fmt::Display for DisplayFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows
            .iter()
            .try_for_each(|row| writeln!(f, "{}", row.text()))
    }
}
