//! Plain text, in which Markdown's fences, quotations and backticks may mark out the program.

use std::ops::Range;

use super::splitter::Splitter;
use crate::listing::rows::Row;

const FENCES: [&str; 2] = ["```", "~~~"];
const BEFORE_FENCE: [char; 4] = ['>', ' ', '\t', '\u{FEFF}'];

pub(super) fn has_fence(text: &str) -> bool {
    text.lines().any(is_fence)
}

pub(super) fn read(text: &str, splitter: &mut Splitter) {
    // In a listing that has plain lines, `>` and a backtick are BASIC's.
    let is_marked_up = !text.lines().any(is_numbered_line);
    let (mut shared_fence, mut is_quoted_block) = (None, false);
    for (line, row) in (1..).zip(text.split('\n')) {
        let heading = Row::heading_of(row.trim_start());
        let is_listed = heading.is_numbered_statement() || !is_marked_up && heading.is_comment();
        let may_open = is_fence(row) || !is_listed;
        let marks = marks(row, splitter.is_in_block, may_open, &mut shared_fence);
        let may_be_marked = marks.is_empty() && (is_marked_up || is_quoted_block);
        let inner = Some(within_marks(row))
            .filter(|inner| may_be_marked && is_numbered_line(&row[inner.clone()]));
        let inner = inner.unwrap_or(0..row.len());
        let ends_with_mark = marks.last().is_some_and(|last| last.end == row.len());
        let mut marks = marks.into_iter().peekable();
        let mut resume = 0;
        for (column, (index, character)) in (1..).zip(row.char_indices()) {
            if let Some(mark) = marks.next_if(|mark| mark.start == index) {
                splitter.set_in_block(!splitter.is_in_block);
                is_quoted_block = splitter.is_in_block && heading.text.starts_with(&['>']);
                resume = mark.end;
            }
            if index >= resume && inner.contains(&index) {
                splitter.push(character, (line, column));
            }
        }
        if !ends_with_mark {
            splitter.end_row();
        }
    }
}

/// The parts of a row that start or end a block. Where line breaks are lost, they may be anywhere.
///
/// `shared_fence` is the character of a fence that is open, if code followed it on its row.
fn marks(
    row: &str,
    mut is_in_block: bool,
    may_open: bool,
    shared_fence: &mut Option<char>,
) -> Vec<Range<usize>> {
    let margin = row.len() - row.trim_start_matches(BEFORE_FENCE).len();
    let mut marks: Vec<Range<usize>> = Vec::new();
    let mut runs = fence_runs(row).peekable();
    while let Some((character, run)) = runs.next() {
        let text = &row[run.end..runs.peek().map_or(row.len(), |next| next.1.start)];
        let code = code_in(text).map(|start| run.end + start);
        let is_at_margin = run.start == margin;
        let mark = if is_at_margin && code.is_none() {
            0..run.end + text.len()
        } else if is_in_block {
            if is_at_margin {
                0..run.end
            } else if *shared_fence == Some(character) && !text.starts_with(['"', '\\']) {
                let gap = usize::from(row[..run.start].ends_with(' '));
                run.start - gap..run.end
            } else {
                continue;
            }
        } else if let Some(code) = code
            && (may_open || !marks.is_empty())
        {
            (if is_at_margin { 0 } else { run.start })..code
        } else {
            // This fence opens a block that holds no BASIC, so the one that closes it is skipped too.
            runs.next_if(|next| next.0 == character);
            continue;
        };
        is_in_block = !is_in_block;
        let is_shared = is_in_block && (code.is_some() || runs.peek().is_some());
        *shared_fence = is_shared.then_some(character);
        let start = marks.last().map_or(0, |last| last.end).max(mark.start);
        marks.push(start..mark.end);
    }
    marks
}

/// Each run of three or more backticks or tildes.
fn fence_runs(row: &str) -> impl Iterator<Item = (char, Range<usize>)> {
    let mut end = 0;
    row.as_bytes().chunk_by(u8::eq).filter_map(move |run| {
        end += run.len();
        let is_fence = FENCES.iter().any(|it| run.starts_with(it.as_bytes()));
        is_fence.then(|| (char::from(run[0]), end - run.len()..end))
    })
}

/// If the text after a fence holds BASIC, where that begins, after any name of a language.
fn code_in(text: &str) -> Option<usize> {
    let is_code = |text: &str| {
        let row = Row::heading_of(text);
        let is_statement = row
            .after_keyword()
            .is_some_and(|rest| rest.starts_with(&[' ']));
        row.is_numbered_statement() || row.label.is_some() || row.is_directive() || is_statement
    };
    let after_word = |text: &str| text.find(char::is_whitespace).unwrap_or(text.len());
    let margin = text.len() - text.trim_start().len();
    let second = margin + after_word(&text[margin..]);
    let has_line = || {
        let mut spaces = text.match_indices(' ');
        spaces.any(|(at, _)| Row::heading_of(&text[at..]).is_numbered_statement())
    };
    let start = [0, second].into_iter().find(|&at| is_code(&text[at..]));
    start.or_else(|| has_line().then(|| after_word(text)))
}

fn is_fence(row: &str) -> bool {
    let row = row.trim_start_matches(BEFORE_FENCE);
    FENCES.iter().any(|fence| row.starts_with(fence))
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
