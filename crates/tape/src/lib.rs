//! ZX81 tape files and recordings, and the pulses they stand for.
//!
//! [`open`] turns any file that a user has into a [`Tape`]: its programs, and its signal.
//! [`Format`] writes one. Times and positions are in T-states of the ZX81's 3.25 MHz clock.

mod audio;
mod decode;
mod error;
mod formats;
mod header;
mod open;
mod program;
mod signal;
mod source;
mod store;
mod tape;

pub use audio::Recording;
pub use decode::Decoder;
pub use error::{Error, OpenError, describe_io_error};
pub use formats::Format;
pub use open::{Options, open, read};
pub use program::Program;
pub use signal::{SECOND, Time};
pub use store::{
    file_stem, may_be_later_save, store_new, store_program, write_atomically, write_with_backup,
};
pub use tape::{Damage, Entry, Tape};
