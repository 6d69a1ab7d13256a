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

/// Where a ZX81's firmware has its font.
pub const FONT_ADDRESS: usize = 0x1E00;

/// A character's dots, a row to a byte. Bit 7 of the code, which makes it inverse, is ignored.
pub fn shape(code: u8) -> &'static [u8; 8] {
    &IMAGE[FONT_ADDRESS..].as_chunks().0[usize::from(code & 0x7F)]
}
