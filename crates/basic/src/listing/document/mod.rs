//! Splits a file into rows, whether it is plain text, Markdown or a web page.

mod continued;
#[cfg(feature = "pages")]
mod html;
mod markdown;
mod sniffing;
mod splitter;

use self::splitter::{MOST_ROWS, Splitter};
use super::Remark;
use super::rows::Row;
use crate::text;

/// Rows that begin with a number take far longer to read than the rest.
const MOST_NUMBERED_ROWS: usize = 20_000;

/// The rows that have something on them.
pub(super) fn rows(text: &str, warnings: &mut Vec<Remark>) -> Result<Vec<Row>, Remark> {
    let text = text::with_line_feeds(text);
    let mut splitter = Splitter::default();
    if sniffing::is_page(&text) && !markdown::has_fence(&text) {
        #[cfg(feature = "pages")]
        html::read(&text, &mut splitter);
        if cfg!(not(feature = "pages")) {
            let message = "this is a web page, which this build of Zeddy does not read; copy the listing from it as plain text";
            return Err(Remark::new((1, 1), message));
        }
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
