//! The entry points for ZX80 BASIC, which [`crate::zx80`] makes public.

pub use super::b80::{typed_line, typed_text};
use super::{Dialect, Options, ParseError, Parsed, builder};

/// Builds the contents of a `.o` file from a listing, or says where it first goes wrong.
pub fn parse(text: &str) -> Result<Parsed, ParseError> {
    let options = Options {
        dialect: Some(Dialect::B80),
        ..Options::default()
    };
    builder::parse(text, &options)
}
