//! The sound card: what the window plays, and the devices that `zeddy tape` uses.
//!
//! Each tick, the window's thread has the [`Speaker`] gather what the machine did into a chunk.
//! The device's thread plays the chunks at the pace of its own clock. Synthesis happens there, so
//! that a late tick lengthens a note rather than breaks it.

mod buzz;
mod chip;
mod chunk;
mod controls;
pub mod device;
mod mixer;
mod player;
mod playhead;
mod speaker;
mod steps;
#[cfg(test)]
mod tests;

pub use controls::Controls;
pub use speaker::Speaker;
