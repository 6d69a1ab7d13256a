//! What memory does not hold of a game against the program, in the form that snapshots store.

use serde::{Deserialize, Serialize};
use serde_bytes::{ByteArray, ByteBuf};

use super::repair::{Damage, Repairs};
use super::{TapeGame, board};
use crate::{Position, Record, Side, Square, Turn, Verdict};

/// The codes of the 64 squares.
type SavedPosition = ByteArray<64>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedTapeGame {
    start: Option<SavedPosition>,
    records: Vec<SavedRecord>,
    is_counted: bool,
    is_lent: bool,
    damage: Vec<Damage>,
}

#[derive(Serialize, Deserialize)]
struct SavedRecord {
    is_red: bool,
    /// The numbers of its squares. None for a change that no move explains.
    path: ByteBuf,
    is_legal: bool,
    is_unfinished: bool,
    after: SavedPosition,
}

impl TapeGame {
    pub(crate) fn saved(&self) -> SavedTapeGame {
        SavedTapeGame {
            start: self.log.start.as_ref().map(save_position),
            records: self.records().iter().map(SavedRecord::of).collect(),
            is_counted: self.log.is_counted,
            is_lent: self.is_lent,
            damage: self.repairs.damage.clone(),
        }
    }

    /// Takes up the game of a machine that has been restored or rewound to a time.
    pub(crate) fn adopt(&mut self, saved: SavedTapeGame, clock: u64) {
        let start = saved.start.as_ref().map(read_position);
        let mut before = start.unwrap_or_default();
        let read = |saved: &SavedRecord| {
            let record = saved.read(before);
            before = record.after;
            record
        };
        let records: Vec<_> = saved.records.iter().map(read).collect();
        let pairs = self.records().iter().zip(&records);
        let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
        // A copy of the machine from the moves that both games share can still be used for an undo.
        self.turn_starts.retain(|it| {
            (1..=shared).contains(&it.records) && it.checkpoint.machine().clock() <= clock
        });
        self.undone.clear();
        self.log.replace(start, records);
        self.log.is_counted = saved.is_counted;
        self.is_lent = saved.is_lent;
        self.repairs = Repairs::default();
        self.repairs.damage = saved.damage;
        self.start_following_at(clock);
    }
}

impl SavedRecord {
    fn of(record: &Record) -> Self {
        let path = record.played.as_ref().map(|(_, turn)| turn.numbers());
        Self {
            is_red: record.turn_by(Side::Red).is_some(),
            path: path.unwrap_or_default().into(),
            is_legal: record.verdict == Verdict::Legal,
            is_unfinished: record.verdict == Verdict::Unfinished,
            after: save_position(&record.after),
        }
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
        }
    }
}

fn save_position(position: &Position) -> SavedPosition {
    let mut codes = SavedPosition::default();
    for square in Square::all() {
        codes[square.index()] = board::code(position[square]);
    }
    codes
}

fn read_position(codes: &SavedPosition) -> Position {
    Position::from_fn(|square| board::contents(codes[square.index()]))
}
