//! The listing that a BASIC program was opened from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use zeddy_basic::{Line, Memory};

use crate::SourceLine;

/// Tells a line from another that has been given its number. It leaves out the bytes within, which
/// programs poke.
fn shape(line: Line) -> (usize, Option<u8>) {
    (line.body.len(), line.body.first().copied())
}

#[derive(Debug)]
pub(crate) struct Listing {
    path: PathBuf,
    /// Each BASIC line's place in the text, and its shape.
    by_number: BTreeMap<u16, (usize, (usize, Option<u8>))>,
    by_text_line: BTreeMap<usize, u16>,
}

impl Listing {
    pub(crate) fn new(
        path: &Path,
        program: Memory,
        text_line: impl Fn(u16) -> Option<usize>,
    ) -> Self {
        let by_number: BTreeMap<_, _> = program
            .lines()
            .filter_map(|line| Some((line.number, (text_line(line.number)?, shape(line)))))
            .collect();
        let places = by_number.iter().rev();
        Self {
            path: path.to_owned(),
            by_text_line: places.map(|(&number, &(line, _))| (line, number)).collect(),
            by_number,
        }
    }

    pub(super) fn source_of(&self, number: u16, memory: Memory) -> Option<SourceLine<'_>> {
        let &(line, as_opened) = self.by_number.get(&number)?;
        let mut lines = memory.lines();
        let is_there = lines.any(|it| it.number == number && shape(it) == as_opened);
        let path = &self.path;
        is_there.then_some(SourceLine { path, line })
    }

    pub(crate) fn line_from(&self, text_line: usize) -> Option<(u16, SourceLine<'_>)> {
        let (&line, &number) = self.by_text_line.range(text_line..).next()?;
        let path = &self.path;
        Some((number, SourceLine { path, line }))
    }
}
