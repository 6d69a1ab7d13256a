//! Squares, numbered as the tape numbers them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// One of the 64 squares. Its number is its row, 1 to 8 from the top, then its column, 2 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u8,
    column: u8,
}

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a square: give the row, 1 to 8, and then the column, 2 to 9")]
pub struct NotASquare(String);

impl Square {
    /// The squares along one edge.
    pub const PER_SIDE: u8 = 8;
    /// The rows, from the computer's side to the player's.
    pub const ROWS: RangeInclusive<u8> = 1..=8;
    /// The columns, from left to right.
    pub const COLUMNS: RangeInclusive<u8> = 2..=9;

    /// The square with this number.
    pub fn new(number: u8) -> Option<Self> {
        Self::at(number / 10, number % 10)
    }

    /// The square in this row and column.
    pub fn at(row: u8, column: u8) -> Option<Self> {
        let is_on_board = Self::ROWS.contains(&row) && Self::COLUMNS.contains(&column);
        is_on_board.then_some(Self { row, column })
    }

    /// The squares that text names, as `62 53`, or as the move list has them: `62-53`, `62x44x26`.
    pub(crate) fn path(text: &str) -> Result<Vec<Self>, NotASquare> {
        let is_joined = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        let names = text.split_whitespace().flat_map(|word| {
            word.split(move |sign| is_joined(word) && matches!(sign, '-' | 'x' | 'X'))
        });
        names.map(str::parse).collect()
    }

    /// Every square, in order of number.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ROWS.flat_map(|row| Self::COLUMNS.map(move |column| Self { row, column }))
    }

    /// What the player types for it.
    pub fn number(self) -> u8 {
        self.row * 10 + self.column
    }

    /// Its row.
    pub fn row(self) -> u8 {
        self.row
    }

    /// Its column.
    pub fn column(self) -> u8 {
        self.column
    }

    /// Whether it is one of the 32 that are played on.
    pub fn is_dark(self) -> bool {
        (self.row + self.column).is_multiple_of(2)
    }

    /// The square so many rows down and columns to the right.
    pub fn offset(self, down: i8, right: i8) -> Option<Self> {
        let row = self.row.checked_add_signed(down)?;
        Self::at(row, self.column.checked_add_signed(right)?)
    }

    /// The square that a jump from here to `to` passes over, if that is a jump.
    pub fn jumped_to_reach(self, to: Self) -> Option<Self> {
        (self.diagonal_distance(to) == Some(2)).then(|| Self {
            row: self.row.midpoint(to.row),
            column: self.column.midpoint(to.column),
        })
    }

    pub(crate) fn diagonal_distance(self, to: Self) -> Option<u8> {
        let rows = self.row.abs_diff(to.row);
        (rows == self.column.abs_diff(to.column)).then_some(rows)
    }

    /// The steps that a king needs on an empty board.
    pub(crate) fn distance(self, to: Self) -> u8 {
        let rows = self.row.abs_diff(to.row);
        rows.max(self.column.abs_diff(to.column))
    }

    pub(crate) fn index(self) -> usize {
        let down = self.row - Self::ROWS.start();
        let right = self.column - Self::COLUMNS.start();
        usize::from(down * Self::PER_SIDE + right)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl FromStr for Square {
    type Err = NotASquare;

    fn from_str(text: &str) -> Result<Self, NotASquare> {
        let square = text.parse().ok().and_then(Self::new);
        square.ok_or_else(|| NotASquare(text.to_owned()))
    }
}
