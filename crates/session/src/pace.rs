//! Keeps emulated time in step with the host's.

use std::time::Duration;

use zeddy_machine::{CLOCK_HZ, Standard};

use crate::{Activity, Session};

/// Time lost beyond this many ticks is forgotten, so that a stall is not followed by a race.
const LONGEST_CATCH_UP: u32 = 4;
/// Power-on is a blank screen, so it is skipped, unless it lasts so long that something is wrong.
const LONGEST_BOOT: u64 = 5 * CLOCK_HZ;

/// Says how long a session is to run in each of the host's ticks.
#[derive(Default)]
pub struct Pace {
    next_tick: Duration,
    /// T-states that the machine has yet to run. An instruction's overshoot makes it negative.
    owed: i64,
    /// The session's time when the machine last began to boot.
    boot_started: u64,
}

impl Pace {
    /// The T-states in a SLOW frame. With a tick that long, each frame is shown exactly once.
    pub fn frame_length(session: &Session) -> u64 {
        match session.machine().config().standard {
            Standard::Hz60 => 54_234,
            Standard::Hz50 => 64_170,
        }
    }

    /// The time that some T-states take on a real machine.
    pub fn duration(t_states: u64) -> Duration {
        Duration::from_secs_f64(t_states as f64 / CLOCK_HZ as f64)
    }

    /// Adds the emulated time of the ticks that have fallen due, at a multiple of true speed. What
    /// the machine was too slow for last time is dropped.
    pub fn start_tick(&mut self, now: Duration, frame: u64, speed: f64) {
        let tick = Self::duration(frame);
        let mut ticks = 0;
        while self.next_tick <= now && ticks < LONGEST_CATCH_UP {
            self.next_tick += tick;
            ticks += 1;
        }
        if self.next_tick <= now {
            (self.next_tick, ticks) = (now + tick, 1);
        }
        let due = (frame * u64::from(ticks)) as f64 * speed;
        self.owed = self.owed.min(0) + due as i64;
    }

    /// When the next tick falls due.
    pub fn next_tick(&self) -> Duration {
        self.next_tick
    }

    /// The T-states that the machine has yet to run.
    pub fn owed(&self) -> u64 {
        self.owed.try_into().unwrap_or(0)
    }

    /// The machine has run for this long.
    pub fn spend(&mut self, t_states: u64) {
        self.owed = self.owed.saturating_sub_unsigned(t_states);
    }

    /// Clears what is owed, so that time run flat out is not held against later ticks.
    pub fn write_off(&mut self) {
        self.owed = 0;
    }

    /// Whether the machine is doing what is not worth watching: switching on, being typed into, or
    /// starting a tape. Ask before every frame.
    pub fn may_hurry(&mut self, session: &Session) -> bool {
        let is_booting = session.now().activity() == Activity::Booting;
        if !is_booting {
            self.boot_started = session.time_run();
        }
        is_booting && session.time_run() - self.boot_started < LONGEST_BOOT || session.is_hurrying()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: u64 = 64_170;

    /// The T-states run by ticks that start after these gaps, each overshooting a little.
    fn run(gaps_ms: impl IntoIterator<Item = u64>, speed: f64) -> u64 {
        let mut now = Duration::ZERO;
        let mut pace = Pace::default();
        let tick = |gap| {
            now += Duration::from_millis(gap);
            pace.start_tick(now, FRAME, speed);
            let spent = pace.owed().next_multiple_of(23);
            pace.spend(spent);
            spent
        };
        gaps_ms.into_iter().map(tick).sum()
    }

    #[test]
    fn uneven_ticks_keep_true_speed() {
        let minute = || [7, 33, 20, 55, 5].into_iter().cycle().take(2500);
        assert!(run(minute(), 1.0).abs_diff(60 * CLOCK_HZ) <= FRAME);
        assert!(run(minute(), 0.25).abs_diff(15 * CLOCK_HZ) <= FRAME);
    }

    #[test]
    fn a_stall_is_not_made_up() {
        assert_eq!(run([0, 3_600_000, 20], 1.0) / FRAME, 3);
    }
}
