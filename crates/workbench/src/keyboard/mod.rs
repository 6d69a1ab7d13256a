//! Presses the ZX81's keys for the host's.

pub(crate) mod chords;
mod typing;

pub(super) use typing::Typing;
