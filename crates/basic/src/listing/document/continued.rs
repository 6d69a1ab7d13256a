//! Joins a row that ends with a backslash to the next, unless that would swallow a line.

use crate::Line;
use crate::listing::rows::Row;
use crate::listing::{Remark, comments};

const BEFORE_A_LINE: &str =
    "this \\ is left out, because the next row is a line of its own and does not continue this one";
const BEFORE_NOTHING: &str = "this \\ is left out, because no row follows to continue this one";

pub(super) fn join(rows: Vec<Row>, warnings: &mut Vec<Remark>) -> Vec<Row> {
    let mut joined = Vec::new();
    let mut rows = rows.into_iter().peekable();
    while let Some(mut whole) = rows.next() {
        let is_remark = whole.is_remark();
        let mut is_in_string = !is_remark && whole.has_odd_quotes();
        let mut ending = backslash_ending(&whole);
        let is_comment = whole.is_comment();
        while !is_comment && let Some(length) = ending {
            let index = whole.text.len() - length;
            let is_adjacent = |next: &Row| next.blank_rows_above == 0;
            let next = rows.next_if(|next| {
                is_adjacent(next) && !stands_alone(next, &whole, is_in_string, is_remark)
            });
            // After a title, it is Markdown's line break.
            if next.is_none() && whole.number.is_some() | whole.has_clear_keyword() {
                let message = match rows.peek() {
                    Some(next) if is_adjacent(next) => BEFORE_A_LINE,
                    _ => BEFORE_NOTHING,
                };
                warnings.push(whole.remark(index, message));
            }
            whole.truncate(index);
            ending = next.as_ref().and_then(backslash_ending);
            if let Some(next) = next {
                is_in_string ^= !is_remark && next.has_odd_quotes();
                whole.append(next.indent, &next);
            }
        }
        if !whole.text.is_empty() {
            joined.push(whole.with_heading_read());
        }
    }
    joined
}

/// The length of a final backslash and the spaces after it, if it is not part of an escape.
fn backslash_ending(row: &Row) -> Option<usize> {
    let backwards = || row.text.iter().rev();
    let spaces = backwards().take_while(|c| c.is_whitespace()).count();
    let backslashes = backwards().skip(spaces).take_while(|&&c| c == '\\');
    // A backslash and two spaces draw a blank.
    (backslashes.count() % 2 == 1 && spaces != 2).then_some(spaces + 1)
}

/// Whether a row is a line or directive by itself, and not the rest of the one above.
fn stands_alone(row: &Row, above: &Row, is_in_string: bool, is_remark: bool) -> bool {
    let statement = row.statement();
    let is_like_code = statement.contains(&'=') || statement.contains(&'"');
    let is_statement = row.has_clear_keyword() || row.keyword().is_some() && is_like_code;
    if is_in_string && (row.has_odd_quotes() || backslash_ending(row).is_some()) {
        return false;
    }
    match row.number {
        _ if row.is_directive() || row.label.is_some() => true,
        Some(number) if number > Line::MAX_NUMBER.into() => false,
        // A line may be mistyped, or begin with an escape.
        Some(_) if !is_statement => {
            let is_next = is_remark && row.has_spaced_number() && row.number > above.number;
            is_next && (is_like_code || row.keyword().is_some() || statement.starts_with(&['\\']))
        }
        Some(_) => true,
        None => {
            is_statement
                && (above.number.is_none() || is_remark && is_like_code)
                && !wants_statement(above)
                && !comments::has_words(&String::from_iter(row.without_comment()))
        }
    }
}

/// Whether a row has only its heading before its backslash, or has THEN there.
fn wants_statement(row: &Row) -> bool {
    let backwards = row.statement().iter().rev();
    let backwards = backwards.skip_while(|&&c| c == '\\' || c.is_whitespace());
    let last: String = backwards.take(4).map(char::to_ascii_uppercase).collect();
    last.is_empty() || last == "NEHT"
}
