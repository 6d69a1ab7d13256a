//! Makes the window's pixels, doing as little as the change requires.
//!
//! egui draws into a layer of its own, with a hole where the television is. The picture is scaled
//! straight into that hole, so a moving picture costs no layout and no rasterising.

mod canvas;
mod gui;
mod tube;

use std::ops::Range;

pub(super) use canvas::Canvas;
pub(super) use gui::Gui;
pub(super) use tube::Tube;

/// A rectangle of pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Area {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
}

/// Mixes two pixels, taking `weight` 256ths of the second.
fn mix(first: u32, second: u32, weight: u32) -> u32 {
    fade(first, 256 - weight) + fade(second, weight)
}

/// Scales a pixel's red, green and blue by `weight` 256ths.
fn fade(pixel: u32, weight: u32) -> u32 {
    const RED_AND_BLUE: u32 = 0x00FF_00FF;
    const GREEN: u32 = 0x0000_FF00;
    let scale = |channels| (((pixel & channels) * weight) >> 8) & channels;
    scale(RED_AND_BLUE) | scale(GREEN)
}
