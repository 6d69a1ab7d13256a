//! Plain text, in which Markdown's fences, quotations and backticks may mark out the program.

use std::ops::Range;

use super::Splitter;

pub(super) fn has_fence(text: &str) -> bool {
    text.lines().any(is_fence)
}

pub(super) fn read(text: &str, splitter: &mut Splitter) {
    // In a listing that has plain lines, `>` and a backtick are BASIC's.
    let is_marked_up = !text.lines().any(is_numbered_line);
    for (line, row) in (1..).zip(text.split('\n')) {
        if is_fence(row) {
            splitter.set_in_block(!splitter.is_in_block);
            continue;
        }
        let inner = Some(within_marks(row))
            .filter(|inner| is_marked_up && is_numbered_line(&row[inner.clone()]));
        let inner = inner.unwrap_or(0..row.len());
        for (column, (index, character)) in (1..).zip(row.char_indices()) {
            if inner.contains(&index) {
                splitter.push(character, (line, column));
            }
        }
        splitter.end_row();
    }
}

fn is_fence(row: &str) -> bool {
    let row = row.trim_start_matches(['>', ' ', '\t', '\u{FEFF}']);
    row.starts_with("```") || row.starts_with("~~~")
}

fn is_numbered_line(row: &str) -> bool {
    let row = row.trim_start();
    let rest = row.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < row.len() && rest.trim_start().starts_with(char::is_alphabetic)
}

/// The part of a row after any `>`, and between any backticks.
fn within_marks(row: &str) -> Range<usize> {
    let quoted = row.trim_start_matches(['>', ' ', '\t']);
    let start = row.len() - quoted.len();
    let code = quoted.trim_end().strip_prefix('`');
    match code.and_then(|code| code.strip_suffix('`')) {
        Some(code) => start + 1..start + 1 + code.len(),
        None => start..row.len(),
    }
}
