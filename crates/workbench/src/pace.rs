//! The speeds on offer, and how a hurry is cut into ticks.

use std::fmt;
use std::time::Duration;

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
