//! Tries ZX81 programs out of sight, to find their pictures, their needs and their keys.
//!
//! A [`Library`] does so for a whole folder or zip, [`needs`] for one tape, and [`Controls`] reads a
//! game's keys. A [`Bundler`] gathers what a game needs in a link or a web page. A trial keeps its own
//! files in memory, so no program can change the user's.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]
// The player in a web page has no room for zips, and so goes without collections.
#![cfg_attr(not(feature = "collections"), allow(dead_code))]

#[cfg(feature = "collections")]
mod cache;
mod controls;
#[cfg(feature = "collections")]
mod examine;
#[cfg(feature = "collections")]
mod finding;
mod game;
#[cfg(feature = "collections")]
mod instructions;
#[cfg(feature = "collections")]
mod library;
mod named_keys;
mod needs;
mod publishing;
#[cfg(feature = "collections")]
mod scan;
mod stated_keys;
mod trial;

pub use controls::Controls;
#[cfg(feature = "collections")]
pub use finding::{LibraryError, is_library};
pub use game::{Findings, Game, GameStatus};
#[cfg(feature = "collections")]
pub use instructions::instructions;
#[cfg(feature = "collections")]
pub use library::Library;
pub use needs::needs;
pub use publishing::{Bundled, Bundler, PLAYER, PublishError};
