//! Rectangles of pixels, and arithmetic on their colours.

use std::ops::Range;

/// A rectangle of pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Area {
    /// Counted from the left.
    pub columns: Range<usize>,
    /// Counted from the top.
    pub rows: Range<usize>,
}

impl Area {
    pub(crate) fn of(pixels: egui::Rect) -> Self {
        Self {
            columns: pixels.left() as usize..pixels.right() as usize,
            rows: pixels.top() as usize..pixels.bottom() as usize,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.columns.len() * self.rows.len()
    }
}

/// A weight of one, in the 256ths in which pixels are mixed.
pub(super) const WHOLE: u16 = 256;
const RED_AND_BLUE: u32 = 0x00FF_00FF;
const GREEN: u32 = 0x0000_FF00;

/// Mixes two pixels, taking `weight` 256ths of the second. Two of one colour give just that, so
/// plain paper stays plain.
pub(super) fn mix(first: u32, second: u32, weight: u16) -> u32 {
    let weight = u32::from(weight);
    let sum = |channels| (first & channels) * (256 - weight) + (second & channels) * weight;
    sum(RED_AND_BLUE) >> 8 & RED_AND_BLUE | sum(GREEN) >> 8 & GREEN
}

/// Scales a pixel's red, green and blue by `weight` 256ths.
pub(super) fn fade(pixel: u32, weight: u32) -> u32 {
    let scale = |channels| (((pixel & channels) * weight) >> 8) & channels;
    scale(RED_AND_BLUE) | scale(GREEN)
}
