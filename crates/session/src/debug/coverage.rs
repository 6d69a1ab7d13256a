//! Which of the program's lines have run.

use std::collections::BTreeMap;

use zeddy_basic::{Line, Memory, keyword};

use crate::DebugView;

/// Tells a line from another that has been given its number. Programs poke their REMs.
fn checksum(line: Line) -> u32 {
    match line.body {
        [keyword::REM, ..] => line.body.len() as u32,
        body => crc32fast::hash(body),
    }
}

/// The number and checksum of each line that has begun.
#[derive(Clone, Default)]
pub(crate) struct LinesRun(BTreeMap<u16, u32>);

impl LinesRun {
    pub(super) fn note(&mut self, number: u16, memory: Memory) {
        let find = || memory.lines().find(|it| it.number == number);
        self.0
            .entry(number)
            .or_insert_with(|| find().map_or(0, checksum));
    }

    /// Forgets the lines that have been changed or deleted.
    pub(crate) fn keep_those_in(&mut self, memory: Memory) {
        if !self.0.is_empty() {
            let kept = memory.lines().filter(|&line| self.has(line));
            self.0 = kept.map(|line| (line.number, checksum(line))).collect();
        }
    }

    fn has(&self, line: Line) -> bool {
        self.0
            .get(&line.number)
            .is_some_and(|&it| it == checksum(line))
    }
}

impl<'a> DebugView<'a> {
    /// Each line's number, and whether it has run as it now stands. Opening the program again keeps that.
    pub fn coverage(self) -> impl Iterator<Item = (u16, bool)> + 'a {
        let lines = self.timeline.now.memory().lines();
        lines.map(move |line| (line.number, self.debugger.lines_run.has(line)))
    }
}
