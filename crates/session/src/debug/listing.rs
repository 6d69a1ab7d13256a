//! The listing that a BASIC program was opened from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use zeddy_basic::listing::SourceMap;
use zeddy_basic::{Line, Memory};
use zeddy_tape::Tape;

use crate::SourceLine;

/// Tells a line from another that has been given its number. It leaves out the bytes within, which
/// programs poke.
fn shape(line: Line) -> (usize, Option<u8>) {
    (line.body.len(), line.body.first().copied())
}

#[derive(Debug)]
pub(crate) struct Listing {
    pub(super) path: PathBuf,
    pub(crate) map: SourceMap,
    /// The shape of each line as it was opened.
    shapes: BTreeMap<u16, (usize, Option<u8>)>,
}

impl Listing {
    /// `None` if the tape was not made from a listing.
    pub(crate) fn of(tape: &Tape, path: &Path) -> Option<Self> {
        let map = tape.source_map()?.clone();
        let lines = tape.programs().next()?.memory().lines();
        Some(Self {
            path: path.to_owned(),
            map,
            shapes: lines.map(|line| (line.number, shape(line))).collect(),
        })
    }

    pub(super) fn source_of(&self, number: u16, memory: Memory) -> Option<SourceLine<'_>> {
        let (line, as_opened) = (self.map.text_line(number)?, *self.shapes.get(&number)?);
        let mut lines = memory.lines();
        let is_there = lines.any(|it| it.number == number && shape(it) == as_opened);
        let path = &self.path;
        is_there.then_some(SourceLine { path, line })
    }
}
