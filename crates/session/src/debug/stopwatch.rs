//! Times a stretch of the past, by replaying it.

use std::fmt;

use zeddy_machine::{Cpu, Executed, Probe};

use super::{DisplayTracker, LONGEST_DISPLAY, LineCost};
use crate::history::History;

/// The time between two stops. It prints as one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elapsed {
    /// The T-states of the program's own instructions, which are the same in SLOW and in FAST.
    pub program: u64,
    /// Those that SLOW's display took, its interrupts and wait states included.
    pub display: u64,
}

impl fmt::Display for Elapsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { program, display } = self;
        write!(
            f,
            "{program} T-states in the program, {display} in the display, {} in all",
            program + display
        )
    }
}

/// `None` if history does not go back to the start.
pub(crate) fn elapsed(history: &History, start: u64, end: u64) -> Option<Elapsed> {
    let earliest = history.start().filter(|&earliest| earliest <= start)?;
    let mut state = history.state_at(start.saturating_sub(LONGEST_DISPLAY).max(earliest))?;
    let mut stopwatch = Stopwatch::default();
    history.play_until(&mut state, start, Some(&mut stopwatch.display));
    history.play_until(&mut state, end, Some(&mut stopwatch));
    Some(Elapsed {
        program: stopwatch.cost.t_states,
        display: stopwatch.cost.display_t_states,
    })
}

#[derive(Default)]
struct Stopwatch {
    display: DisplayTracker,
    waits: u64,
    cost: LineCost,
}

impl Probe for Stopwatch {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        let waits = std::mem::take(&mut self.waits);
        self.cost.charge(step, waits, self.display.is_in_display());
        self.display.executed(step, cpu)
    }

    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        self.display.write(address, old, new)
    }

    fn waited(&mut self, t_states: u64) {
        self.waits += t_states;
    }
}
