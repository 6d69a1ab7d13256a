//! The hardware of the ZX81 and ZX80: memory, ULA, television, keyboard, cassette port and add-ons.
//!
//! The picture comes from the bus, as on the real machine. The CPU executes the display file, the
//! ULA turns those fetches into pixels, and a television turns pixels and sync into frames.
//!
//! A [`Machine`] is deterministic and cloneable: it has no files, threads or wall clock. All times
//! are T-states since power-on.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

mod add_on;
mod annex;
mod board;
mod cassette;
mod chroma;
mod config;
mod demand;
mod feature;
mod graphics;
mod ink;
mod joystick;
mod keyboard;
mod machine;
mod memory;
mod patterns;
mod picture;
mod ports;
mod printer;
mod probe;
mod quicksilva;
mod refit;
mod rom;
mod run;
mod sound;
mod state;
mod television;
mod traps;
mod ula;
mod zxpand;

pub use add_on::AddOn;
pub use annex::Annex;
pub use cassette::Cassette;
pub use config::{CharacterBoard, Config, Model, Ram, Standard, UnknownName};
pub use feature::{Demand, Feature, Features};
pub use joystick::Joystick;
pub use keyboard::{Key, Keys};
pub use machine::Machine;
pub use picture::{Picture, View};
pub use probe::{Executed, Fetches, Follower, Probe};
pub use rom::{Rom, RomError};
pub use run::Stop;
pub use sound::{Sound, SoundEvent};
pub use state::{State, StateError};
pub use traps::Traps;
pub use zeddy_z80::{Cpu, Interrupt};
pub use zxpand::CardCommand;

/// T-states in a second.
pub const CLOCK_HZ: u64 = 3_250_000;
