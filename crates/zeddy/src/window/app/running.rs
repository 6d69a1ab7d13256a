//! Gives the machine its share of each tick.

use std::time::Instant;

use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::{Activity, Progress};

use super::App;
use crate::window::pace::{self, Speed};
use crate::window::pane::Event;

/// Power-on is a blank screen, so it is skipped, unless it lasts so long that something is wrong.
const LONGEST_BOOT: u64 = 5 * CLOCK_HZ;

impl App {
    /// Returns whether the machine wants more time at once.
    pub(super) fn run_machine(&mut self) -> bool {
        let frame = pace::frame_length(self.host.session.machine().config().standard);
        let started = Instant::now();
        self.pace.start_tick(started, frame, self.host.speed);
        let mut has_hurried = false;
        let is_hurrying = loop {
            let is_hurrying = self.wants_full_speed();
            has_hurried |= is_hurrying;
            let budget = if is_hurrying {
                frame
            } else {
                self.pace.owed().min(frame)
            };
            let is_stopped = self.host.session.is_paused() && !is_hurrying;
            if budget == 0 || is_stopped || started.elapsed() >= pace::duration(frame) {
                break is_hurrying;
            }
            let spent = self.advance(budget);
            match is_hurrying {
                true => self.pace.write_off(),
                false => self.pace.spend(spent),
            }
        };
        let is_paced = !has_hurried && !self.host.session.is_paused();
        self.host.paced_at = self.host.speed.multiple().filter(|_| is_paced);
        self.show_notices();
        is_hurrying
    }

    fn show_notices(&mut self) {
        for notice in self.host.session.take_notices() {
            match notice.is_warning() {
                true => self.host.warn(notice),
                false => self.host.tell(notice),
            }
        }
    }

    fn wants_full_speed(&mut self) -> bool {
        let host = &mut self.host;
        if host.console.is_busy() || host.session.is_paused() {
            return host.console.is_busy();
        }
        let now = host.session.time_run();
        if host.session.activity() != Activity::Booting {
            self.boot_started = now;
        }
        let is_booting =
            host.session.activity() == Activity::Booting && now - self.boot_started < LONGEST_BOOT;
        let mut is_wanted =
            is_booting || host.speed == Speed::Unlimited || host.session.is_hurrying();
        for pane in self.chrome.side.panes() {
            is_wanted |= pane.wants_full_speed(host);
        }
        is_wanted
    }

    /// Returns the T-states that passed.
    fn advance(&mut self, budget: u64) -> u64 {
        let host = &mut self.host;
        let before = host.session.machine().clock();
        if host.console.is_busy() {
            let ending = match host.console.resume(&mut host.session, budget) {
                Ok(Progress::Running) => None,
                Ok(Progress::Done(output)) => Some(Ok(output)),
                Err(error) => Some(Err(error)),
            };
            host.events.extend(ending.map(Event::CommandEnded));
        } else {
            host.session.advance(budget);
        }
        host.session.machine().clock().saturating_sub(before)
    }
}
