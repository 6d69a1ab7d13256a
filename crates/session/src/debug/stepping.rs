//! Steps forwards, and goes back in time by replaying history from a keyframe.

use zeddy_machine::{Cpu, Executed, Probe};

use super::{DisplayTracker, Goal, LONGEST_DISPLAY};
use crate::history::History;
use crate::{DebugControls, DebugError, SessionState, Step, Until};

impl DebugControls<'_> {
    /// Begins a step and resumes. [`Session::advance`](crate::Session::advance) pauses again when it is over.
    pub fn step(&mut self, step: Step) -> Result<(), DebugError> {
        if matches!(step, Step::Line | Step::LineOver) {
            self.0.debugger().require_known_firmware()?;
        }
        let is_at_boundary = self.is_at_boundary();
        self.mark_if_in_display();
        self.0.debugger.goal = Some(Goal::new(step, self.0.now(), is_at_boundary));
        self.0.resume();
        Ok(())
    }

    /// Goes on from one step to the next as if the machine had not stopped between.
    pub fn step_on(&mut self, step: Step) -> Result<(), DebugError> {
        let now = self.0.timeline.clock();
        self.0.timeline.history.stops.remove(now);
        self.step(step)
    }

    /// Pauses, if a step is under way.
    pub fn abandon_step(&mut self) {
        if self.0.debugger.goal.is_some() {
            self.0.pause();
        }
    }

    /// Pauses at an instruction of the program's. If the display has the CPU, that is within a frame.
    pub fn pause_in_program(&mut self) {
        if !self.is_at_boundary() {
            self.0.debugger.goal = Some(Goal::new(Step::Instruction, self.0.now(), false));
            self.0.run_until(Until::Stepped, LONGEST_DISPLAY);
        }
        self.0.pause();
    }

    /// Chooses whether steps go through the interrupts that make the picture. At first they do not.
    pub fn set_steps_into_display(&mut self, is_on: bool) {
        self.0.debugger.steps_into_display = is_on;
    }

    /// Goes to a time on the [timeline](crate::DebugView::timeline), or to its nearer end.
    ///
    /// Running on from there replays the recorded keys and loads, until there is a new input.
    pub fn seek(&mut self, clock: u64) {
        let (start, end) = self.0.timeline.span().into_inner();
        if let Some(state) = self.0.timeline.history.state_at(clock.clamp(start, end)) {
            self.0.timeline.now = state;
            self.0.debugger.goal = None;
            self.0.debugger.last_hit = None;
            self.0.follow_new_state();
        }
    }

    /// Goes back some T-states, or as far as history does.
    pub fn rewind(&mut self, t_states: u64) {
        self.seek(self.0.timeline.clock().saturating_sub(t_states));
    }

    /// Makes the present the end of the timeline, with no key left down.
    pub fn discard_future(&mut self) {
        let now = self.0.timeline.clock();
        self.0.timeline.history.discard_after(now);
        self.0.keyboard().release_all();
    }

    /// Goes back one instruction, and pauses.
    pub fn back(&mut self) -> Result<(), DebugError> {
        let (timeline, debugger) = (&self.0.timeline, &mut self.0.debugger);
        // One display's length brings the tracker into step, and a step may span another.
        let earlier = timeline.state_before(3 * LONGEST_DISPLAY);
        let (mut state, now) = (earlier.ok_or(DebugError::NoHistory)?, timeline.clock());
        let mut finder = BoundaryFinder {
            tracker: DisplayTracker::default(),
            counts_display: debugger.steps_into_display,
            end: now,
            last_instruction: state.clock(),
            last_boundary: None,
        };
        let history = &timeline.history;
        history.play_until(&mut state, now, Some(&mut finder));
        // A CPU that has been halted throughout has no boundary but its last idle cycle.
        let boundary = finder.last_boundary.unwrap_or(finder.last_instruction);
        let mark = history.marks.within(boundary..now).next_back();
        debugger.display = Some(finder.tracker);
        self.mark_if_in_display();
        self.seek(mark.unwrap_or(boundary));
        self.0.pause();
        Ok(())
    }

    /// Goes back to the last start of a BASIC line, and pauses.
    pub fn back_line(&mut self) -> Result<(), DebugError> {
        self.0.debugger().require_known_firmware()?;
        let start = last_line_start(&self.0.timeline.history, self.0.timeline.clock());
        self.seek(start.ok_or(DebugError::NoEarlierLine)?);
        self.0.pause();
        Ok(())
    }

    /// Whether a step can end here.
    fn is_at_boundary(&mut self) -> bool {
        self.0.debugger.find_track(&self.0.timeline);
        self.0.debugger.is_at_boundary(self.0.now())
    }

    /// Lets a step in the other direction come back to this very time.
    fn mark_if_in_display(&mut self) {
        if !self.is_at_boundary() {
            let now = self.0.timeline.clock();
            self.0.timeline.history.marks.add(now);
        }
    }
}

/// Replays from each keyframe in turn, newest first, until one is followed by the start of a line.
fn last_line_start(history: &History, now: u64) -> Option<u64> {
    let is_line_start = |state: &SessionState| state.is_at_program_line() && state.clock() < now;
    let mut end = now;
    for keyframe in history.keyframes_until(now) {
        let (mut state, traps) = (keyframe.clone(), keyframe.traps());
        let mut found = is_line_start(&state).then(|| state.clock());
        while state.clock() < end {
            history.play(&mut state, end, &traps, None);
            if is_line_start(&state) {
                found = Some(state.clock());
            }
        }
        if found.is_some() {
            return found;
        }
        end = keyframe.clock();
    }
    None
}

/// Finds the last time before `end` at which a step could have stopped.
struct BoundaryFinder {
    tracker: DisplayTracker,
    counts_display: bool,
    end: u64,
    last_instruction: u64,
    last_boundary: Option<u64>,
}

impl Probe for BoundaryFinder {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        self.tracker.executed(step, cpu);
        if step.end < self.end {
            self.last_instruction = step.end;
            if self.counts_display || self.tracker.is_in_program(cpu) {
                self.last_boundary = Some(step.end);
            }
        }
        false
    }

    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        self.tracker.write(address, old, new)
    }
}
