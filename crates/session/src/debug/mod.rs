//! The debugger: what it has been asked to watch for, and the state of its watching.

mod address;
mod assigning;
mod breakpoint_set;
mod breakpoints;
mod calling;
mod calls;
mod controls;
mod coverage;
mod diagnosis;
mod display;
mod expression;
mod listing;
mod memory;
mod places;
mod profile;
mod registers;
mod rules;
mod stepping;
mod steps;
mod stopwatch;
mod symbol_files;
mod terms;
mod trace;
mod values;
mod variables;
mod view;
mod watched;
mod watcher;
mod writes;

use std::sync::Arc;

use zeddy_basic::sysvar;
use zeddy_machine::{Machine, Stop, Traps};

use crate::hit::Cause;
use crate::hooks::Hook;
use crate::recording::Recording;
use crate::state::{Events, SessionState};
use crate::timeline::Timeline;
use crate::{Hit, SourceLine, Symbols, basic};

pub use assigning::AssignError;
use breakpoint_set::Breakpoints;
pub use breakpoints::Breakpoint;
use calling::Interrupted;
pub use calls::Frame;
pub use controls::DebugControls;
use coverage::LinesRun;
pub use diagnosis::Diagnosis;
pub(crate) use display::{DisplayTracker, LONGEST_DISPLAY};
pub use expression::Condition;
pub(crate) use listing::Listing;
pub use memory::{Pattern, Region, RegionKind, regions, search};
pub use profile::{LineCost, Profile};
use rules::Outcome;
pub use rules::Rule;
pub(crate) use steps::Goal;
pub use steps::Step;
pub use stopwatch::Elapsed;
pub(crate) use symbol_files::read_for_launch;
use trace::Trace;
use values::Scope;
use variables::LastValues;
pub use variables::{VariableChange, VariableName};
pub use view::DebugView;
pub(crate) use watcher::Watcher;
pub use writes::Write;

/// Set in FLAGS while BASIC runs something, and clear while it only checks syntax.
const RUNNING_FLAG: u8 = 1 << 7;

/// Messages that nobody collects stop piling up at this number.
const MOST_LOGGED: usize = 10_000;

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
    pub(crate) lines_run: LinesRun,
    pub(crate) call: Option<Interrupted>,
    pub(crate) recording: Option<Recording>,
    last_values: LastValues,
    /// What breakpoints have had to say in place of stopping.
    log: Vec<String>,
    /// Known only while every instruction is being watched.
    pub(crate) display: Option<DisplayTracker>,
    /// An access that has been caught, waiting for the end of the interrupt that came after it.
    delayed_hit: Option<Hit>,
}

impl Debugger {
    pub(crate) fn needs_probe(&self) -> bool {
        self.is_profiling || self.breakpoints.watches_bus() || self.stops_at_each_instruction()
    }

    fn stops_at_each_instruction(&self) -> bool {
        self.trace.is_some() || self.goal.as_ref().is_some_and(|goal| !goal.is_in_basic())
    }

    pub(crate) fn set_traps(&self, traps: &mut Traps) {
        self.breakpoints.set_traps(traps);
        self.call
            .iter()
            .for_each(|call| traps.insert(call.return_address()));
    }

    pub(crate) fn lose_track(&mut self) {
        self.display = None;
        self.delayed_hit = None;
    }

    fn source_of_line(&self, number: u16, machine: &Machine) -> Option<SourceLine<'_>> {
        self.listing
            .as_ref()?
            .source_of(number, basic::memory(machine))
    }

    /// Works out whether the machine is in the display's code, if nothing has been following it.
    pub(crate) fn find_track(&mut self, timeline: &Timeline) {
        if self.display.is_none() {
            self.display = Some(self.track(timeline));
        }
    }

    fn track(&self, timeline: &Timeline) -> DisplayTracker {
        self.display.clone().unwrap_or_else(|| {
            let mut tracker = DisplayTracker::default();
            if let Some(mut state) = timeline.state_before(LONGEST_DISPLAY) {
                let history = &timeline.history;
                history.play_until(&mut state, timeline.clock(), Some(&mut tracker));
            }
            tracker
        })
    }

    /// Readies a step for a stretch of running, and gives the time by which that must stop.
    pub(crate) fn prepare(&mut self, timeline: &Timeline, deadline: u64) -> u64 {
        let is_at_boundary = self.is_at_boundary(&timeline.now);
        let next_mark = timeline.history.marks.within(timeline.clock() + 1..).next();
        let goal = self.goal.as_mut();
        let limit = goal.and_then(|goal| goal.prepare(&timeline.now, is_at_boundary, next_mark));
        limit.map_or(deadline, |limit| limit.min(deadline))
    }

    /// Whether a step can end here.
    pub(crate) fn is_at_boundary(&self, state: &SessionState) -> bool {
        let is_in_program = |display: &DisplayTracker| display.is_in_program(state.machine.cpu());
        self.steps_into_display || self.display.as_ref().is_some_and(is_in_program)
    }

    /// Brings the profile and any step up to date after a stretch of running, and gives the
    /// breakpoint that ends it.
    pub(crate) fn judge(
        &mut self,
        state: &SessionState,
        events: Events,
        probed_hit: Option<Hit>,
    ) -> Option<Hit> {
        // What a call has interrupted has been judged once already.
        if self.call.as_ref().is_some_and(|call| call.is_back(state)) {
            return None;
        }
        let line = match events.hook {
            Some(Hook::LineStart) => state.current_line(),
            _ => None,
        };
        if let Some(line) = line {
            self.lines_run.note(line, state.memory());
        } else if events.hook == Some(Hook::EditorWait) && state.has_program() {
            self.lines_run.keep_those_in(state.memory());
        }
        if let Some(line) = line
            && self.is_profiling
        {
            self.profile.line(line).count += 1;
        }
        let is_at_boundary = self.is_at_boundary(state);
        if let Some(goal) = &mut self.goal {
            goal.judge(state, events, is_at_boundary);
        }
        let probed_hit = probed_hit.and_then(|hit| self.confirm(hit, state));
        let probed_hit = self.first_to_stop(probed_hit, state);
        let Stop::Trap(address) = events.stop else {
            return probed_hit;
        };
        let mut hits = self.changed_variables(state, events.hook);
        let scope = Scope::new(&state.machine, Some(&self.symbols));
        hits.extend(self.breakpoints.before(address, line, scope));
        let hit = probed_hit.or(self.first_to_stop(hits, state))?;
        let delayed_hit = self.delayed_hit.take();
        let delayed_hit = delayed_hit.and_then(|it| self.confirm(it, state));
        self.first_to_stop(delayed_hit, state).or(Some(hit))
    }

    /// Applies the rule of every breakpoint that has been hit, since each may count or log.
    fn first_to_stop(
        &mut self,
        hits: impl IntoIterator<Item = Hit>,
        state: &SessionState,
    ) -> Option<Hit> {
        let mut first = None;
        for hit in hits {
            let rule = self.breakpoints.rules.get_mut(&hit.id);
            match rule.map_or(Outcome::Stop, |rule| rule.apply(state, &self.symbols)) {
                Outcome::Stop => first = first.or(Some(hit)),
                Outcome::Log(message) if self.log.len() < MOST_LOGGED => self.log.push(message),
                Outcome::Log(_) if self.log.len() == MOST_LOGGED => {
                    self.log
                        .push("(more messages came too fast, and are left out)".to_owned());
                }
                Outcome::Log(_) | Outcome::Pass => {}
            }
        }
        first
    }

    /// Whether an access is worth stopping for. Those that clear memory and load a newly opened
    /// program are not. Nor are the writes to ERR_NR by the editor's check of syntax, by NEW, and by
    /// programs that are short of room.
    fn confirm(&self, hit: Hit, state: &SessionState) -> Option<Hit> {
        if state.automation.opening.is_some() {
            return None;
        }
        let (Some(Breakpoint::Error), Cause::Access { pc, .. }) =
            (self.breakpoints.get(hit.id), &hit.cause)
        else {
            return Some(hit);
        };
        let machine = &state.machine;
        let is_running = !state.activity().is_editor()
            || !machine.rom().is_4k() && machine.peek(sysvar::FLAGS) & RUNNING_FLAG != 0;
        (is_running && !machine.is_ram(*pc) && basic::is_present(machine)).then(|| {
            let report = basic::memory(machine).report();
            let source = self.source_of_line(report.line, machine);
            let cause = Cause::Error(Diagnosis::new(report, machine, source).to_string());
            Hit { cause, ..hit }
        })
    }
}
