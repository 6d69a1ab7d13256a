//! Keeps emulated time in step with the host's, and cuts a hurry into ticks.

use std::fmt;
use std::time::Duration;

use zeddy_machine::{CLOCK_HZ, Standard};

/// Time lost beyond this many ticks is forgotten, so that a stall is not followed by a race.
const LONGEST_CATCH_UP: u32 = 4;
/// The frames in the first tick of a hurry, and the most in any.
const FIRST_HURRIED_FRAMES: u32 = 8;
const MOST_HURRIED_FRAMES: u32 = 64;
/// A tick of a hurry should take about this long, so that keys are still read promptly.
const HURRIED_TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Speed {
    Percent(u16),
    Unlimited,
}

impl Speed {
    pub(crate) const TRUE: Self = Self::Percent(100);
    pub(crate) const ALL: [Self; 7] = [
        Self::Percent(25),
        Self::Percent(50),
        Self::TRUE,
        Self::Percent(200),
        Self::Percent(400),
        Self::Percent(1000),
        Self::Unlimited,
    ];

    pub(crate) fn multiple(self) -> Option<f64> {
        match self {
            Self::Percent(percent) => Some(f64::from(percent) / 100.0),
            Self::Unlimited => None,
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::TRUE => write!(f, "True speed"),
            Self::Percent(percent) => write!(f, "{}× speed", f32::from(percent) / 100.0),
            Self::Unlimited => write!(f, "Top speed"),
        }
    }
}

/// The T-states in a SLOW frame. With a tick that long, each frame is shown exactly once.
pub(crate) fn frame_length(standard: Standard) -> u64 {
    match standard {
        Standard::Hz60 => 54_234,
        _ => 64_170,
    }
}

pub(crate) fn duration(t_states: u64) -> Duration {
    Duration::from_secs_f64(t_states as f64 / CLOCK_HZ as f64)
}

#[derive(Default)]
pub(crate) struct Pace {
    pub(crate) next_tick: Duration,
    /// T-states that the machine has yet to run. An instruction's overshoot makes it negative.
    owed: i64,
}

impl Pace {
    /// Adds the emulated time of the ticks that have fallen due. What the machine was too slow
    /// for last time is dropped.
    pub(crate) fn start_tick(&mut self, now: Duration, frame: u64, speed: Speed) {
        let tick = duration(frame);
        let mut ticks = 0;
        while self.next_tick <= now && ticks < LONGEST_CATCH_UP {
            self.next_tick += tick;
            ticks += 1;
        }
        if self.next_tick <= now {
            (self.next_tick, ticks) = (now + tick, 1);
        }
        if let Speed::Percent(percent) = speed {
            let due = frame as i64 * i64::from(ticks) * i64::from(percent) / 100;
            self.owed = self.owed.min(0) + due;
        }
    }

    pub(crate) fn owed(&self) -> u64 {
        self.owed.try_into().unwrap_or(0)
    }

    pub(crate) fn spend(&mut self, t_states: u64) {
        self.owed = self.owed.saturating_sub_unsigned(t_states);
    }

    /// Clears what is owed, so that time run flat out is not held against later ticks.
    pub(crate) fn write_off(&mut self) {
        self.owed = 0;
    }
}

/// A stretch in which the machine runs flat out.
///
/// No clock can be read during a tick, so each runs a number of frames. The host ticks again at
/// once, which shows how long those took.
pub(crate) struct Hurry {
    pub(crate) frames: u32,
    /// How much longer the machine runs before anything is drawn.
    until_drawing: Duration,
    /// When the last tick began, unless it also drew and so says little of the machine's speed.
    last_tick: Option<Duration>,
}

impl Hurry {
    pub(crate) fn new(until_drawing: Duration) -> Self {
        Self {
            frames: FIRST_HURRIED_FRAMES,
            until_drawing,
            last_tick: None,
        }
    }

    /// Sizes this tick by the time that the last one took. Returns whether this one is to draw,
    /// after which the machine has `interval` to itself.
    pub(crate) fn start_tick(&mut self, now: Duration, interval: Duration) -> bool {
        if let Some(took) = self.last_tick.map(|last| now - last) {
            self.until_drawing = self.until_drawing.saturating_sub(took);
            if took > HURRIED_TICK {
                self.frames = self.frames.div_ceil(2);
            } else if took < HURRIED_TICK / 2 {
                self.frames = MOST_HURRIED_FRAMES.min(2 * self.frames);
            }
        }
        let is_to_draw = self.until_drawing.is_zero();
        if is_to_draw {
            (self.until_drawing, self.last_tick) = (interval, None);
        } else {
            self.last_tick = Some(now);
        }
        is_to_draw
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: u64 = 64_170;

    /// The T-states run by ticks that start after these gaps, each overshooting a little.
    fn run(gaps_ms: impl IntoIterator<Item = u64>, speed: Speed) -> u64 {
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
        assert!(run(minute(), Speed::TRUE).abs_diff(60 * CLOCK_HZ) <= FRAME);
        assert!(run(minute(), Speed::Percent(25)).abs_diff(15 * CLOCK_HZ) <= FRAME);
    }

    #[test]
    fn a_stall_is_not_made_up() {
        assert_eq!(run([0, 3_600_000, 20], Speed::TRUE) / FRAME, 3);
    }
}
