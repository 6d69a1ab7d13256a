//! Tells the program from the title, notes and page around it. A note or a warning names whatever is left out.

use std::collections::HashSet;

use super::rows::Row;
use super::{Remarks, blocks};

/// Where a document has blocks of code that hold BASIC, the rows of those alone.
pub(super) fn keep_blocks(rows: Vec<Row>, remarks: &mut Remarks) -> Vec<Row> {
    let blocks_with = |is_basic: fn(&Row) -> bool| -> HashSet<usize> {
        let basic = rows.iter().filter(|row| is_basic(row));
        basic.filter_map(|row| row.block).collect()
    };
    let is_numbered = |row: &Row| row.number.is_some() && is_line(row, false);
    let mut blocks =
        blocks_with(|row| row.label.is_some() || row.number.is_some() && is_line(row, false));
    if blocks.is_empty() && !rows.iter().any(is_numbered) {
        blocks = blocks_with(Row::has_clear_keyword);
    }
    let is_kept = |row: &Row| blocks.is_empty() || row.block.is_some_and(|it| blocks.contains(&it));
    let kept = rows.iter().map(is_kept).collect();
    leave_out(rows, kept, remarks)
}

/// The rows without the title above the program, the notes below it, and paragraphs within it.
pub(super) fn trim(rows: Vec<Row>, unnumbered: bool, remarks: &mut Remarks) -> Vec<Row> {
    let is_line = |row: &Row| is_line(row, unnumbered);
    let first = rows.iter().find(|row| is_line(row));
    let first_number = first.and_then(|row| row.number);
    let is_in_capitals = first.is_none_or(|row| !matches!(row.statement(), ['a'..='z', ..]));
    let may_be_mistyped = |row: &Row| {
        let is_sentence = is_in_capitals && row.has_lower_case();
        match row.number {
            Some(_) => !is_list_item(row) && (!is_sentence || row.statement().contains(&'=')),
            None => row.has_clear_keyword() && !is_sentence,
        }
    };
    let mut kept = Vec::new();
    for paragraph in rows.chunk_by(|_, row| row.blank_rows_above == 0) {
        let is_code = unnumbered
            || paragraph
                .iter()
                .any(|it| is_line(it) || may_be_mistyped(it));
        kept.resize(kept.len() + paragraph.len(), is_code);
    }
    // A mistyped first line must not pass for a title, but "1K CHESS" and "1007 CHECKERS" are titles.
    let leads_in = |row: &Row| {
        let fits = first_number.is_none() || row.number < first_number;
        row.number.is_some()
            && !is_list_item(row)
            && (fits && (row.has_spaced_number() || row.after_keyword().is_some())
                || row.statement().contains(&'='))
    };
    let trails = |row: &Row| unnumbered || row.number.is_some() && !is_list_item(row);
    let candidates = || (0..rows.len()).filter(|&index| kept[index]);
    let start = candidates().find(|&index| is_line(&rows[index]) || leads_in(&rows[index]));
    let last = candidates().rfind(|&index| is_line(&rows[index]) || trails(&rows[index]));
    for (index, is_kept) in kept.iter_mut().enumerate() {
        *is_kept &= start.is_some_and(|start| start <= index) && Some(index) <= last;
    }
    leave_out(rows, kept, remarks)
}

fn is_line(row: &Row, unnumbered: bool) -> bool {
    let is_sentence = matches!(row.statement(), ['A'..='Z', 'a'..='z', ..]);
    match row.number {
        Some(_) => {
            row.has_clear_keyword()
                || row.after_keyword().is_some() && is_like_code(row)
                || row.statement().starts_with(&['\\'])
                || matches!(row.statement(), ['[', rest @ ..] if blocks::base(rest).is_some())
        }
        None if row.label.is_some() => true,
        None => row.has_clear_keyword() && (unnumbered || is_like_code(row) && !is_sentence),
    }
}

fn is_like_code(row: &Row) -> bool {
    row.statement().iter().any(|&c| c == '"' || c == '=')
        || row.after_keyword().is_some_and(|rest| {
            rest.iter().all(|c| c.is_ascii_digit() || *c == ' ')
                && rest.iter().any(char::is_ascii_digit)
        })
}

/// Whether a row is certainly a line, and not a sentence such as `3 new games`.
fn is_surely_line(row: &Row) -> bool {
    row.is_numbered_statement() && (!row.has_lower_case() || is_like_code(row))
}

/// Whether a row is an item of a numbered list, such as `1. Load the tape`.
fn is_list_item(row: &Row) -> bool {
    matches!(row.statement(), ['.' | ')', ' ', ..])
}

/// The rows that are kept, with a note for each run of the others.
fn leave_out(rows: Vec<Row>, kept: Vec<bool>, remarks: &mut Remarks) -> Vec<Row> {
    let last = kept.iter().rposition(|&is_kept| is_kept);
    let mut program = Vec::new();
    let mut is_noted = false;
    for (index, (row, is_kept)) in rows.into_iter().zip(kept).enumerate() {
        if is_kept {
            is_noted = false;
            program.push(row);
        } else if is_surely_line(&row) {
            let message = "this looks like a line, but it is outside the program's blocks of code, so it is left out";
            remarks.warnings.push(row.remark(0, message));
        } else if !is_noted && !row.is_comment() {
            is_noted = true;
            let side = if program.is_empty() {
                "above"
            } else if Some(index) > last {
                "below"
            } else {
                "between the parts of"
            };
            remarks
                .notes
                .push(row.remark(0, format!("the text {side} the program is left out")));
        }
    }
    program
}
