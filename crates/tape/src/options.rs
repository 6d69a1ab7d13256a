//! What a caller may say about how a file is opened.

use std::path::Path;

use zeddy_basic::listing::{self, Binary};
use zeddy_host::Files;

use crate::{Excerpt, Selection};

/// Takes something that comes of reading a file, with the name of that file or member of an archive.
type Taker<'a, T> = Option<&'a dyn Fn(&Path, T)>;

/// Reads the binary that the listing at a path names, or says why it cannot.
type BinaryReader = fn(&dyn Files, &Path, &str) -> Result<Binary, String>;

/// How to open a file.
#[derive(Default)]
pub struct Options<'a> {
    /// Called now and then while a recording is read, with the bytes done and the bytes in all.
    pub progress: Option<&'a dyn Fn(u64, u64)>,
    /// Called with the sound around each fault in a recording.
    pub take_excerpt: Taker<'a, Excerpt>,
    /// Called with the text of each listing, before it is built.
    pub take_listing: Taker<'a, String>,
    /// How to read the file if it is a listing.
    pub listing: listing::Options<'a>,
    /// How a listing takes in the files that lie beside it.
    pub read_binary: Option<BinaryReader>,
    /// Which of its programs are wanted.
    pub selection: Selection<'a>,
    /// The caller's words for what a user can do about a warning.
    pub advice: Advice,
}

/// A front end's words for what its users can do next. A message gives its facts and then these.
/// An empty one is left out, with the words around it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Advice {
    /// What chooses a program or a file in an archive by name, such as `--program`.
    pub choose: &'static str,
    /// What lists an archive's programs, such as a command's name.
    pub list: &'static str,
    /// What to do instead of writing a tape that is too large for one file.
    pub split: &'static str,
    /// What converts a listing for a size of RAM, such as `--ram`.
    pub ram: &'static str,
}

impl Advice {
    /// Ends a message with a semicolon and `words`, which go on from the name of the way to choose.
    pub(crate) fn choosing(self, words: &str) -> String {
        match self.choose {
            "" => String::new(),
            choose => format!("; {choose} {words}"),
        }
    }

    /// Ends a message about one program of several.
    pub(crate) fn about_the_others(self) -> String {
        let choosing = self.choosing("chooses another");
        match self.list {
            "" => choosing,
            list if choosing.is_empty() => format!("; {list} lists them"),
            list => format!("{choosing}, and {list} lists them"),
        }
    }
}
