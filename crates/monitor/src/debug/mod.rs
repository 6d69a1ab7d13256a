//! The debugger: what it has been asked to watch for, and the state of its watching.

mod address;
mod breakpoints;
mod display;
mod expression;
mod inspector;
mod memory;
mod profile;
mod steps;
mod symbols;
mod writes;

use std::collections::BTreeSet;

use zeddy_machine::Stop;

use crate::hooks::Hook;
use crate::world::{Events, World};
use crate::{Hit, basic};

pub(crate) use address::{parse_address, parse_range};
pub use breakpoints::Breakpoint;
use breakpoints::Breakpoints;
use display::BoundaryFinder;
pub(crate) use display::{DisplayTracker, LONGEST_DISPLAY};
pub use expression::Condition;
pub(crate) use expression::evaluate;
pub(crate) use inspector::Inspector;
pub use memory::{Pattern, Region, RegionKind, regions, search};
pub use profile::{LineCost, Profile};
pub(crate) use steps::Goal;
pub use steps::Step;
pub use symbols::{SymbolError, Symbols};
pub use writes::Write;
pub(crate) use writes::last_write;

const MOST_MARKS: usize = 256;

/// Why the debugger cannot do something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DebugError {
    /// It needs to know where BASIC's lines start. This is the firmware's name.
    #[error("BASIC's lines cannot be followed on this ROM ({0})")]
    UnknownFirmware(String),
    /// The machine is at the start of its timeline.
    #[error("history goes back no further")]
    NoHistory,
    /// No line has started since the start of the timeline.
    #[error("there is no earlier BASIC line in the history")]
    NoEarlierLine,
}

#[derive(Clone, Default)]
pub(crate) struct Debugger {
    pub(crate) breakpoints: Breakpoints,
    pub(crate) last_hit: Option<Hit>,
    pub(crate) goal: Option<Goal>,
    pub(crate) steps_into_display: bool,
    pub(crate) is_profiling: bool,
    pub(crate) profile: Profile,
    pub(crate) symbols: Symbols,
    /// Known only while every instruction is being watched.
    pub(crate) display: Option<DisplayTracker>,
    /// An access that has been caught, waiting for the end of the interrupt that came after it.
    delayed_hit: Option<Hit>,
    /// Times inside the display from which a step was taken. Steps stop at them as well, so that
    /// forwards and backwards always undo each other.
    marks: BTreeSet<u64>,
}

impl Debugger {
    pub(crate) fn needs_probe(&self) -> bool {
        self.is_profiling
            || self.breakpoints.watches_bus()
            || self.goal.as_ref().is_some_and(|goal| !goal.is_in_basic())
    }

    pub(crate) fn lose_track(&mut self) {
        self.display = None;
        self.delayed_hit = None;
    }

    pub(crate) fn forget_after(&mut self, clock: u64) {
        self.marks.retain(|&mark| mark <= clock);
    }

    /// Whether a step can end here.
    pub(crate) fn is_at_boundary(&self, world: &World) -> bool {
        let is_in_program = |display: &DisplayTracker| display.is_in_program(world.machine.cpu());
        self.steps_into_display || self.display.as_ref().is_some_and(is_in_program)
    }

    pub(crate) fn mark(&mut self, world: &World) {
        if !self.is_at_boundary(world) {
            self.marks.insert(world.clock());
            if self.marks.len() > MOST_MARKS {
                self.marks.pop_first();
            }
        }
    }

    pub(crate) fn boundary_finder(&self, start: u64, end: u64) -> BoundaryFinder {
        BoundaryFinder::new(start, end, self.steps_into_display)
    }

    /// Where a step back from the end of a search goes to.
    pub(crate) fn previous_stop(&self, finder: &BoundaryFinder) -> u64 {
        let (boundary, end) = finder.last_boundary_and_end();
        self.marks
            .range(boundary..end)
            .next_back()
            .copied()
            .unwrap_or(boundary)
    }

    /// Readies a step for a stretch of running, and gives the time by which that must stop.
    pub(crate) fn prepare(&mut self, world: &World, deadline: u64) -> u64 {
        let is_at_boundary = self.is_at_boundary(world);
        let next_mark = self.marks.range(world.clock() + 1..).next().copied();
        let limit = self
            .goal
            .as_mut()
            .and_then(|goal| goal.prepare(world, is_at_boundary, next_mark));
        limit.map_or(deadline, |limit| limit.min(deadline))
    }

    /// Takes stock after a stretch of running, and gives the breakpoint that ends it.
    pub(crate) fn judge(
        &mut self,
        world: &World,
        events: Events,
        probed_hit: Option<Hit>,
    ) -> Option<Hit> {
        let line =
            basic::current_line(&world.machine).filter(|_| events.hook == Some(Hook::LineStart));
        if let Some(line) = line.filter(|_| self.is_profiling) {
            self.profile.line(line).count += 1;
        }
        let is_at_boundary = self.is_at_boundary(world);
        if let Some(goal) = &mut self.goal {
            goal.judge(world, events, is_at_boundary);
        }
        let Stop::Trap(address) = events.stop else {
            return probed_hit;
        };
        let hit = probed_hit
            .or_else(|| self.breakpoints.at_address(address))
            .or_else(|| self.breakpoints.at_line(line?, &world.machine))?;
        Some(self.delayed_hit.take().unwrap_or(hit))
    }
}
