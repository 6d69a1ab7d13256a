//! The debugger: what it has been asked to watch for, and the state of its watching.

mod address;
mod breakpoint_set;
mod breakpoints;
mod calls;
mod diagnosis;
mod display;
mod expression;
mod inspector;
mod listing;
mod memory;
mod profile;
mod registers;
mod steps;
mod stopwatch;
mod terms;
mod trace;
mod values;
mod writes;

use std::collections::BTreeSet;
use std::sync::Arc;

use zeddy_basic::sysvar;
use zeddy_machine::{Machine, Stop};

use crate::hit::Cause;
use crate::hooks::Hook;
use crate::world::{Events, World};
use crate::{CommandError, Hit, SourceLine, Symbols, basic};

pub(crate) use address::{parse_address, parse_range};
use breakpoint_set::Breakpoints;
pub use breakpoints::Breakpoint;
pub use calls::Frame;
pub(crate) use calls::frames;
pub use diagnosis::Diagnosis;
use display::BoundaryFinder;
pub(crate) use display::{DisplayTracker, LONGEST_DISPLAY};
pub use expression::Condition;
pub(crate) use expression::{evaluate, refutation};
pub(crate) use inspector::Inspector;
pub(crate) use listing::Listing;
pub use memory::{Pattern, Region, RegionKind, regions, search};
pub use profile::{LineCost, Profile};
pub(crate) use steps::Goal;
pub use steps::Step;
pub use stopwatch::Elapsed;
pub(crate) use stopwatch::elapsed;
pub(crate) use trace::Trace;
use values::Scope;
pub use writes::Write;
pub(crate) use writes::last_write;

/// Set in FLAGS while BASIC runs something, and clear while it only checks syntax.
const RUNNING_FLAG: u8 = 1 << 7;
/// The most times that are kept of marks, and of stops.
const MOST_MARKS: usize = 256;

/// Why the debugger cannot do something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// The machine has not been stopped before.
    #[error("there is no earlier stop to measure from; stop at a breakpoint, then step or run on")]
    NoEarlierStop,
}

#[derive(Clone, Default)]
pub(crate) struct Debugger {
    pub(crate) breakpoints: Breakpoints,
    /// Set when breakpoints have gone or moved, until the machine next runs.
    pub(crate) has_stale_traps: bool,
    pub(crate) last_hit: Option<Hit>,
    pub(crate) goal: Option<Goal>,
    pub(crate) steps_into_display: bool,
    pub(crate) is_profiling: bool,
    pub(crate) profile: Profile,
    pub(crate) symbols: Symbols,
    pub(crate) listing: Option<Arc<Listing>>,
    pub(crate) trace: Option<Trace>,
    /// Known only while every instruction is being watched.
    pub(crate) display: Option<DisplayTracker>,
    /// An access that has been caught, waiting for the end of the interrupt that came after it.
    delayed_hit: Option<Hit>,
    /// Times inside the display from which a step was taken. Steps stop at them as well, so that
    /// forwards and backwards always undo each other.
    marks: BTreeSet<u64>,
    /// The latest times at which the machine has been paused.
    stops: BTreeSet<u64>,
}

impl Debugger {
    pub(crate) fn needs_probe(&self) -> bool {
        self.is_profiling || self.breakpoints.watches_bus() || self.stops_at_each_instruction()
    }

    fn stops_at_each_instruction(&self) -> bool {
        self.trace.is_some() || self.goal.as_ref().is_some_and(|goal| !goal.is_in_basic())
    }

    pub(crate) fn lose_track(&mut self) {
        self.display = None;
        self.delayed_hit = None;
    }

    pub(crate) fn forget_after(&mut self, clock: u64) {
        self.marks.retain(|&mark| mark <= clock);
        self.stops.retain(|&stop| stop <= clock);
    }

    pub(crate) fn note_stop(&mut self, clock: u64) {
        self.stops.insert(clock);
        if self.stops.len() > MOST_MARKS {
            self.stops.pop_first();
        }
    }

    pub(crate) fn forget_stop(&mut self, clock: u64) {
        self.stops.remove(&clock);
    }

    pub(crate) fn stop_before(&self, clock: u64) -> Option<u64> {
        self.stops.range(..clock).next_back().copied()
    }

    pub(crate) fn source_of_line(&self, number: u16, machine: &Machine) -> Option<SourceLine<'_>> {
        let listing = self.listing.as_ref()?;
        listing.source_of(number, basic::memory(machine))
    }

    /// Traces the instruction that is about to run, if it is the program's.
    pub(crate) fn trace_instruction(&mut self, world: &World) -> Result<(), CommandError> {
        match (&mut self.trace, &self.display) {
            (Some(trace), Some(display)) if display.is_in_program(world.machine.cpu()) => {
                trace.note(&world.machine, &self.symbols)
            }
            _ => Ok(()),
        }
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
        let probed_hit = probed_hit.and_then(|hit| self.confirm(hit, world));
        let Stop::Trap(address) = events.stop else {
            return probed_hit;
        };
        let scope = Scope::new(&world.machine, Some(&self.symbols));
        let hit = probed_hit
            .or_else(|| self.breakpoints.at_address(address, scope))
            .or_else(|| self.breakpoints.at_line(line?, scope))?;
        let delayed_hit = self.delayed_hit.take();
        delayed_hit
            .and_then(|it| self.confirm(it, world))
            .or(Some(hit))
    }

    /// Whether an access is worth stopping for. Those that clear memory and load a newly opened
    /// program are not. Nor are the writes to ERR_NR by the editor's check of syntax, by NEW, and by
    /// programs that are short of room.
    fn confirm(&self, hit: Hit, world: &World) -> Option<Hit> {
        if world.assistant.opening.is_some() {
            return None;
        }
        let (Some(Breakpoint::Error), Cause::Access { pc, .. }) =
            (self.breakpoints.get(hit.id), &hit.cause)
        else {
            return Some(hit);
        };
        let machine = &world.machine;
        let is_running = !world.assistant.status.activity.is_editor()
            || !basic::is_zx80(machine) && machine.peek(sysvar::FLAGS) & RUNNING_FLAG != 0;
        (is_running && !machine.is_ram(*pc) && basic::is_present(machine)).then(|| {
            let report = basic::memory(machine).report();
            let source = self.source_of_line(report.line, machine);
            let cause = Cause::Error(Diagnosis::new(report, machine, source).to_string());
            Hit { cause, ..hit }
        })
    }
}
