//! Finds the bursts in a clean signal, such as a TZX file's or the one that an emulated SAVE makes.

use super::bits::LONGEST_GAP;
use super::{Burst, Content, decode};
use crate::Program;
use crate::signal::{self, PULSE_HIGH};

/// Any longer at either level, and a burst is over.
const LONGEST_HALF_PULSE: u64 = 1400;
/// A lone pulse is no burst.
const SHORTEST_BURST: u64 = 3 * PULSE_HIGH as u64;

#[derive(Clone, Debug, Default)]
struct BurstFinder {
    now: u64,
    high: bool,
    last_edge: u64,
    burst_start: u64,
    bursts: Vec<Burst>,
}

impl BurstFinder {
    fn push(&mut self, high: bool, duration: u64) {
        if high != self.high && duration > 0 {
            if self.now - self.last_edge > LONGEST_HALF_PULSE {
                self.burst_start = self.now;
            }
            (self.high, self.last_edge) = (high, self.now);
        }
        self.now = self.now.saturating_add(duration);
        if self.now - self.last_edge > LONGEST_HALF_PULSE {
            let start = std::mem::replace(&mut self.burst_start, self.last_edge);
            if self.last_edge - start >= SHORTEST_BURST {
                let length = u32::try_from(self.last_edge - start).unwrap_or(u32::MAX);
                self.bursts.push(Burst {
                    start,
                    length,
                    strength: 1.0,
                    is_crackled: false,
                });
            }
        }
    }
}

/// The bursts in durations of low, high, low and so on.
pub(crate) fn bursts_in(durations: &[u32]) -> Vec<Burst> {
    let mut finder = BurstFinder::default();
    signal::levels(durations).for_each(|(high, duration)| finder.push(high, duration));
    finder.push(false, LONGEST_GAP);
    finder.bursts
}

/// Turns levels into programs, ignoring whatever is not a program, such as a picture's sync.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    finder: BurstFinder,
    programs: Vec<Program>,
}

impl Decoder {
    /// A decoder that has heard nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Hears a level for some T-states. The same level may come several times running.
    pub fn push(&mut self, high: bool, duration: u64) {
        self.finder.push(high, duration);
        if self
            .finder
            .bursts
            .last()
            .is_some_and(|last| self.finder.now - last.end() > 2 * LONGEST_GAP)
        {
            for find in decode(&std::mem::take(&mut self.finder.bursts)) {
                if let Content::Program { program, .. } = find.content {
                    self.programs.push(program);
                }
            }
        }
    }

    /// The programs completed since the last call. One is complete once a pause has followed it.
    pub fn take_programs(&mut self) -> Vec<Program> {
        std::mem::take(&mut self.programs)
    }
}
