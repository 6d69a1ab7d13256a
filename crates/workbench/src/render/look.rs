//! The ways in which the picture can be drawn.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

/// A weight of one, in the 256ths in which pixels are mixed.
pub(super) const WHOLE: u16 = 256;

/// How wide the edge of the television's spot is, across and down, in the picture's pixels.
const BEAM_EDGE: [f32; 2] = [0.9, 0.5];
/// How much darker the gap between two lines is than their middles.
const GAP_DARKNESS: f32 = 0.34;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Look {
    #[default]
    Sharp,
    Television,
    Paper,
}

/// Where one window pixel comes from: source `index`, with `spill` 256ths of the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tap {
    pub(super) index: usize,
    pub(super) spill: u16,
    /// In 256ths.
    pub(super) brightness: u16,
}

impl Look {
    pub(crate) const ALL: [(Self, &str); 3] = [
        (Self::Sharp, "Sharp"),
        (Self::Television, "1981 television"),
        (Self::Paper, "Paper"),
    ];

    /// Whether a frame still glows during the next.
    pub(super) fn persists(self) -> bool {
        self == Self::Television
    }

    /// The colours that stand for black and for white.
    pub(super) fn tones(self) -> [u32; 2] {
        match self {
            Self::Sharp => [0, 0xFF_FFFF],
            Self::Television => [0x12_1417, 0xEC_F4FF],
            Self::Paper => [0x2B_2722, 0xF2_EBD9],
        }
    }

    /// The taps of `target` window pixels along an axis: 0 for across, 1 for down.
    pub(super) fn taps(self, axis: usize, source: usize, target: usize) -> Vec<Tap> {
        let tap = |position| match self {
            Self::Television => beam_tap(axis, position, source, target),
            _ => sharp_tap(position, source, target),
        };
        (0..target).map(tap).collect()
    }
}

/// At a whole multiple, pixels are repeated. Otherwise the window pixel on a seam mixes its two
/// neighbours by area, which keeps strokes even without blurring them.
fn sharp_tap(position: usize, source: usize, target: usize) -> Tap {
    // Measured in 1/target of a source pixel, a window pixel is `source` long.
    let start = position * source;
    let index = start / target;
    let overhang = (start + source).saturating_sub((index + 1) * target);
    let spill = (overhang * usize::from(WHOLE)).checked_div(source);
    Tap {
        index,
        spill: spill.unwrap_or(0) as u16,
        brightness: WHOLE,
    }
}

fn beam_tap(axis: usize, position: usize, source: usize, target: usize) -> Tap {
    let scale = target as f32 / source as f32;
    // From the middle of the first source pixel to the middle of this one.
    let place = (position as f32 + 0.5) / scale - 0.5;
    let within = place.clamp(0.0, source.saturating_sub(1) as f32);
    let edge = BEAM_EDGE[axis].max(1.0 / scale).min(1.0);
    let spill = ((within.fract() - 0.5) / edge + 0.5).clamp(0.0, 1.0);
    // A plain wave makes the least moiré at any scale. It needs two pixels a line to show at all,
    // and is shifted by half a pixel so that at two it falls on one of them.
    let darkness = GAP_DARKNESS * (scale - 1.0).clamp(0.0, 1.0) * axis as f32;
    let wave = 0.5 - 0.5 * (TAU * (place + 0.5 / scale)).cos();
    let in_256ths = |share: f32| (share * f32::from(WHOLE)).round() as u16;
    Tap {
        index: within as usize,
        spill: in_256ths(spill),
        brightness: in_256ths(1.0 - darkness * wave),
    }
}
