//! Rectangles of pixels, and arithmetic on their colours.
//!
//! A colour is 0xAARRGGBB, with its red, green and blue already multiplied by its alpha.

use std::ops::Range;

use egui::{Color32, Rect};

/// A rectangle of pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Area {
    /// Counted from the left.
    pub columns: Range<usize>,
    /// Counted from the top.
    pub rows: Range<usize>,
}

impl Area {
    /// The pixels whose middles are in a rectangle.
    pub(crate) fn of(pixels: Rect) -> Self {
        Self {
            columns: nearest(pixels.left())..nearest(pixels.right()),
            rows: nearest(pixels.top())..nearest(pixels.bottom()),
        }
    }

    pub(super) fn within(&self, other: &Self) -> Self {
        let shared = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Self {
            columns: shared(&self.columns, &other.columns),
            rows: shared(&self.rows, &other.rows),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }
}

/// The edge between pixels that is nearest to a place, from 0 to far beyond any window.
pub(super) fn nearest(place: f32) -> usize {
    usize::from((place + 0.5) as u16)
}

/// A weight of one, in the 256ths in which pixels are mixed.
pub(super) const WHOLE: u16 = 256;
/// Two channels, with room above each to multiply it.
const ALTERNATE: u32 = 0x00FF_00FF;
const ALPHA_SHIFT: u32 = 24;

pub(super) fn pixel_of(colour: Color32) -> u32 {
    let [red, green, blue, alpha] = colour.to_array();
    // A channel above the alpha could overflow into the next.
    u32::from_be_bytes([alpha, red.min(alpha), green.min(alpha), blue.min(alpha)])
}

pub(super) fn is_opaque(colour: u32) -> bool {
    colour >> ALPHA_SHIFT == 0xFF
}

/// The sum of colours whose weights come to no more than one. If they are all one colour it is just
/// that, so plain paper stays plain.
pub(super) fn weighted<const N: usize>(parts: [(u32, u16); N]) -> u32 {
    let (mut low, mut high) = (0, 0);
    for (colour, weight) in parts {
        low += (colour & ALTERNATE) * u32::from(weight);
        high += (colour >> 8 & ALTERNATE) * u32::from(weight);
    }
    low >> 8 & ALTERNATE | high & !ALTERNATE
}

/// Mixes two pixels, taking `weight` 256ths of the second.
pub(super) fn mix(first: u32, second: u32, weight: u16) -> u32 {
    weighted([(first, WHOLE - weight), (second, weight)])
}

pub(super) fn fade(colour: u32, weight: u16) -> u32 {
    weighted([(colour, weight)])
}

/// What shows when a colour is put on a pixel.
pub(super) fn over(colour: u32, under: u32) -> u32 {
    colour + fade(under, WHOLE - (colour >> ALPHA_SHIFT) as u16)
}

/// The same as [`tinted`] for a pixel of white, and quicker.
pub(super) fn stencilled(white: u32, tint: u32) -> u32 {
    fade(tint, (white >> ALPHA_SHIFT) as u16 + 1)
}

/// A colour as it looks through glass of another.
pub(super) fn tinted(colour: u32, tint: u32) -> u32 {
    let channel =
        |shift: u32| ((((colour >> shift & 0xFF) + 1) * (tint >> shift & 0xFF)) >> 8) << shift;
    channel(ALPHA_SHIFT) | channel(16) | channel(8) | channel(0)
}
