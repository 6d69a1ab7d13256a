//! Zeddy's own ZX81 firmware: the assembled image, and the addresses in it that a host needs.
//!
//! The Z80 source is in `asm/`. The `build` script assembles it and writes both the image and
//! the addresses, so they cannot drift apart.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

pub mod hooks;

mod entry_points;

pub use entry_points::{ENTRY_POINTS, RARE_ENTRY_POINTS};

/// The firmware, to be mapped from address 0.
pub const IMAGE: &[u8] = include_bytes!("../zeddy.rom");

/// The code of some of the [`RARE_ENTRY_POINTS`]. It runs at the font's address.
pub const ANNEX: &[u8] = include_bytes!("../annex.bin");
