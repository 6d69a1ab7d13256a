//! Has level 5 look through a game for blunders.

use zeddy_host::{Priority, Task};

use super::{Games, View};
use crate::{Blunder, Record};

/// Each task judges so many turns, so that the first blunders show long before the last.
const TURNS_A_TASK: usize = 6;

#[derive(Default)]
pub(super) struct Analysis {
    /// The game that it is of, and how many of its records have been given to a task.
    records: Vec<Record>,
    begun: usize,
    search: Option<Task<Vec<Blunder>>>,
    blunders: Vec<Blunder>,
}

impl Games {
    /// The blunders that have been found in a game that has ended or been opened.
    pub fn blunders(&self) -> &[Blunder] {
        if self.is_analysed() {
            &self.analysis.blunders
        } else {
            &[]
        }
    }

    /// Whether level 5 is still looking for more.
    pub fn is_finding_blunders(&self) -> bool {
        self.is_analysed() && self.analysis.search.is_some()
    }

    /// The blunder that has led to the position on the board, if one has.
    pub fn shown_blunder(&self) -> Option<&Blunder> {
        let count = Some(self.records_shown()).filter(|_| self.view != View::SettingUp)?;
        self.blunders().iter().find(|it| it.index + 1 == count)
    }

    /// The first blunder after that position, or else the first of all.
    pub fn next_blunder(&self) -> Option<&Blunder> {
        let (all, shown) = (self.blunders(), self.records_shown());
        all.iter().find(|it| it.index >= shown).or(all.first())
    }

    pub(super) fn analyse(&mut self) {
        if !self.is_analysed() {
            let records = self.records().to_vec();
            self.analysis = Analysis {
                records,
                ..Analysis::default()
            };
            self.judge_more();
        }
    }

    pub(super) fn collect_analysis(&mut self) -> bool {
        let Some(search) = self.analysis.search.take_if(|it| it.is_finished()) else {
            return false;
        };
        self.analysis
            .blunders
            .extend(search.finish().unwrap_or_default());
        self.judge_more();
        true
    }

    fn is_analysed(&self) -> bool {
        self.analysis.records == self.records()
    }

    fn judge_more(&mut self) {
        let analysis = &mut self.analysis;
        let (records, mut found) = (analysis.records.clone(), Vec::new());
        let mut indices = analysis.begun..records.len().min(analysis.begun + TURNS_A_TASK);
        if indices.is_empty() {
            return;
        }
        analysis.begun = indices.end;
        let step = move || {
            let Some(index) = indices.next() else {
                return Some(std::mem::take(&mut found));
            };
            found.extend(Blunder::at(&records, index));
            None
        };
        analysis.search = Some(Task::in_steps(&*self.runner, Priority::Background, step));
    }
}
