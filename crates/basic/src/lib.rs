//! ZX81 BASIC as data: characters, tokens, numbers, listings, variables and the display file.
//!
//! Everything that inspects a machine or a tape image goes through a [`Memory`], and copes with
//! whatever bytes it finds there.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

pub mod charset;
mod display;
pub mod image;
pub mod keyword;
pub mod listing;
mod memory;
mod model;
mod number;
mod program;
mod references;
mod report;
pub mod syntax;
pub mod sysvar;
pub mod text;
mod variables;
pub mod zx80;

pub use display::{Cell, DisplayFile, Row};
pub use listing::{TextError, typed_line, typed_text};
pub use memory::Memory;
pub use model::Basic;
pub use number::Number;
pub use program::{Line, Lines};
pub use references::{Jump, References, UsrCalls};
pub use report::Report;
pub use variables::{Value, Variable, Variables, subscripted};
