//! ZX81 tape files and recordings, and the pulses they stand for.
//!
//! [`open()`] turns any file that a user has into a [`Tape`]: its programs, and its signal.
//! [`Format`] writes one. Times and positions are in T-states of the ZX81's 3.25 MHz clock.
//!
//! The features `recordings`, `zip` and `pages` read sound files, zip archives and listings in web
//! pages, and `decoders` reads all else but plain images. All are on by default. With one off, such a
//! file is still recognised, and is refused by name. With `faults`, a recording's tape also says where
//! each fault is.
//!
//! A module uses only those before it in this order:
//!
//! 1. Plain values: `error`, `phrases`, `warnings`, `signal`, `header`, `program`, `format`, `foreign`.
//! 2. Bytes and their limits: `input`, `spool`, `meter`, `allowance`.
//! 3. What is on a cassette: `damage`, `tape`, `selection`, `options`.
//! 4. Signals to tapes: `data_signal`, `loaders`, `decode`, `mic`.
//! 5. Files to tapes and back: `formats`, `audio`, `opening`, `archive`, `open`, `write`.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]
// The limits and the decoder have parts that only recordings or zips use.
#![cfg_attr(
    not(all(feature = "recordings", feature = "zip")),
    allow(dead_code, unused_imports, unused_variables)
)]

mod allowance;
#[cfg(feature = "zip")]
mod archive;
#[cfg(feature = "recordings")]
mod audio;
mod damage;
mod data_signal;
mod decode;
mod error;
mod foreign;
mod format;
mod formats;
mod header;
mod input;
mod loaders;
mod meter;
mod mic;
mod open;
mod opening;
mod options;
mod phrases;
mod program;
mod selection;
mod signal;
mod spool;
mod tape;
mod warnings;
mod write;

#[cfg(feature = "zip")]
pub use archive::{Archive, Game, in_natural_order};
#[cfg(feature = "recordings")]
pub use audio::Recording;
pub use damage::{Damage, Excerpt, Fault, FaultKind, Faults, HeardBit, is_named_damaged};
pub use error::{Error, OpenError};
pub use format::Format;
pub use formats::wav::wav_header;
pub use formats::z81::Z81;
pub use mic::{MicListener, Saved};
pub use open::{open, open_all, read};
pub use options::{Advice, Options};
pub use phrases::{ListStyle, first_few};
pub use program::{Computer, Program};
pub use selection::Selection;
pub use signal::{SECOND, Time};
pub use tape::{Entry, State, Tape, Track};

/// Whether this build reads more than `.p`, `.p81` and `.o` files.
pub const HAS_DECODERS: bool = cfg!(feature = "decoders");
/// Code that this guards is left out of a build without the feature.
const HAS_FAULTS: bool = cfg!(feature = "faults");
