//! Gives the machine its share of each tick.

use std::time::{Duration, Instant};

use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::{Activity, DebugNotice, Notice, Progress};

use super::App;
use crate::event::Event;
use crate::pace::{self, Speed};
use crate::services::advice;
use crate::services::remote::{self, RemoteControl};

/// Power-on is a blank screen, so it is skipped, unless it lasts so long that something is wrong.
const LONGEST_BOOT: u64 = 5 * CLOCK_HZ;
/// A hurry runs this long before anything is drawn. Most are over sooner, and drawing them on the
/// way would take as long again.
const UNDRAWN_HURRY: Duration = Duration::from_millis(150);

impl App {
    /// Returns whether the machine wants more time at once.
    pub(super) fn run_machine(&mut self) -> bool {
        let frame = pace::frame_length(self.shared.session.machine().config().standard);
        let started = Instant::now();
        self.pace.start_tick(started, frame, self.shared.speed);
        let mut has_hurried = false;
        let is_hurrying = loop {
            let is_hurrying = self.wants_full_speed();
            if self.is_machine_held() {
                self.pace.write_off();
                break false;
            }
            has_hurried |= is_hurrying;
            let budget = if is_hurrying {
                frame
            } else {
                self.pace.owed().min(frame)
            };
            let is_stopped = self.shared.session.is_paused() && !is_hurrying;
            let longest = match is_hurrying && self.shared.paced_at.is_some() {
                true => UNDRAWN_HURRY,
                false => pace::duration(frame),
            };
            if budget == 0 || is_stopped || started.elapsed() >= longest {
                break is_hurrying;
            }
            let was_busy = self.shared.console.is_busy();
            let spent = self.advance(budget);
            match is_hurrying {
                true => self.pace.write_off(),
                false => self.pace.spend(spent),
            }
            // The next command must find the machine where this one has left it.
            if was_busy && !self.shared.console.is_busy() {
                break true;
            }
        };
        let is_paced = !has_hurried && !self.is_machine_held() && !self.shared.session.is_paused();
        self.shared.paced_at = self.shared.speed.multiple().filter(|_| is_paced);
        self.show_notices();
        is_hurrying
    }

    fn show_notices(&mut self) {
        for notice in self.shared.session.take_notices() {
            let copy = remote::Command::Pass(notice.clone());
            self.shared.actions.ask::<RemoteControl>(copy);
            if let Notice::Saved { path, .. } | Notice::AlreadySaved { path, .. } = &notice {
                self.shared.preferences.add_recent(path);
            }
            if notice.asks_for_sinclair_rom() {
                advice::offer_rom(&notice, &mut self.shared.actions);
            } else if let Notice::CardRefused {
                name,
                folder,
                cause,
                needs_whole_card: true,
                ..
            } = &notice
            {
                advice::offer_whole_card(name, folder, cause, &mut self.shared.actions);
            } else if self.is_report_without_source(&notice) {
                self.shared.actions.tell(notice);
            } else {
                self.shared.actions.pass_on(notice);
            }
        }
    }

    /// Many tapes end in an error on purpose, so only the author of a listing needs a banner.
    fn is_report_without_source(&self, notice: &Notice) -> bool {
        matches!(notice, Notice::Debugger(DebugNotice::Error(_)))
            && (self.shared.session.diagnosis()).is_none_or(|it| it.source.is_none())
    }

    fn is_machine_held(&self) -> bool {
        !self.shared.console.is_busy() && self.services.iter().any(|it| it.holds_machine())
    }

    fn wants_full_speed(&mut self) -> bool {
        let shared = &mut self.shared;
        if shared.console.is_busy() || shared.session.is_paused() {
            return shared.console.is_busy();
        }
        let now = shared.session.time_run();
        if shared.session.activity() != Activity::Booting {
            self.boot_started = now;
        }
        let is_booting = shared.session.activity() == Activity::Booting
            && now - self.boot_started < LONGEST_BOOT;
        let mut is_wanted =
            is_booting || shared.speed == Speed::Unlimited || shared.session.is_hurrying();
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
            let ending = match shared.console.resume(&mut shared.session, budget) {
                Ok(Progress::Running) => None,
                Ok(Progress::Done(output)) => Some(Ok(output)),
                Err(error) => Some(Err(error)),
            };
            if let Some(outcome) = ending {
                shared.actions.announce(Event::CommandEnded(outcome));
            }
        } else {
            shared.session.advance(budget);
        }
        shared.session.machine().clock().saturating_sub(before)
    }
}
