//! Runs the machine for a budget of time, and sees to what happens on the way.

use super::Session;
use crate::debug::Watcher;
use crate::hooks::Hook;
use crate::state::Events;
use crate::timeline::Timeline;
use crate::zxpand::CardServer;
use crate::{Activity, HAS_DEBUGGER, Hit, Recorder};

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
    /// A line of the program is about to run, or a frame has been shown.
    LineOrFrame {
        /// The time that the line must be later than.
        after: u64,
        /// As for [`Until::Frame`].
        frame: u64,
    },
    /// The routine of a [call](crate::DebugControls::call) has returned, or has gone to the editor instead.
    Returned,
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
        if self.is_paused {
            return Reason::Paused;
        }
        self.run_until(Until::BudgetSpent, budget)
    }

    /// Runs until something is so, for at most some T-states, whether paused or not.
    pub fn run_until(&mut self, until: Until, budget: u64) -> Reason {
        if self.debugger.has_stale_traps {
            self.debugger.has_stale_traps = false;
            self.set_traps();
        }
        let reason = self.run_stretches(until, self.timeline.clock().saturating_add(budget));
        if HAS_DEBUGGER {
            self.debugger.flush_trace(&mut self.timeline);
            self.update_recording(Recorder::flush);
        }
        reason
    }

    /// Makes [`Self::advance`] do nothing, and abandons any step.
    pub fn pause(&mut self) {
        self.is_paused = true;
        self.debugger.goal = None;
        self.timeline.history.stops.add(self.timeline.now.clock());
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
        let activity = self.now().activity();
        let is_typeable = activity.is_editor() || activity == Activity::Unknown;
        let is_starting = self.is_starting && activity != Activity::Loading;
        is_starting || is_typeable && self.now().automation.typist.has_text()
    }

    /// The T-states that the session has run for. Unlike the machine's clock, it never goes back.
    pub fn time_run(&self) -> u64 {
        self.time_run
    }

    fn run_stretches(&mut self, until: Until, deadline: u64) -> Reason {
        loop {
            if self.has_reached(until) {
                return Reason::Reached;
            }
            if self.timeline.clock() >= deadline {
                return Reason::BudgetSpent;
            }
            if let Some(hit) = self.run_stretch(deadline) {
                self.pause();
                self.debugger.last_hit = Some(hit.clone());
                return Reason::Breakpoint(hit);
            }
            if self.debugger.goal.as_ref().is_some_and(|goal| goal.is_met) {
                self.pause();
                if matches!(until, Until::BudgetSpent | Until::Stepped) {
                    return Reason::Reached;
                }
            }
        }
    }

    fn has_reached(&self, until: Until) -> bool {
        let now = self.now();
        match until {
            Until::BudgetSpent => false,
            Until::Ready => now.is_ready(),
            Until::Typed => !now.is_typing(),
            Until::Loaded => now.automation.opening.is_none(),
            Until::Frame(frame) => now.machine.frames() >= frame,
            Until::LineOrFrame { after, frame } => {
                now.machine.frames() >= frame || now.clock() > after && now.is_at_program_line()
            }
            Until::Returned => self.has_returned() || now.activity() == Activity::Waiting,
            Until::Stepped => self.debugger.goal.as_ref().is_none_or(|goal| {
                goal.is_in_basic() && now.is_ready() && now.clock() >= self.timeline.history.end
            }),
        }
    }

    /// Runs until the machine next stops by itself.
    fn run_stretch(&mut self, deadline: u64) -> Option<Hit> {
        if HAS_DEBUGGER {
            self.end_call();
        }
        let start = self.timeline.clock();
        if HAS_DEBUGGER && self.setup.keeps_history {
            self.timeline.history.observe(&self.timeline.now);
        }
        self.debugger.last_hit = None;
        let (events, probed_hit) = if HAS_DEBUGGER && self.debugger.needs_probe() {
            self.play_probed(deadline)
        } else {
            self.debugger.lose_track();
            (self.timeline.play(deadline, None), None)
        };
        self.time_run += self.timeline.clock() - start;
        let sounds = self.timeline.now.machine.take_sounds();
        // A replay already has its inputs, and must not write its files or give its notices again.
        if self.timeline.history.reach(self.timeline.now.clock()) {
            self.deck().listen(&sounds);
            self.react(events);
        } else {
            self.timeline.now.notices.clear();
        }
        if let Some(kept) = &mut self.sounds {
            kept.extend(sounds);
        }
        if HAS_DEBUGGER && events.is_new_frame {
            self.record_frame();
        }
        HAS_DEBUGGER.then(|| self.debugger.judge(&self.timeline.now, events, probed_hit))?
    }

    fn play_probed(&mut self, deadline: u64) -> (Events, Option<Hit>) {
        self.debugger.find_track(&self.timeline);
        self.debugger.trace_instruction(&mut self.timeline);
        let deadline = self.debugger.prepare(&self.timeline, deadline);
        let mut watcher = Watcher::new(&mut self.debugger, &self.timeline.now);
        let Timeline {
            now,
            history,
            traps,
            ..
        } = &mut self.timeline;
        let events = history.play_by(now, deadline, |now, until| {
            now.run_by(until, |machine, until| watcher.run(machine, until, traps))
        });
        (events, watcher.finish())
    }

    /// Lets each part do what a stop calls for.
    fn react(&mut self, events: Events) {
        self.timeline.collect_notices();
        let is_served_by_card = CardServer::of(self).serve(events);
        match events.hook {
            _ if is_served_by_card => {}
            Some(Hook::LoadStart) => self.deck().serve_load(),
            Some(Hook::SaveStart) => self.deck().serve_save(),
            Some(Hook::EditorWait) => {
                self.deck.note_prompt();
                self.advisor.check_demands(&mut self.timeline);
                if HAS_DEBUGGER && let Some(notice) = self.debugger().notice_of_error() {
                    self.notify(notice);
                }
                self.advisor.check_report(&mut self.timeline);
            }
            Some(Hook::UsrCall) => self.advisor.check_usr_call(&mut self.timeline),
            _ => {}
        }
        self.advisor.check_stop(&mut self.timeline, events.stop);
        if HAS_DEBUGGER {
            self.advisor.check_poke(&mut self.timeline, events);
            if self.advisor.check_tripwires(&mut self.timeline, events) {
                self.set_traps();
            }
        }
        if self.now().automation.status.frames == 0 {
            self.keeping().follow_editor();
        }
        self.is_starting = self.is_starting && !self.has_started();
        self.advisor.check_demands(&mut self.timeline);
        if events.is_new_frame {
            self.advisor.check_frame(&mut self.timeline);
            self.deck().work_motor();
        }
    }

    /// Whether a newly opened tape has got as far as it is going to be taken.
    fn has_started(&self) -> bool {
        let now = self.now();
        // Without hooks no line is seen to start, and machine code may take over before one does.
        let patience = if now.firmware.is_known() {
            LONGEST_START_FRAMES
        } else {
            0
        };
        let is_away =
            now.activity() == Activity::Running && now.automation.status.frames >= patience;
        now.automation.opening.is_none() && (now.is_at_program_line() || now.is_ready() || is_away)
    }
}
