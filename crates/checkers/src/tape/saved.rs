//! What memory does not hold of a game against the program, in the form that snapshots store.

use serde::{Deserialize, Serialize};

use super::repair::{Damage, Repairs};
use super::{Loan, TapeGame};
use crate::saved_records::{SavedPosition, SavedRecord, read_position, save_position};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedTapeGame {
    start: Option<SavedPosition>,
    records: Vec<SavedRecord>,
    is_counted: bool,
    has_resigned: bool,
    is_lent: bool,
    damage: Vec<Damage>,
}

impl TapeGame {
    pub(crate) fn saved(&self) -> SavedTapeGame {
        SavedTapeGame {
            start: self.log.start.as_ref().map(save_position),
            records: self.records().iter().map(SavedRecord::of).collect(),
            is_counted: self.log.is_counted,
            has_resigned: self.log.has_resigned,
            is_lent: self.loan.is_some(),
            damage: self.repairs.damage.clone(),
        }
    }

    /// Takes up the game of a machine that has been restored or rewound to a time.
    pub(crate) fn adopt(&mut self, saved: SavedTapeGame, clock: u64) {
        let start = saved.start.as_ref().map(read_position);
        let records = SavedRecord::read_all(&saved.records, start.unwrap_or_default());
        let pairs = self.records().iter().zip(&records);
        let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
        // A copy of the machine from the moves that both games share can still be used for an undo.
        self.turn_starts.retain(|it| {
            (1..=shared).contains(&it.records) && it.checkpoint.machine().clock() <= clock
        });
        self.undone.clear();
        self.log.replace(start, records);
        self.log.is_counted = saved.is_counted;
        self.log.has_resigned = saved.has_resigned;
        self.loan = saved.is_lent.then_some(Loan::Whole);
        self.repairs = Repairs::default();
        self.repairs.damage = saved.damage;
        self.start_following_at(clock);
    }
}
