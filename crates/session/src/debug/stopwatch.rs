//! Times a stretch of the past, by replaying it.

use std::fmt;

use zeddy_machine::{Cpu, Executed, Probe};

use super::{DisplayTracker, LONGEST_DISPLAY, LineCost};
use crate::{DebugError, DebugView};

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
        let all = program + display;
        write!(
            f,
            "{program} T-states in the program, {display} in the display, {all} in all"
        )
    }
}

impl DebugView<'_> {
    /// The time of the last breakpoint, step or pause before the present moment.
    pub fn previous_stop(self) -> Option<u64> {
        let stops = &self.timeline.history.stops;
        stops.within(..self.timeline.clock()).next_back()
    }

    /// The time since [`Self::previous_stop`]. It replays all of that.
    pub fn elapsed(self) -> Result<Elapsed, DebugError> {
        let start = self.previous_stop().ok_or(DebugError::NoEarlierStop)?;
        let history = &self.timeline.history;
        let earliest = history.start().filter(|&earliest| earliest <= start);
        let from = earliest.map(|it| start.saturating_sub(LONGEST_DISPLAY).max(it));
        let state = from.and_then(|clock| history.state_at(clock));
        let (mut state, mut stopwatch) =
            (state.ok_or(DebugError::NoHistory)?, Stopwatch::default());
        history.play_until(&mut state, start, Some(&mut stopwatch.display));
        history.play_until(&mut state, self.timeline.clock(), Some(&mut stopwatch));
        Ok(Elapsed {
            program: stopwatch.cost.t_states,
            display: stopwatch.cost.display_t_states,
        })
    }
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
