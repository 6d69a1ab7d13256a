//! Finds out whether a program has run away, and how.
//!
//! Nothing watches a program as it runs. When it does something that a crash could explain, the last
//! moments are replayed under a [`Tracer`], and a copy runs on a little to see what comes of them.

mod map;
mod tracer;

use zeddy_machine::CLOCK_HZ;

pub(crate) use self::map::{
    DEEPEST_STACK, DISPLAY_ROUTINES, ECHO, IN_SLOW, RESTART, holds_no_code,
};
use self::tracer::Tracer;
use crate::Runaway;
use crate::history::History;
use crate::state::{FittedHardware, SessionState};

/// A crash takes less time than this to get from its cause to anything that shows.
pub(crate) const LOOK_BACK: u64 = CLOCK_HZ;
const LOOK_AHEAD: u64 = CLOCK_HZ / 2;

/// A program that has run away.
pub(crate) struct Finding {
    pub(crate) runaway: Runaway,
    /// It began with a jump that the program meant, to code that is not there.
    pub(crate) was_meant: bool,
    /// What the machine had before that.
    pub(crate) fitted: FittedHardware,
}

/// What has become of the program within some time before now, if it has run away.
pub(crate) fn examine(history: &History, now: &SessionState, look_back: u64) -> Option<Finding> {
    let start = now.clock().saturating_sub(look_back).max(history.start()?);
    let mut state = history.state_at(start)?;
    let mut traps = state.traps();
    // Stopping here ends the trace before a restart has wiped the evidence.
    traps.insert(RESTART);
    let mut tracer = Tracer::new(&state, now.clock());
    let mut run_until = |end: u64, tracer: &mut Tracer, stops_when_clear: bool| {
        while state.clock() < end && !(stops_when_clear && tracer.is_decided()) {
            let events = history.play(&mut state, end, &traps, Some(tracer));
            tracer.look_at(&state, events.hook);
        }
    };
    run_until(now.clock(), &mut tracer, false);
    tracer.expect_no_more_departures();
    run_until(now.clock() + LOOK_AHEAD, &mut tracer, true);
    tracer.into_finding()
}
