//! ZX81 tape files and recordings, and the pulses they stand for.
//!
//! [`open`] turns any file that a user has into a [`Tape`]: its programs, and its signal.
//! Times and positions are in T-states of the ZX81's 3.25 MHz clock.

mod decoder;
mod error;
mod open;
mod program;
mod signal;
mod store;
mod tape;

pub use decoder::Decoder;
pub use error::{Error, OpenError};
pub use open::{Options, open, read};
pub use program::Program;
pub use store::{file_stem, store_program, write_atomically};
pub use tape::{Entry, Tape};
