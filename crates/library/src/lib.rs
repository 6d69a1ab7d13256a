//! Tries ZX81 programs out of sight, to find their pictures, their needs and their keys.
//!
//! A [`Library`] does so for a whole folder or zip, [`needs`] for one tape, and [`Controls`] for a
//! game's keys. A trial keeps its own files in memory, so no program can change the user's.

mod cache;
mod controls;
mod examine;
mod finding;
mod game;
mod library;
mod named_keys;
mod needs;
mod responses;
mod scan;
mod trial;

pub use controls::Controls;
pub use finding::{LibraryError, is_library};
pub use game::{Findings, Game, GameStatus};
pub use library::Library;
pub use needs::needs;
