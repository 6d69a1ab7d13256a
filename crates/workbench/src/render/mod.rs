//! Makes the window's pixels, doing as little as the change requires.
//!
//! egui's shapes are cut into pieces and sorted into tiles, with the television's picture behind them.
//! Only the tiles that differ are painted, and a moving picture costs no layout.

mod canvas;
mod cutting;
mod flat;
mod gui;
mod look;
mod piece;
mod pixels;
mod scaler;
mod scene;
#[cfg(test)]
mod tests;
mod textures;
mod tube;

pub(super) use canvas::Canvas;
pub use canvas::Screen;
pub(super) use gui::Gui;
pub(super) use look::Look;
pub use pixels::Area;
pub(super) use scaler::Scaler;
