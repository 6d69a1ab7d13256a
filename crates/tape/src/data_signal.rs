//! Picks out data, in any format, from all that a ZX81 puts on its MIC socket.
//!
//! That is mostly the picture's sync, and may be music. Data is told from those by having only a
//! few kinds of pulse, which change often and follow no short pattern.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::signal::{Pulses, SECOND};

/// The T-states of a low and a high together: from 12 kHz, which no cassette holds, to nearly a frame.
const CYCLES: RangeInclusive<u64> = 270..=40_000;
/// Fewer cycles in a row are not judged.
const FEWEST_CYCLES: usize = 128;
/// About a quarter of an hour of saving. A longer signal is kept in several parts.
const MOST_CYCLES: usize = 2_000_000;
/// A longer pause ends what is being saved.
const LONGEST_PAUSE: u64 = 2 * SECOND;
const MOST_KINDS: usize = 6;
/// A note has more cycles than this, and a bit has fewer.
const LONGEST_BIT: usize = 16;
/// Data has at least this many different patterns of so many runs of like cycles.
const FEWEST_PATTERNS: usize = 48;
const PATTERN_RUNS: usize = 16;

/// The T-states of a low, and of the high after it.
type Cycle = [u32; 2];

/// Collects the stretches of a signal that are data.
#[derive(Clone, Debug, Default)]
pub(crate) struct DataFinder {
    /// When the level last fell, and when it rose after that.
    fell: Option<u64>,
    rose: Option<u64>,
    /// The cycles that have followed on without a break, and when they began.
    cycles: Vec<Cycle>,
    start: u64,
    /// The high just before them.
    first_high: u64,
    /// The data so far, and when it ended.
    data: Pulses,
    end: u64,
}

impl DataFinder {
    /// Hears the level change at a time, in T-states.
    #[inline]
    pub(crate) fn set_level(&mut self, high: bool, time: u64) {
        if high {
            self.rose = self.rose.or(Some(time));
            return;
        }
        let Some(rose) = self.rose.take() else {
            self.fell = self.fell.or(Some(time));
            return;
        };
        match self.fell.replace(time) {
            Some(fell)
                if CYCLES.contains(&time.saturating_sub(fell))
                    && self.cycles.len() < MOST_CYCLES =>
            {
                if self.cycles.is_empty() {
                    self.start = fell;
                }
                self.cycles.push(
                    [rose.saturating_sub(fell), time.saturating_sub(rose)].map(|it| it as u32),
                );
            }
            fell => self.end_stretch(fell.map(|fell| rose.saturating_sub(fell)), Some(rose..time)),
        }
    }

    /// The data that has been saved, once a pause has followed it or the caller knows that it is over.
    pub(crate) fn take(&mut self, now: u64, is_over: bool) -> Option<Pulses> {
        let has_stopped = self
            .fell
            .is_some_and(|fell| now.saturating_sub(fell) > *CYCLES.end());
        if !self.cycles.is_empty() && (has_stopped || is_over) {
            let edges = self.fell.zip(self.rose);
            self.end_stretch(edges.map(|(fell, rose)| rose.saturating_sub(fell)), None);
        }
        let is_due = is_over
            || self.data.durations().len() >= 2 * MOST_CYCLES
            || now.saturating_sub(self.end) > LONGEST_PAUSE && self.cycles.len() < FEWEST_CYCLES;
        if self.data.length() == 0 || !is_due {
            return None;
        }
        let mut data = std::mem::take(&mut self.data);
        data.push(false, SECOND);
        Some(data)
    }

    /// Judges the cycles so far. A pseudo hi-res picture comes here on every line.
    #[inline]
    fn end_stretch(&mut self, last_low: Option<u64>, next_high: Option<std::ops::Range<u64>>) {
        if self.cycles.len() >= FEWEST_CYCLES && is_data(&self.cycles, Evenness::OF_MACHINE) {
            self.keep_cycles(last_low);
        }
        self.cycles.clear();
        let high = next_high.map(|high| high.end.saturating_sub(high.start));
        self.first_high = high.map_or(0, |high| high.min(*CYCLES.end()));
    }

    /// The low that comes after the cycles may be the last of their bits.
    #[cold]
    fn keep_cycles(&mut self, last_low: Option<u64>) {
        let pause = match self.data.length() {
            0 => SECOND,
            _ => self.start.saturating_sub(self.end),
        };
        self.data.push(false, pause);
        let before = self.data.length();
        // A first pulse has all the silence for its low, and so is no cycle.
        self.data.push(true, self.first_high);
        for &[low, high] in &self.cycles {
            self.data.push(false, low.into());
            self.data.push(true, high.into());
        }
        self.end = self.start + (self.data.length() - before - self.first_high);
        if let Some(low) = last_low.filter(|low| low < CYCLES.end()) {
            self.data.push(false, low);
            self.data
                .push(true, self.cycles[self.cycles.len() - 1][1].into());
        }
    }
}

/// How alike the cycles of one kind are.
#[derive(Clone, Copy)]
struct Evenness {
    /// The T-states by which their edges wander.
    wander: u32,
    /// The percentage of all cycles that are of the few usual kinds.
    usual: usize,
}

impl Evenness {
    const OF_MACHINE: Self = Self {
        wander: 24,
        usual: 98,
    };
    /// An edge in a recording is on a sample, and 22 kHz has one in 150 T-states.
    const OF_RECORDING: Self = Self {
        wander: 160,
        usual: 90,
    };
}

/// Whether any stretch of a recorded signal, as durations of low, high, low and so on, is data.
pub(crate) fn holds_data(pulses: &[u32]) -> bool {
    const STRETCH: usize = 8 * FEWEST_CYCLES;
    let mut stretches = pulses.as_chunks().0.chunks(STRETCH);
    stretches.any(|cycles| cycles.len() >= FEWEST_CYCLES && is_data(cycles, Evenness::OF_RECORDING))
}

fn is_data(cycles: &[Cycle], evenness: Evenness) -> bool {
    /// The kinds that are looked for before giving up on the rest.
    const MOST_SOUGHT: usize = 64;
    let is_like = |a: &Cycle, b: &Cycle| {
        a.iter()
            .zip(b)
            .all(|(&a, &b)| a.abs_diff(b) <= a.max(b) / 8 + evenness.wander)
    };
    let mut kinds: Vec<(Cycle, usize)> = Vec::new();
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for cycle in cycles {
        let kind = kinds.iter().position(|(kind, _)| is_like(kind, cycle));
        let kind = kind.unwrap_or(kinds.len());
        if kind == MOST_SOUGHT {
            return false;
        } else if kind == kinds.len() {
            kinds.push((*cycle, 0));
        }
        kinds[kind].1 += 1;
        match runs.last_mut() {
            Some((last, length)) if *last == kind => *length += 1,
            _ => runs.push((kind, 1)),
        }
    }
    kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let usual: usize = kinds.iter().take(MOST_KINDS).map(|&(_, count)| count).sum();
    let short_runs = runs.iter().filter(|run| run.1 <= LONGEST_BIT).count();
    let mut patterns = HashSet::new();
    let is_varied = runs
        .windows(PATTERN_RUNS)
        .any(|it| patterns.insert(it) && patterns.len() >= FEWEST_PATTERNS);
    100 * usual >= evenness.usual * cycles.len() && 4 * short_runs >= 3 * runs.len() && is_varied
}
