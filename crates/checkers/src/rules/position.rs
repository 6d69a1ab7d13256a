//! Pieces, and where they stand.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Square;

/// The rows that each side fills at the start.
const HOME_ROWS: u8 = 3;

/// One of the two sides. It prints as `red` or `black`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// At the bottom of the tape's board: its `O`.
    Red,
    /// At the top: its `X`.
    Black,
}

impl Side {
    /// Its opponent.
    pub fn other(self) -> Self {
        match self {
            Self::Red => Self::Black,
            Self::Black => Self::Red,
        }
    }

    /// The row on which its men are crowned.
    pub(crate) fn far_row(self) -> u8 {
        match self {
            Self::Red => *Square::ROWS.start(),
            Self::Black => *Square::ROWS.end(),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Red => "red",
            Self::Black => "black",
        })
    }
}

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// Whether it has been crowned.
    pub is_king: bool,
}

impl Piece {
    /// An uncrowned piece.
    pub const fn man(side: Side) -> Self {
        let is_king = false;
        Self { side, is_king }
    }

    /// A crowned piece.
    pub const fn king(side: Side) -> Self {
        let is_king = true;
        Self { side, is_king }
    }

    pub(super) fn may_head(self, from: Square, to: Square) -> bool {
        let rows_to_go = |square: Square| square.row().abs_diff(self.side.far_row());
        self.is_king || rows_to_go(to) < rows_to_go(from)
    }

    pub(crate) fn earns_crown_on(self, square: Square) -> bool {
        !self.is_king && square.row() == self.side.far_row()
    }
}

/// What a square holds. The tape checks nothing, so any square can come to hold any of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Contents {
    /// Room for a piece.
    Empty,
    /// A piece.
    Piece(Piece),
    /// What the light squares hold. No piece may land here.
    Unused,
    /// A byte that means nothing to the game. No piece may land here.
    Stray(u8),
}

/// What all 64 squares hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position([Contents; (Square::PER_SIDE * Square::PER_SIDE) as usize]);

impl Position {
    /// The board with no pieces on it.
    pub fn empty() -> Self {
        Self::from_fn(|square| {
            if square.is_dark() {
                Contents::Empty
            } else {
                Contents::Unused
            }
        })
    }

    /// Twelve men a side.
    pub fn opening() -> Self {
        let mut position = Self::empty();
        for side in [Side::Red, Side::Black] {
            let is_home = |square: &Square| {
                square.is_dark() && square.row().abs_diff(side.other().far_row()) < HOME_ROWS
            };
            for square in Square::all().filter(is_home) {
                position[square] = Contents::Piece(Piece::man(side));
            }
        }
        position
    }

    pub(crate) fn from_fn(contents: impl Fn(Square) -> Contents) -> Self {
        let mut position = Self([Contents::Empty; _]);
        Square::all().for_each(|square| position[square] = contents(square));
        position
    }

    /// The piece on a square.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        match self[square] {
            Contents::Piece(piece) => Some(piece),
            _ => None,
        }
    }

    /// One side's pieces, in order of square.
    pub fn pieces(&self, side: Side) -> impl Iterator<Item = (Square, Piece)> {
        let pieces = Square::all().filter_map(|square| Some((square, self.piece(square)?)));
        pieces.filter(move |(_, piece)| piece.side == side)
    }

    /// The men of one side that stand on the far row without a crown. The rules allow none.
    pub fn uncrowned(&self, side: Side) -> impl Iterator<Item = Square> {
        let pieces = self.pieces(side);
        pieces.filter_map(|(square, piece)| piece.earns_crown_on(square).then_some(square))
    }

    /// The position with a crown on each man that stands on its far row.
    pub fn crowned(self) -> Self {
        let mut crowned = self;
        for side in [Side::Red, Side::Black] {
            for square in self.uncrowned(side) {
                crowned[square] = Contents::Piece(Piece::king(side));
            }
        }
        crowned
    }

    /// The position once whatever stands on the path's first square has moved along it, legally
    /// or not. What it jumps is removed, and a man that lands on the far row is crowned.
    pub fn after(mut self, path: &[Square]) -> Self {
        for &[from, to] in path.array_windows() {
            self[to] = match self.piece(from) {
                Some(piece) if piece.earns_crown_on(to) => Contents::Piece(Piece::king(piece.side)),
                _ => self[from],
            };
            self[from] = Contents::Empty;
            if let Some(jumped) = from.jumped_to_reach(to) {
                self[jumped] = Contents::Empty;
            }
        }
        self
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::empty()
    }
}

impl Index<Square> for Position {
    type Output = Contents;

    fn index(&self, square: Square) -> &Contents {
        &self.0[square.index()]
    }
}

impl IndexMut<Square> for Position {
    fn index_mut(&mut self, square: Square) -> &mut Contents {
        &mut self.0[square.index()]
    }
}
