//! Splits a file into rows, whether it is plain text, Markdown or a web page.

mod continued;
mod html;
mod markdown;

use super::Remark;
use super::rows::{Place, Row};
use crate::text;

/// A ZX81 holds fewer than 10,000 lines. This leaves room for their comments.
const MOST_ROWS: usize = 100_000;
/// Those that begin with a number take far longer to read than the rest.
const MOST_NUMBERED_ROWS: usize = 20_000;

/// The rows that have something on them.
pub(super) fn rows(text: &str, warnings: &mut Vec<Remark>) -> Result<Vec<Row>, Remark> {
    let text = text::with_line_feeds(text);
    let mut splitter = Splitter::default();
    if html::is_page(&text) && !markdown::has_fence(&text) {
        html::read(&text, &mut splitter);
    } else {
        markdown::read(&text, &mut splitter);
    }
    splitter.end_row();
    let excess = splitter.rows.get(MOST_ROWS);
    let excess =
        excess.map(|row| row.remark(0, format!("a listing may have {MOST_ROWS} rows at most")));
    let rows = continued::join(splitter.rows, warnings);
    let mut numbered = rows.iter().filter(|row| row.number.is_some());
    if let Some(row) = numbered.nth(MOST_NUMBERED_ROWS) {
        let limit = format!("a listing may have {MOST_NUMBERED_ROWS} numbered lines at most");
        return Err(row.remark(0, limit));
    }
    excess.map_or(Ok(rows), Err)
}

/// Gathers characters into rows.
#[derive(Default)]
struct Splitter {
    rows: Vec<Row>,
    row: Row,
    blank_rows: usize,
    blocks: usize,
    is_in_block: bool,
}

impl Splitter {
    fn push(&mut self, character: char, place: Place) {
        if let Some(character) = text::plain(character) {
            self.row.push(character, place);
        }
    }

    fn end_row(&mut self) {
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
    fn end_paragraph(&mut self) {
        self.end_row();
        self.blank_rows = 1;
    }

    /// Starts or ends a block of code.
    fn set_in_block(&mut self, is_in_block: bool) {
        self.end_paragraph();
        self.blocks += 1;
        self.is_in_block = is_in_block;
    }
}
