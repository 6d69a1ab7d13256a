//! Which line of a listing's file each BASIC line came from.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use super::lexer::{self, Labels};
use super::reader::Reading;
use super::source_line::SourceLine;

/// Relates BASIC's line numbers to the lines of a file, which count from 1. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceMap {
    lines: Arc<[(u16, RangeInclusive<usize>)]>,
    labels: Arc<Labels>,
    binaries: Arc<[PathBuf]>,
    has_errors: bool,
}

impl SourceMap {
    pub(super) fn new(reading: &Reading, has_errors: bool) -> Self {
        let entry = |line: &SourceLine| (line.number, line.row.line()..=line.row.last_line());
        Self {
            lines: reading.lines.iter().map(entry).collect(),
            labels: Arc::new(reading.labels.clone()),
            binaries: reading.binaries.paths().collect(),
            has_errors,
        }
    }

    /// The line of the file on which a BASIC line begins.
    pub fn text_line(&self, number: u16) -> Option<usize> {
        let (_, rows) = self.lines.iter().find(|line| line.0 == number)?;
        Some(*rows.start())
    }

    /// The BASIC line that is on a line of the file, or else the next one below, and where that begins.
    pub fn at_or_after(&self, text_line: usize) -> Option<(u16, usize)> {
        let below = self.lines.iter().filter(|line| *line.1.end() >= text_line);
        let (number, rows) = below.min_by_key(|line| line.1.start())?;
        Some((*number, *rows.start()))
    }

    /// The number of the line that has a label, given in any case and with or without its `@`.
    pub fn line_of_label(&self, name: &str) -> Option<u16> {
        lexer::line_of_label(&self.labels, name)
    }

    /// The files that the listing has taken in.
    pub fn binaries(&self) -> &[PathBuf] {
        &self.binaries
    }

    /// Whether the editor would have refused any of the lines.
    pub fn has_syntax_errors(&self) -> bool {
        self.has_errors
    }
}
