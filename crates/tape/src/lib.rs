//! ZX81 tape files and recordings, and the pulses they stand for.
//!
//! [`open`] turns any file that a user has into a [`Tape`]: its programs, and its signal.
//! [`Format`] writes one. Times and positions are in T-states of the ZX81's 3.25 MHz clock.

mod allowance;
mod archive;
mod audio;
mod catcher;
mod damage;
mod decode;
mod error;
mod formats;
mod header;
mod identify;
mod open;
mod program;
mod selection;
mod signal;
mod source;
mod tape;
mod warnings;

pub use archive::{Archive, Game};
pub use audio::Recording;
pub use catcher::Catcher;
pub use damage::{Damage, is_named_damaged};
pub use decode::Decoder;
pub use error::{Error, OpenError};
pub use formats::Format;
pub use formats::z81::Z81;
pub use open::{Options, open, open_all, read};
pub use program::{Computer, Program};
pub use selection::Selection;
pub use signal::{SECOND, Time};
pub use tape::{Entry, Tape};
