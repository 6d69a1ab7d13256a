//! A BASIC line together with the text that it came from.

use std::ops::Range;

use super::Remark;
use super::binaries::Reference;
use super::rows::Row;
use super::tokeniser::Tokens;
use crate::program;
use crate::syntax::Statement;

pub(super) struct SourceLine {
    pub(super) number: u16,
    pub(super) row: Row,
    pub(super) tokens: Tokens,
    /// Whether the ZX81 has codes for all of it. If not, the tokens hold only the error.
    pub(super) is_storable: bool,
}

impl SourceLine {
    pub(super) fn codes(&self) -> &[u8] {
        &self.tokens.codes
    }

    pub(super) fn stored(&self) -> Vec<u8> {
        program::stored(self.number, self.codes())
    }

    /// Its IFs and its action, or nothing if it has a mistake.
    pub(super) fn statements(&self) -> Vec<Statement> {
        Statement::parse_line(self.codes()).unwrap_or_default()
    }

    /// The name of each file that it takes in, and the offset of the last code that came from it.
    pub(super) fn files(&self) -> impl Iterator<Item = (String, usize)> {
        let (indexes, text) = (&self.tokens.indexes, self.row.statement());
        let lasts = (0..indexes.len()).filter(|&at| indexes.get(at + 1) != Some(&indexes[at]));
        lasts.filter_map(
            |at| match Reference::read(text[indexes[at]..].strip_prefix(&['\\'])?)? {
                (Reference::File(name), _) => Some((name, at)),
                _ => None,
            },
        )
    }

    /// Where a code came from in the statement's text. Past the end, that is the last character.
    pub(super) fn index_of(&self, offset: usize) -> usize {
        let indexes = &self.tokens.indexes;
        indexes.get(offset).or(indexes.last()).copied().unwrap_or(0)
    }

    /// A remark about the code at an offset.
    pub(super) fn remark(&self, offset: usize, message: impl Into<String>) -> Remark {
        self.row
            .remark(self.row.start + self.index_of(offset), message)
    }

    /// Puts other codes in place of some, as if they came from the first of those.
    pub(super) fn replace(&mut self, span: Range<usize>, codes: &[u8]) {
        let indexes = std::iter::repeat_n(self.index_of(span.start), codes.len());
        self.tokens.indexes.splice(span.clone(), indexes);
        self.tokens.codes.splice(span, codes.iter().copied());
    }
}
