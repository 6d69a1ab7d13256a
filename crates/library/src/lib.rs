//! Tries ZX81 programs out of sight, to find their pictures, their needs and their keys.
//!
//! A [`Library`] does so for a whole folder or zip, and [`Controls`] reads a
//! game's keys. A [`Bundler`] gathers what a game needs in a link or a web page. A trial keeps its own
//! files in memory, so no program can change the user's.
//!
//! With the feature `catalog`, a `Catalog` describes whole cassettes and writes a site of them, with
//! each program made `Readable`. `needs_of_each` tries the programs of one tape, and a
//! `Difference` compares two.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]
// The player in a web page has no room for zips, and so goes without collections. No browser
// has the catalogue.
#![cfg_attr(not(feature = "catalog"), allow(dead_code))]

mod best_picture;
#[cfg(feature = "collections")]
mod cache;
#[cfg(feature = "catalog")]
mod catalog;
#[cfg(feature = "catalog")]
mod comparing;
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
#[cfg(feature = "catalog")]
mod readable;
#[cfg(feature = "collections")]
mod scan;
mod stated_keys;
mod trial;

#[cfg(feature = "catalog")]
pub use catalog::{
    Catalog, CatalogError, Progress, Record, Site, SourceFile, Stage, Tally, ToJson, files_at,
    machine_code, needs_of_each, read_tape,
};
#[cfg(feature = "catalog")]
pub use comparing::{Difference, likest};
pub use controls::Controls;
#[cfg(feature = "collections")]
pub use finding::{LibraryError, is_library};
pub use game::{Findings, Game, GameStatus, need_in_words};
#[cfg(feature = "collections")]
pub use instructions::instructions;
#[cfg(feature = "collections")]
pub use library::Library;
pub use publishing::{Bundled, Bundler, PLAYER, PublishError};
#[cfg(feature = "catalog")]
pub use readable::Readable;
