//! Positions and move lists, in the form that snapshots store.

use serde::{Deserialize, Serialize};
use serde_bytes::{ByteArray, ByteBuf};

use crate::tape::board;
use crate::{Position, Record, Side, Square, Turn, Verdict};

/// The codes of the 64 squares.
pub(crate) type SavedPosition = ByteArray<64>;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRecord {
    is_red: bool,
    /// The numbers of its squares. None for a change that no move explains.
    path: ByteBuf,
    is_legal: bool,
    is_unfinished: bool,
    after: SavedPosition,
    /// Only a change that no move explains has this, and without it red is next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    to_move: Option<Side>,
}

impl SavedRecord {
    pub(crate) fn of(record: &Record) -> Self {
        let path = record.played.as_ref().map(|(_, turn)| turn.numbers());
        Self {
            is_red: record.turn_by(Side::Red).is_some(),
            path: path.unwrap_or_default().into(),
            is_legal: record.verdict == Verdict::Legal,
            is_unfinished: record.verdict == Verdict::Unfinished,
            after: save_position(&record.after),
            to_move: record.played.is_none().then_some(record.to_move),
        }
    }

    pub(crate) fn read_all(saved: &[Self], start: Position) -> Vec<Record> {
        let mut before = start;
        let read = |saved: &Self| {
            let record = saved.read(before);
            before = record.after;
            record
        };
        saved.iter().map(read).collect()
    }

    fn read(&self, before: Position) -> Record {
        let side = if self.is_red { Side::Red } else { Side::Black };
        Record {
            before,
            after: read_position(&self.after),
            played: Turn::of_numbers(&self.path).map(|turn| (side, turn)),
            verdict: match (self.is_legal, self.is_unfinished) {
                (true, _) => Verdict::Legal,
                (_, true) => Verdict::Unfinished,
                _ => Verdict::Illegal,
            },
            to_move: self.to_move.unwrap_or(side.other()),
        }
    }
}

pub(crate) fn save_position(position: &Position) -> SavedPosition {
    let mut codes = SavedPosition::default();
    for square in Square::all() {
        codes[square.index()] = board::code(position[square]);
    }
    codes
}

pub(crate) fn read_position(codes: &SavedPosition) -> Position {
    Position::from_fn(|square| board::contents(codes[square.index()]))
}
