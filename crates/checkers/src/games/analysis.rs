//! Has level 5 look through a game for blunders, a turn at a time.

use zeddy_host::{Priority, Task};

use super::{Games, View};
use crate::{Blunder, Record};

#[derive(Default)]
pub(super) struct Analysis {
    /// The game that it is of.
    records: Vec<Record>,
    search: Option<Task<Vec<Blunder>>>,
    blunders: Vec<Blunder>,
}

impl Games {
    /// The blunders of a game that has ended or been opened. `None` for any other, and while
    /// level 5 is still looking.
    pub fn blunders(&self) -> Option<&[Blunder]> {
        let analysis = &self.analysis;
        let is_ready = analysis.search.is_none() && !analysis.records.is_empty();
        (is_ready && analysis.records == self.records()).then_some(&analysis.blunders)
    }

    /// The blunder that has led to the position on the board, if one has.
    pub fn shown_blunder(&self) -> Option<&Blunder> {
        let count = Some(self.records_shown()).filter(|_| self.view != View::SettingUp)?;
        self.blunders()?.iter().find(|it| it.index + 1 == count)
    }

    pub(super) fn analyse(&mut self) {
        if self.analysis.records == self.records() {
            return;
        }
        let (records, mut found) = (self.records().to_vec(), Vec::new());
        let mut indices = 0..records.len();
        let step = move || {
            let Some(index) = indices.next() else {
                return Some(std::mem::take(&mut found));
            };
            found.extend(Blunder::at(&records, index));
            None
        };
        self.analysis = Analysis {
            records: self.records().to_vec(),
            search: Some(Task::in_steps(&*self.runner, Priority::Background, step)),
            blunders: Vec::new(),
        };
    }

    pub(super) fn collect_analysis(&mut self) -> bool {
        let Some(search) = self.analysis.search.take_if(|it| it.is_finished()) else {
            return false;
        };
        self.analysis.blunders = search.finish().unwrap_or_default();
        true
    }
}
