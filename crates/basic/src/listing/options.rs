//! What a caller may say about a listing.

use super::{Dialect, ReadBinary};

/// How to read a listing.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The dialect, whatever the text suggests.
    pub dialect: Option<Dialect>,
    /// The dialect to assume of a text with no sign of another, such as its file name suggests.
    pub likely_dialect: Option<Dialect>,
    /// Whether the image is going to be made to start itself.
    pub will_autostart: bool,
    /// What the front end calls its way to convert for a size of RAM, such as `--ram`. A note on
    /// padding mentions it, unless it is empty.
    pub ram_option: &'static str,
    /// How to get what `\{FILE name}` takes in. Without it, that is a mistake.
    pub read_binary: Option<ReadBinary<'a>>,
}
