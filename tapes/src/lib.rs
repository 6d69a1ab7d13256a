//! Checkers, from tape 1007 of the Timex Sinclair Public Domain Library.

/// The program as a `.p` image. It is a reconstruction: see this package's README.
pub const CHECKERS_P: &[u8] = include_bytes!("../checkers.p");

/// The listing from which [`CHECKERS_P`] was built.
pub const CHECKERS_LISTING: &str = include_str!("../checkers.bas");
