//! Builds the player's turn from one click after another.

use crate::{Illegal, Piece, Position, Side, Square, Turn};

/// The piece that the player has picked up, and the jumps that it has made so far.
///
/// Its methods take the turns that are open to the player as `choices`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    path: Vec<Square>,
}

/// What a click did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Click {
    /// It picked a piece up, or put it down again.
    Picked,
    /// The piece jumped, and must jump again.
    Jumped,
    /// It completed this turn.
    Finished(Turn),
}

impl Selection {
    /// Where the piece started, and then each square that it has landed on.
    pub fn path(&self) -> &[Square] {
        &self.path
    }

    /// Where the piece now is.
    pub fn piece(&self) -> Option<Square> {
        self.path.last().copied()
    }

    /// Whether the piece has jumped, and so cannot be put down.
    pub fn is_in_chain(&self) -> bool {
        self.path.len() > 1
    }

    /// Puts the piece back where it started.
    pub fn clear(&mut self) {
        self.path.clear();
    }

    /// The pieces that may be picked up.
    pub fn movable(&self, choices: &[Turn]) -> Vec<Square> {
        if self.is_in_chain() {
            Vec::new()
        } else {
            Self::default().next_squares(choices)
        }
    }

    /// The squares on which the piece may land next.
    pub fn targets(&self, choices: &[Turn]) -> Vec<Square> {
        if self.path.is_empty() {
            Vec::new()
        } else {
            self.next_squares(choices)
        }
    }

    /// Acts on a click. A refused one leaves the selection as it was.
    pub fn click(
        &mut self,
        position: &Position,
        choices: &[Turn],
        square: Square,
    ) -> Result<Click, Illegal> {
        if self.path == [square] {
            self.clear();
            return Ok(Click::Picked);
        }
        let mover = choices.first().and_then(|turn| position.piece(turn.from()));
        let side = mover.map_or(Side::Red, |piece| piece.side);
        let is_own = |piece: Piece| piece.side == side;
        let starts_again = !self.is_in_chain() && position.piece(square).is_some_and(is_own);
        let mut path = if starts_again { &[] } else { self.path() }.to_vec();
        path.push(square);
        let goes_on = |turn: &Turn| turn.path().starts_with(&path) && turn.path() != path;
        if choices.iter().any(goes_on) {
            self.path = path;
            return Ok(if self.is_in_chain() {
                Click::Jumped
            } else {
                Click::Picked
            });
        }
        let turn = position.judge(side, choices, &path)?;
        self.clear();
        Ok(Click::Finished(turn))
    }

    fn next_squares(&self, choices: &[Turn]) -> Vec<Square> {
        let next = |turn: &Turn| turn.path().strip_prefix(self.path())?.first().copied();
        let mut squares: Vec<_> = choices.iter().filter_map(next).collect();
        squares.sort();
        squares.dedup();
        squares
    }
}
