//! The ways in which a modern game is drawn.

use std::fmt;

use crate::{Position, Record};

/// Forty for each side.
pub(crate) const QUIET_TURNS: usize = 80;
const REPETITIONS: usize = 3;

/// Why a game is drawn. It prints as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// The same position has come three times, with the same side to move.
    Repetition,
    /// Each side has made 40 moves with no capture and no move of a man.
    FortyMoves,
    /// The file that the game came from says so.
    Recorded,
}

impl Draw {
    /// The draw that the last of a game's turns has brought about, if any.
    pub fn of(records: &[Record]) -> Option<Self> {
        let (now, earlier) = (records.last()?.after, repeatable_positions(records));
        let same_side_to_move = earlier.iter().rev().skip(1).step_by(2);
        if same_side_to_move.filter(|&&it| it == now).count() + 1 >= REPETITIONS {
            Some(Self::Repetition)
        } else {
            (earlier.len() >= QUIET_TURNS).then_some(Self::FortyMoves)
        }
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Repetition => "the same position has come three times",
            Self::FortyMoves => "40 moves each have passed with no capture or move of a man",
            Self::Recorded => "its file gives that result",
        })
    }
}

/// The positions before the present one, oldest first, since the last capture or move of a man.
pub(crate) fn repeatable_positions(records: &[Record]) -> Vec<Position> {
    let is_kings_step = |record: &Record| {
        let is_king = |square| record.before.piece(square).is_some_and(|it| it.is_king);
        matches!(&record.played, Some((_, turn)) if !turn.is_capture() && is_king(turn.from()))
    };
    let last_change = records.iter().rposition(|record| !is_kings_step(record));
    let quiet = &records[last_change.map_or(0, |index| index + 1)..];
    quiet.iter().map(|record| record.before).collect()
}
