//! Gathers the characters of a document into rows.

use crate::listing::remark::Place;
use crate::listing::rows::Row;
use crate::text;

/// A ZX81 holds fewer than 10,000 lines. This leaves room for their comments.
pub(super) const MOST_ROWS: usize = 100_000;

#[derive(Default)]
pub(super) struct Splitter {
    pub(super) rows: Vec<Row>,
    pub(super) row: Row,
    blank_rows: usize,
    blocks: usize,
    pub(super) is_in_block: bool,
}

impl Splitter {
    pub(super) fn push(&mut self, character: char, place: Place) {
        if let Some(character) = text::plain(character) {
            self.row.push(character, place);
        }
    }

    pub(super) fn end_row(&mut self) {
        let mut row = std::mem::take(&mut self.row);
        if row.text.is_empty() {
            self.blank_rows += 1;
        } else if self.rows.len() <= MOST_ROWS {
            row.blank_rows_above = std::mem::take(&mut self.blank_rows);
            row.block = self.is_in_block.then_some(self.blocks);
            self.rows.push(row.with_heading_read());
        }
    }

    /// Ends any row, and leaves one blank row before the next.
    pub(super) fn end_paragraph(&mut self) {
        self.end_row();
        self.blank_rows = 1;
    }

    /// Starts or ends a block of code.
    pub(super) fn set_in_block(&mut self, is_in_block: bool) {
        self.end_paragraph();
        self.blocks += 1;
        self.is_in_block = is_in_block;
    }
}
