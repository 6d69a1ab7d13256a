//! Finds the rows that are the program, and gives each its line number.

use super::lexer::Labels;
use super::rows::Row;
use super::{Dialect, Remark};
use crate::Line;

/// How zmakebas and ZXText2P number a listing that has labels in place of numbers.
const FIRST_NUMBER: u32 = 10;
const STEP: u32 = 2;

/// A row, and the number of its BASIC line.
pub(super) type Numbered<'a> = (u16, &'a Row);

/// Whether the listing leaves its line numbers to the tool that reads it.
pub(super) fn is_unnumbered(rows: &[Row]) -> bool {
    let statements = || rows.iter().filter(|row| row.has_clear_keyword());
    let numbered = statements().filter(|row| row.number.is_some()).count();
    let has_labels = rows
        .iter()
        .any(|row| row.label.is_some() && row.number.is_none());
    let is_mostly_statements = 2 * statements().count() > rows.len();
    has_labels || numbered == 0 && is_mostly_statements
}

/// The rows without the title above the program and the notes below it.
pub(super) fn trim_prose<'a>(
    rows: &'a [Row],
    unnumbered: bool,
    warnings: &mut Vec<Remark>,
) -> &'a [Row] {
    let is_line = |row: &Row| match row.number {
        Some(_) => {
            row.has_clear_keyword()
                || row.after_keyword().is_some() && is_like_code(row)
                || row.statement().starts_with(&['\\'])
        }
        None => row.label.is_some() || row.has_clear_keyword() && (unnumbered || is_like_code(row)),
    };
    let first_number = rows
        .iter()
        .find(|row| is_line(row))
        .and_then(|row| row.number);
    // A mistyped first line must not pass for a title, but "1K CHESS" and "1007 CHECKERS" are titles.
    let leads_in = |row: &Row| {
        let is_set_apart = row.start > 0 && row.text[row.start - 1].is_whitespace();
        let fits = first_number.is_none() || row.number < first_number;
        row.number.is_some()
            && (fits && (is_set_apart || row.after_keyword().is_some())
                || row.statement().contains(&'='))
    };
    let start = rows
        .iter()
        .position(|row| is_line(row) || leads_in(row))
        .unwrap_or(rows.len());
    let last = rows
        .iter()
        .rposition(|row| unnumbered || row.number.is_some() || is_line(row));
    let end = last.map_or(start, |last| start.max(last + 1));
    for (prose, side) in [(&rows[..start], "above"), (&rows[end..], "below")] {
        warnings.extend(
            prose
                .first()
                .map(|row| row.remark(0, format!("the text {side} the program is left out"))),
        );
    }
    &rows[start..end]
}

fn is_like_code(row: &Row) -> bool {
    row.statement().iter().any(|&c| c == '"' || c == '=')
        || row.after_keyword().is_some_and(|rest| {
            rest.iter().all(|c| c.is_ascii_digit() || *c == ' ')
                && rest.iter().any(char::is_ascii_digit)
        })
}

/// The rows that hold statements, each with its number, and the numbers of the labels.
pub(super) fn assign(
    rows: &[Row],
    unnumbered: bool,
    dialect: Dialect,
) -> Result<(Vec<Numbered<'_>>, Labels), Remark> {
    let (mut lines, mut labels) = (Vec::new(), Labels::new());
    let (mut next, mut step) = (FIRST_NUMBER, if unnumbered { STEP } else { 1 });
    let mut waiting: Vec<&Row> = Vec::new();
    for row in rows {
        if row.number.is_none() && !unnumbered && dialect != Dialect::B81 {
            return Err(row.remark(
                0,
                "this row has no line number; if it belongs to the row above, end that one with \\",
            ));
        }
        next = row.number.unwrap_or(next);
        step = row.step.unwrap_or(step);
        let number = u16::try_from(next)
            .ok()
            .filter(|&number| number <= Line::MAX_NUMBER);
        let number = number
            .ok_or_else(|| row.remark(0, "the line number is too big; the ZX81's go up to 9999"))?;
        waiting.push(row);
        if row.statement().is_empty() {
            continue;
        }
        for (row, label) in waiting
            .drain(..)
            .filter_map(|row| Some((row, row.label.as_ref()?)))
        {
            if labels.insert(label.clone(), number).is_some() {
                return Err(row.remark(0, format!("the label @{label} is already in use")));
            }
        }
        lines.push((number, row));
        next = next.saturating_add(step);
    }
    Ok((lines, labels))
}
