//! The volume and its switches.

use serde::{Deserialize, Serialize};

/// What the user can adjust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    /// Up to [`Controls::FULL_VOLUME`].
    pub volume: u8,
    /// Silence, whatever the volume.
    pub muted: bool,
    /// Whether the sync pulses of a normal picture are heard too.
    pub buzz: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            volume: 70,
            muted: false,
            buzz: false,
        }
    }
}

impl Controls {
    /// The top of the scale, which is in percent.
    pub const FULL_VOLUME: u8 = 100;

    /// Squared, so that equal moves of a slider sound about equal.
    pub(crate) fn gain(self) -> f64 {
        let share = f64::from(self.volume) / f64::from(Self::FULL_VOLUME);
        if self.muted {
            0.0
        } else {
            share.min(1.0).powi(2)
        }
    }
}
