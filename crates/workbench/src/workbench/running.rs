//! Gives the machine its share of each tick.

use std::time::Duration;

use zeddy_basic::text::printable;
use zeddy_monitor::Progress;
use zeddy_session::{DebugNotice, Notice, Pace};

use super::Workbench;
use crate::debugger::TerminalCommand;
use crate::host::Request;
use crate::pace::{Hurry, Speed};
use crate::services::advice;

/// A hurry runs this long before anything is drawn. Most are over sooner, and drawing them on the
/// way would take as long again.
const UNDRAWN_HURRY: Duration = Duration::from_millis(150);

impl Workbench {
    /// Returns whether this tick is to draw, which most ticks of a hurry do not.
    pub(super) fn run_machine(&mut self) -> bool {
        let frame = Pace::frame_length(&self.shared.session);
        let (now, frame_time) = (self.shared.now, Pace::duration(frame));
        let speed = self.shared.speed.multiple();
        self.pace.start_tick(now, frame, speed.unwrap_or(0.0));
        let was_paced = self.shared.paced_at.is_some();
        let new_hurry = Hurry::new(if was_paced { UNDRAWN_HURRY } else { frame_time });
        let mut hurry = self.hurry.take().unwrap_or(new_hurry);
        let is_hurry_drawn = hurry.start_tick(now, frame_time);

        let mut hurried_frames = 0;
        let is_hurrying = loop {
            let is_hurrying = self.wants_full_speed();
            if self.is_machine_held() {
                self.pace.write_off();
                break false;
            } else if is_hurrying {
                let was_busy = self.shared.console.is_busy();
                self.advance(frame);
                self.pace.write_off();
                hurried_frames += 1;
                // The next command must find the machine where this one has left it.
                let has_command_ended = was_busy && !self.shared.console.is_busy();
                if hurried_frames == hurry.frames || has_command_ended {
                    break true;
                }
            } else if self.pace.owed() == 0 || self.shared.session.is_paused() {
                break false;
            } else {
                let spent = self.advance(self.pace.owed().min(frame));
                self.pace.spend(spent.max(1));
            }
        };
        self.shared.paced_at =
            if hurried_frames > 0 || self.is_machine_held() || self.shared.session.is_paused() {
                None
            } else {
                self.shared.speed.multiple()
            };
        self.hurry = is_hurrying.then_some(hurry);
        self.show_notices();
        !is_hurrying || is_hurry_drawn
    }

    fn show_notices(&mut self) {
        for notice in self.shared.session.take_notices() {
            let text = self.shared.session.setup().explain(&notice);
            if let Some(remote) = &mut self.services.remote {
                remote.hear(&text);
            }
            if let Notice::Saved { path, .. } | Notice::AlreadySaved { path, .. } = &notice {
                self.shared.add_recent(path);
            }
            if matches!(notice, Notice::Debugger(DebugNotice::Error(_))) {
                // The status bar has it. Many tapes end in an error on purpose, so only the
                // author of a listing needs it in the log too.
                let diagnosis = self.shared.session.debugger().diagnosis();
                if diagnosis.is_some_and(|it| it.source.is_some()) {
                    self.shared.requests.push(Request::Warn(printable(&text)));
                }
            } else if !advice::offer_remedy(&notice, &mut self.shared.actions) {
                self.shared.pass_on(&notice);
            }
        }
    }

    fn is_machine_held(&self) -> bool {
        let is_held = self.cover().is_some() || self.services.iter().any(|it| it.holds_machine());
        is_held && !self.shared.console.is_busy()
    }

    fn wants_full_speed(&mut self) -> bool {
        let shared = &mut self.shared;
        if shared.console.is_busy() || shared.session.is_paused() {
            return shared.console.is_busy();
        }
        let mut is_wanted =
            self.pace.may_hurry(&shared.session) || shared.speed == Speed::Unlimited;
        for service in self.services.iter_mut() {
            is_wanted |= service.wants_full_speed(shared);
        }
        is_wanted
    }

    /// Returns the T-states that passed.
    fn advance(&mut self, budget: u64) -> u64 {
        let shared = &mut self.shared;
        let before = shared.session.machine().clock();
        if shared.console.is_busy() {
            let progress = shared.console.resume(&mut shared.session, budget);
            if !matches!(progress, Ok(Progress::Running)) {
                shared.actions.ask(TerminalCommand::Report(progress));
            }
        } else {
            shared.session.advance(budget);
        }
        shared.session.machine().clock().saturating_sub(before)
    }
}
