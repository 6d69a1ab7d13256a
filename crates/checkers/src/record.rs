//! The entries of a move list.

use crate::{Position, Side, Turn};

/// One change to the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The position that it started from.
    pub before: Position,
    /// The position that it left.
    pub after: Position,
    /// Who moved, and how. `None` if no move explains the change, as after a POKE.
    pub played: Option<(Side, Turn)>,
    /// What the rules say of it.
    pub verdict: Verdict,
    /// Whose turn comes next.
    pub to_move: Side,
}

/// What the rules say of a change to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is a whole legal turn.
    Legal,
    /// It is the start of a chain of jumps, and stops short.
    Unfinished,
    /// It is neither.
    Illegal,
}

impl Record {
    pub(crate) fn of_turn(before: Position, side: Side, turn: Turn) -> Self {
        let legal = before.legal_turns(side);
        let whole = legal.iter().find(|it| it.path().starts_with(turn.path()));
        Self {
            before,
            after: before.after(turn.path()),
            verdict: match whole {
                Some(whole) if *whole == turn => Verdict::Legal,
                Some(_) => Verdict::Unfinished,
                None => Verdict::Illegal,
            },
            played: Some((side, turn)),
            to_move: side.other(),
        }
    }

    pub(crate) fn unexplained(before: Position, after: Position, to_move: Side) -> Self {
        Self {
            before,
            after,
            played: None,
            verdict: Verdict::Illegal,
            to_move,
        }
    }

    /// Whose turn it was.
    pub(crate) fn mover(&self) -> Side {
        self.played.as_ref().map_or(self.to_move, |&(side, _)| side)
    }

    /// The turn, if this side played it.
    pub fn turn_by(&self, side: Side) -> Option<&Turn> {
        let (mover, turn) = self.played.as_ref()?;
        (*mover == side).then_some(turn)
    }
}

/// The move list's numbered lines: each is a turn, and the other side's answer if that came next.
pub fn rounds(records: &[Record]) -> impl Iterator<Item = &[Record]> {
    let side = |record: &Record| record.played.as_ref().map(|&(side, _)| side);
    let first = records.iter().find_map(side);
    records.chunk_by(move |one, next| {
        first.is_some() && side(one) == first && side(next) == first.map(Side::other)
    })
}
