//! Splits a row that holds several lines, because their line breaks were lost.

use std::ops::Range;

use super::editor::Editor;
use crate::keyword;
use crate::listing::Remarks;
use crate::listing::lexer::{leading_digits, leading_spaces};
use crate::listing::rows::{self, Row};

const LONGEST_NUMBER: usize = 4;
/// Each possible break means parsing the line so far again, so their number is limited.
const MOST_TRIES: usize = 12;

pub(super) fn split(rows: Vec<Row>, editor: &Editor, remarks: &mut Remarks) -> Vec<Row> {
    let is_line = |row: &&Row| row.number.is_some() && row.keyword().is_some();
    let lines: Vec<&Row> = rows.iter().filter(is_line).collect();
    let mut parts = Vec::new();
    let mut next: Option<&Row> = None;
    for row in rows.iter().rev() {
        // A title may have run into the first line.
        let may_hold_lines = is_line(&row) || lines.is_empty();
        // A later block may give some of the same lines again.
        let in_block = next.filter(|next| next.block == row.block);
        let limit = in_block.and_then(|next| next.number).unwrap_or(u32::MAX);
        parts.push(if may_hold_lines {
            lines_in(row, limit, editor)
        } else {
            None
        });
        if is_line(&row) {
            next = Some(row);
        }
    }
    parts.reverse();
    // A REM or comment can hold anything, so it is split only where breaks are known to be lost, or nothing else could run.
    let is_flat = lines.array_windows().all(|[a, b]| a.block != b.block)
        || (rows.iter().zip(&parts))
            .any(|(row, parts)| parts.is_some() && !editor.accepts(row.statement()));
    let mut lines = Vec::new();
    for (row, parts) in rows.into_iter().zip(parts) {
        match parts {
            Some(parts) if is_flat => {
                let message = format!(
                    "this row has lost its line breaks, and is split into {} lines; \
                    any runs of spaces may be gone too, so check its strings and REMs",
                    parts.len()
                );
                remarks.warnings.push(parts[1].remark(0, message));
                lines.extend(parts);
            }
            Some(parts) => {
                let message = "this looks like a line that has lost its line break, but it is read as part of the REM or comment";
                remarks.warnings.push(parts[1].remark(0, message));
                lines.push(row);
            }
            None => lines.push(row),
        }
    }
    lines
}

/// The lines that a row holds, if there are several, in order, and most of them are BASIC.
fn lines_in(row: &Row, limit: u32, editor: &Editor) -> Option<Vec<Row>> {
    let numbers = numbers_before_keywords(row);
    let mut starts = vec![0];
    let (mut current, mut statement) = (row.number.unwrap_or(0), row.start);
    let mut tries = 0;
    for (index, digits) in numbers.iter().enumerate() {
        let number_from = |start: usize| number(&row.text[start..digits.end]);
        let fits = |&start: &usize| number_from(start).is_some_and(|it| current < it && it < limit);
        let is_in_remark =
            rows::leading_keyword(&row.text[statement..]).is_none_or(|it| it.0 == keyword::REM);
        let following = numbers
            .get(index + 1)
            .and_then(|next| number(&row.text[next.clone()]));
        // A year in a REM would put the lines after it out of order.
        let is_in_order =
            following.is_none_or(|it| it <= current || Some(it) > number_from(digits.start));
        let is_spaced = digits.start == 0 || row.text[digits.start - 1].is_whitespace();
        let whole = Some(digits.start).filter(|start| fits(start) && is_spaced && is_in_order);
        // With no space for the break, `LET A=520 PRINT` is `LET A=5` and line 20.
        let glued = digits
            .clone()
            .rev()
            .take(LONGEST_NUMBER)
            .filter(|start| fits(start) && !is_in_remark);
        let ends_line = |&start: &usize| {
            tries += 1;
            tries <= MOST_TRIES && editor.accepts(&row.text[statement..start])
        };
        if let Some(start) = whole.into_iter().chain(glued).find(ends_line).or(whole) {
            starts.push(start);
            (current, tries) = (number_from(start)?, 0);
            statement = digits.end + leading_spaces(&row.text[digits.end..]);
        }
    }
    if starts.len() == 1 {
        return None;
    }
    starts.push(row.text.len());
    let part = |&[start, end]: &[usize; 2]| {
        let is_spaced = row.text[..end].last().is_some_and(|c| c.is_whitespace());
        row.part(start..end - usize::from(is_spaced && end < row.text.len()))
    };
    let parts: Vec<Row> = starts.array_windows().map(part).collect();
    let accepted = parts.iter().filter(|part| editor.accepts(part.statement()));
    let is_all_remarks = parts.iter().all(Row::is_remark);
    (2 * accepted.count() > parts.len() && !is_all_remarks).then_some(parts)
}

/// Each run of digits outside a string that a statement's keyword follows.
fn numbers_before_keywords(row: &Row) -> Vec<Range<usize>> {
    let text = &row.text;
    let mut found = Vec::new();
    let mut is_free_text = row.keyword().is_none_or(|code| code == keyword::REM);
    let (mut index, mut is_in_string) = (row.start, false);
    while let Some(&character) = text.get(index) {
        let start = index;
        index += 1;
        match character {
            '\\' | '%' => index += 1,
            '"' if !is_free_text => is_in_string = !is_in_string,
            '\'' if !is_in_string => is_free_text = true,
            '0'..='9' if !is_in_string => {
                index += leading_digits(&text[index..]);
                let next = index + leading_spaces(&text[index..]);
                if let Some((code, rest)) = rows::leading_keyword(&text[next..])
                    && !rest.first().is_some_and(char::is_ascii_alphabetic)
                {
                    found.push(start..index);
                    is_free_text = code == keyword::REM;
                }
            }
            _ => {}
        }
    }
    found
}

fn number(digits: &[char]) -> Option<u32> {
    let is_possible = digits.len() <= LONGEST_NUMBER && digits[0] != '0';
    is_possible.then(|| String::from_iter(digits))?.parse().ok()
}
