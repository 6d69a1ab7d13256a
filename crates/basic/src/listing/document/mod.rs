//! Splits a file into rows, whether it is plain text, Markdown or a web page.

mod continued;
#[cfg(feature = "pages")]
mod html;
mod markdown;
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
    if is_page(&text) && !markdown::has_fence(&text) {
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

/// Whether the text is a web page, or a piece of one. It is told even in a build that reads no pages.
fn is_page(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let begins_tag = |c: char| c.is_ascii_alphabetic() || c == '!' || c == '?';
    text.strip_prefix('<')
        .is_some_and(|rest| rest.starts_with(begins_tag))
        || !text.starts_with("#!") && (text.contains("\n<pre") || has_breaks_between_lines(text))
}

/// Whether `<br>` tags part the lines. Digits after them are not enough, since a program may print
/// such tags: one number at least must have a statement after it, or the markup around one.
fn has_breaks_between_lines(text: &str) -> bool {
    let mut numbered = text.split("<br").skip(1).filter_map(|after| {
        let next = after.trim_start_matches([' ', '/']).strip_prefix('>')?;
        Some(Row::heading_of(next.trim_start())).filter(|row| row.number.is_some())
    });
    let is_line =
        |row: Row| row.keyword().is_some() || matches!(row.statement(), ['<' | '&' | '\\', ..]);
    numbered.clone().nth(1).is_some() && numbered.any(is_line)
}
