//! Checkers, from tape 1007 of the Timex Sinclair Public Domain Library.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

/// The program as a `.p` image. It is a reconstruction: see this package's README.
pub const CHECKERS_P: &[u8] = include_bytes!("../checkers.p");

/// The listing from which [`CHECKERS_P`] was built.
pub const CHECKERS_LISTING: &str = include_str!("../checkers.bas");
