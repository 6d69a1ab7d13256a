//! Gives each row of the program its line number.

use std::collections::HashSet;

use super::lexer::{self, Labels};
use super::rows::Row;
use super::{Dialect, Remarks};
use crate::Line;

/// How zmakebas and ZXText2P number a listing that has labels in place of numbers.
const FIRST_NUMBER: u32 = 10;
const STEP: u32 = 2;

/// The highest number that the editor takes. Higher ones are made with POKE.
pub(super) const LAST_TYPABLE: u16 = 9999;
pub(super) const TOO_BIG: &str = "the line number is too big; the ZX81's go up to 9999";
const NO_NUMBER: &str =
    "this row has no line number; if it belongs to the row above, end that one with \\";

/// Whether the listing leaves its line numbers to the tool that reads it.
pub(super) fn is_unnumbered(rows: &[Row]) -> bool {
    let rows = || rows.iter().filter(|row| !row.is_comment());
    let statements = || rows().filter(|row| row.has_clear_keyword());
    let numbered = statements().filter(|row| row.number.is_some()).count();
    let has_labels = rows().any(|row| row.label.is_some() && row.number.is_none());
    let is_mostly_statements = 2 * statements().count() > rows().count();
    has_labels || numbered == 0 && is_mostly_statements
}

/// The rows that hold statements, each with its number, and the numbers of the labels.
pub(super) fn assign(
    rows: Vec<Row>,
    unnumbered: bool,
    dialect: Dialect,
    remarks: &mut Remarks,
) -> (Vec<(u16, Row)>, Labels) {
    let (mut lines, mut labels) = (Vec::new(), Labels::new());
    let (mut next, mut step) = (FIRST_NUMBER, if unnumbered { STEP } else { 1 });
    let (mut waiting, mut given) = (Vec::new(), HashSet::new());
    let mut rows = rows.into_iter().peekable();
    while let Some(row) = rows.next() {
        if row.number.is_none() && !unnumbered && dialect != Dialect::B81 {
            let message = match row.text[..] {
                [lexer::ESCAPE, ..] => lexer::COLOUR_CODE,
                _ => NO_NUMBER,
            };
            remarks.errors.push(row.remark(0, message));
            continue;
        }
        next = row.number.unwrap_or(next);
        step = row.step.unwrap_or(step);
        let Ok(number @ ..=Line::MAX_NUMBER) = u16::try_from(next) else {
            remarks.errors.push(row.remark(0, TOO_BIG));
            continue;
        };
        waiting.extend(row.label.clone().map(|label| {
            let if_taken = row.remark(0, format!("the label @{label} is already in use"));
            (label, if_taken)
        }));
        if row.statement().is_empty() {
            let numbers_the_next = rows.peek().is_some_and(|next| next.number.is_none());
            if row.label.is_none() && !numbers_the_next {
                let mut message = format!("line {number} has no statement, so it is left out");
                if given.contains(&number) {
                    message +=
                        "; typed, it would delete the line of that number above, which is kept";
                    remarks.warnings.push(row.remark(0, message));
                } else {
                    remarks.notes.push(row.remark(0, message));
                }
            }
            continue;
        }
        for (label, if_taken) in waiting.drain(..) {
            if labels.insert(label, number).is_some() {
                remarks.errors.push(if_taken);
            }
        }
        given.insert(number);
        lines.push((number, row));
        next = next.saturating_add(step);
    }
    (lines, labels)
}
