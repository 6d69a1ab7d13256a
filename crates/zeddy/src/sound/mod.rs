//! The sound card: what the window plays, and the devices that `zeddy tape` uses.
//!
//! Each tick, the window's thread writes down what the machine did as a [`score::Passage`].
//! The device's thread performs the passages with a [`player::Player`], at the pace of its own
//! clock. Synthesis happens there so that a late tick lengthens a note rather than breaks it.

mod buzz;
mod chip;
pub(crate) mod device;
mod mixer;
mod player;
mod playhead;
mod score;
mod speaker;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use speaker::{Controls, Speaker};
