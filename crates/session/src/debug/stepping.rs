//! Steps forwards, and goes back in time by replaying history from a keyframe.

use zeddy_machine::{Cpu, Executed, Probe};

use super::{DisplayTracker, Goal, LONGEST_DISPLAY};
use crate::history::History;
use crate::{DebugControls, DebugError, Step, Until};

impl DebugControls<'_> {
    /// Begins a step and resumes. [`Session::advance`](crate::Session::advance) pauses again when it is over.
    pub fn step(&mut self, step: Step) -> Result<(), DebugError> {
        if matches!(step, Step::Line | Step::LineOver) {
            self.0.debugger().require_known_firmware()?;
        }
        // The start of a line is never in the display, which takes a replay to find out.
        let is_at_boundary = self.0.now().is_at_program_line() || self.is_at_boundary();
        if !is_at_boundary {
            self.mark_if_in_display();
        }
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

    /// Goes back some instructions, or as many as history has, and pauses.
    pub fn back(&mut self, mut count: usize) -> Result<(), DebugError> {
        while count > 0 {
            let stops = self.earlier_stops()?;
            let first = stops.len().saturating_sub(count);
            count -= stops.len() - first;
            self.mark_if_in_display();
            self.seek(stops[first]);
            self.0.pause();
        }
        Ok(())
    }

    /// The times at which steps back would stop, as many as one replay finds and at least one, oldest first.
    fn earlier_stops(&mut self) -> Result<Vec<u64>, DebugError> {
        let (timeline, debugger) = (&self.0.timeline, &mut self.0.debugger);
        // One display's length brings the tracker into step, and a step may span another.
        let earlier = timeline.state_before(3 * LONGEST_DISPLAY);
        let (mut state, now) = (earlier.ok_or(DebugError::NoHistory)?, timeline.clock());
        let in_step = state.clock() + LONGEST_DISPLAY;
        let mut finder = BoundaryFinder {
            tracker: DisplayTracker::default(),
            counts_display: debugger.steps_into_display,
            end: now,
            last_instruction: state.clock(),
            boundaries: Vec::new(),
        };
        let history = &timeline.history;
        history.play_until(&mut state, now, Some(&mut finder));
        debugger.display = Some(finder.tracker);
        let mut stops = finder.boundaries;
        // A CPU that has been halted throughout has no boundary but its last idle cycle.
        let last = stops.pop().unwrap_or(finder.last_instruction);
        stops.retain(|&time| time >= in_step);
        stops.push(last);
        stops.extend(history.marks.within(stops[0]..now));
        stops.sort_unstable();
        stops.dedup();
        Ok(stops)
    }

    /// Goes back over some starts of BASIC lines, or as many as history has, and pauses.
    pub fn back_line(&mut self, count: usize) -> Result<(), DebugError> {
        self.0.debugger().require_known_firmware()?;
        let starts = line_starts(&self.0.timeline.history, self.0.timeline.clock(), count);
        if let Some(&start) = starts.last() {
            self.seek(start);
            self.0.pause();
        }
        (starts.len() == count)
            .then_some(())
            .ok_or(DebugError::NoEarlierLine)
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

/// The times at which the last few lines started, latest first. It replays from each keyframe in turn.
fn line_starts(history: &History, now: u64, count: usize) -> Vec<u64> {
    let (mut starts, mut end) = (Vec::new(), now);
    for keyframe in history.keyframes_until(now) {
        let (mut state, traps, mut found) = (keyframe.clone(), keyframe.traps(), Vec::new());
        while state.clock() < end {
            found.extend(state.is_at_program_line().then(|| state.clock()));
            history.play(&mut state, end, &traps, None);
        }
        starts.extend(found.into_iter().rev().take(count - starts.len()));
        if starts.len() == count {
            break;
        }
        end = keyframe.clock();
    }
    starts
}

/// Finds the times before `end` at which a step could have stopped.
struct BoundaryFinder {
    tracker: DisplayTracker,
    counts_display: bool,
    end: u64,
    last_instruction: u64,
    boundaries: Vec<u64>,
}

impl Probe for BoundaryFinder {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        self.tracker.executed(step, cpu);
        if step.end < self.end {
            self.last_instruction = step.end;
            if self.counts_display || self.tracker.is_in_program(cpu) {
                self.boundaries.push(step.end);
            }
        }
        false
    }

    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        self.tracker.write(address, old, new)
    }
}
