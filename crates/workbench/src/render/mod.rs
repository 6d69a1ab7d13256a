//! Makes the window's pixels, doing as little as the change requires.
//!
//! egui draws into a layer of its own, with a hole where the television is. The picture is scaled
//! straight into that hole, so a moving picture costs no layout and no rasterising.

mod canvas;
mod changed;
mod flat;
mod gui;
mod look;
mod pixels;
mod scaler;
mod tube;

pub(super) use canvas::Canvas;
pub use canvas::Screen;
pub(super) use gui::Gui;
pub(super) use look::Look;
pub use pixels::Area;
pub(super) use scaler::Scaler;
