//! Turns what a machine does into samples.
//!
//! After each stretch of running, a [`Listener`] gathers the session's sound events into a
//! [`Chunk`]. The caller then chooses who makes samples of it, and at what rate:
//!
//! - A [`Synthesiser`] gives exactly the samples that the chunk lasts. It suits a file, or a host
//!   that paces the machine by its sound.
//! - A [`Player`] fills blocks for a device that has a clock of its own. If a chunk is late it
//!   holds the notes that were sounding, so a late tick lengthens a note and does not break it.
//! - A [`device::Speaker`] runs a player on the computer's sound card. Only the `device` feature
//!   has threads or a clock.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

mod buzz;
mod chip;
mod controls;
#[allow(
    clippy::disallowed_methods,
    reason = "a sound card has a thread and a clock"
)]
pub mod device;
mod listener;
mod mixer;
mod player;
mod playhead;
mod steps;
mod synthesiser;

pub use controls::Controls;
pub use listener::{Chunk, Listener};
pub use player::Player;
pub use synthesiser::Synthesiser;
