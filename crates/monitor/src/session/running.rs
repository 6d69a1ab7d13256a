//! Runs the machine for a budget of time, and sees to what happens on the way.

use zeddy_machine::{Probe, Stop};

use super::Session;
use crate::debug::Inspector;
use crate::hooks::Hook;
use crate::runaway::RESTART;
use crate::world::Events;
use crate::{Activity, Hit};

/// RUN takes up to this many frames to clear the screen and reach the first line.
const LONGEST_START_FRAMES: u32 = 250;

/// What to run until.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// Nothing but the end of the budget.
    BudgetSpent,
    /// The editor waits for a key and nothing is left to type.
    Ready,
    /// Every queued key has been pressed and let go.
    Typed,
    /// The program of a newly opened tape is in memory.
    Loaded,
    /// The television has shown this many frames since power-on.
    Frame(u64),
    /// The step that was begun is over, or BASIC waits for a key that nobody is going to press.
    Stepped,
}

/// Why running has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The time has been used up.
    BudgetSpent,
    /// What was asked for has come about.
    Reached,
    /// The session is paused, so nothing ran.
    Paused,
    /// A breakpoint has paused the session.
    Breakpoint(Hit),
}

impl Session {
    /// Runs for some T-states, unless paused. A breakpoint or the end of a step pauses.
    pub fn advance(&mut self, budget: u64) -> Reason {
        match self.is_paused {
            true => Reason::Paused,
            false => self.run_until(Until::BudgetSpent, budget),
        }
    }

    /// Runs until something is so, for at most some T-states, whether paused or not.
    pub fn run_until(&mut self, until: Until, budget: u64) -> Reason {
        if std::mem::take(&mut self.debugger.has_stale_traps) {
            self.set_traps();
        }
        let reason = self.run_stretches(until, self.world.clock().saturating_add(budget));
        self.flush_trace();
        reason
    }

    fn run_stretches(&mut self, until: Until, deadline: u64) -> Reason {
        loop {
            if self.has_reached(until) {
                return Reason::Reached;
            }
            if self.world.clock() >= deadline {
                return Reason::BudgetSpent;
            }
            if let Some(hit) = self.run_stretch(deadline) {
                self.pause();
                self.debugger.last_hit = Some(hit.clone());
                return Reason::Breakpoint(hit);
            }
            if self.debugger.goal.take_if(|goal| goal.is_met).is_some() {
                self.pause();
                if matches!(until, Until::BudgetSpent | Until::Stepped) {
                    return Reason::Reached;
                }
            }
        }
    }

    /// Makes [`Self::advance`] do nothing, and abandons any step.
    pub fn pause(&mut self) {
        self.is_paused = true;
        self.debugger.goal = None;
        self.debugger.note_stop(self.world.clock());
    }

    /// Lets [`Self::advance`] run again.
    pub fn resume(&mut self) {
        self.is_paused = false;
        self.debugger.last_hit = None;
    }

    /// Whether [`Self::advance`] does nothing.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether the machine is having text typed for it, or is on its way to a newly opened tape's
    /// first line. Neither is worth watching at its true speed, but a load from the signal is.
    pub fn is_hurrying(&self) -> bool {
        let is_typeable = self.activity().is_editor() || self.activity() == Activity::Unknown;
        let is_starting = self.is_starting && self.activity() != Activity::Loading;
        is_starting || is_typeable && self.world.assistant.typist.has_text()
    }

    /// Whether a newly opened tape has got as far as it is going to be taken.
    fn has_started(&self) -> bool {
        let assistant = &self.world.assistant;
        // Without hooks no line is seen to start, and machine code may take over before one does.
        let patience = if self.firmware().is_known() {
            LONGEST_START_FRAMES
        } else {
            0
        };
        let is_away = self.activity() == Activity::Running && assistant.status.frames >= patience;
        assistant.opening.is_none()
            && (self.world.is_at_program_line() || self.is_ready() || is_away)
    }

    /// The T-states that the session has run for. Unlike the machine's clock, it never goes back.
    pub fn time_run(&self) -> u64 {
        self.time_run
    }

    fn has_reached(&self, until: Until) -> bool {
        match until {
            Until::BudgetSpent => false,
            Until::Ready => self.is_ready(),
            Until::Typed => !self.is_typing(),
            Until::Loaded => self.world.assistant.opening.is_none(),
            Until::Frame(frame) => self.machine().frames() >= frame,
            Until::Stepped => self.debugger.goal.as_ref().is_none_or(|goal| {
                goal.is_in_basic() && self.is_ready() && self.world.clock() >= self.history.end()
            }),
        }
    }

    /// Runs until the machine next stops by itself.
    fn run_stretch(&mut self, deadline: u64) -> Option<Hit> {
        let start = self.world.clock();
        self.history.observe(&self.world);
        self.debugger.last_hit = None;
        let (events, probed_hit) = if self.debugger.needs_probe() {
            self.play_probed(deadline)
        } else {
            self.debugger.lose_track();
            (self.play(deadline), None)
        };
        self.time_run += self.world.clock() - start;
        // Files, notices and decisions belong to the first time through; a replay has its inputs.
        let is_new = self.history.reach(self.world.clock());
        self.collect_sounds(is_new);
        match is_new {
            true => self.react(events),
            false => self.world.notices.clear(),
        }
        self.debugger.judge(&self.world, events, probed_hit)
    }

    fn play(&mut self, deadline: u64) -> Events {
        self.history
            .play(&mut self.world, deadline, &self.traps, None)
    }

    fn play_probed(&mut self, deadline: u64) -> (Events, Option<Hit>) {
        self.find_track();
        self.trace_instruction();
        let deadline = self.debugger.prepare(&self.world, deadline);
        let mut inspector = Inspector::new(&mut self.debugger, &self.world);
        let probe: &mut dyn Probe = &mut inspector;
        let events = self
            .history
            .play(&mut self.world, deadline, &self.traps, Some(probe));
        (events, inspector.finish())
    }

    fn react(&mut self, events: Events) {
        if !self.world.notices.is_empty() {
            self.collect_notices();
        }
        let is_served = self.serve_zxpand(events);
        match events.hook {
            _ if is_served => {}
            Some(Hook::LoadStart) => self.serve_load(),
            Some(Hook::SaveStart) => self.serve_save(),
            Some(Hook::EditorWait) => {
                self.recorder.saves_since_prompt = 0;
                self.check_demands();
                self.explain_report();
                self.check_report();
                self.end_crash();
            }
            Some(Hook::UsrCall) => self.check_usr_call(),
            _ => {}
        }
        match events.stop {
            Stop::StrayEntry { from, to } => self.warn_of_stray_entry(Some(from), to),
            Stop::Trap(RESTART) => self.check_restart(),
            _ => {}
        }
        if self.world.assistant.status.frames == 0 {
            self.follow_editor();
        }
        self.is_starting = self.is_starting && !self.has_started();
        self.check_demands();
        if events.is_new_frame {
            self.check_patterns();
            self.check_picture();
            self.work_motor();
        }
    }

    fn collect_sounds(&mut self, is_new: bool) {
        let is_recorded = is_new && !self.firmware().is_known();
        let sounds = self.world.machine.take_sounds();
        if is_recorded {
            self.record_signal(&sounds);
        }
        if is_new {
            self.catch_own_saves(&sounds);
        }
        if let Some(kept) = &mut self.sounds {
            kept.extend(sounds);
        }
    }
}
