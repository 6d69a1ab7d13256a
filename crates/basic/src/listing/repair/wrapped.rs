//! Joins the rows of a line that was wrapped, as the screen and the printer do at 32 columns.

use super::columns::{COLUMNS, Ending, Style};
use super::editor::Editor;
use crate::DisplayFile;
use crate::listing::lexer::leading_digits;
use crate::listing::rows::Row;
use crate::listing::{Dialect, Remark, Remarks};

/// LIST gives a line number this many columns.
const NUMBER_WIDTH: usize = 4;
/// Each doubtful row means parsing the whole line again, so their number is limited.
const MOST_DOUBTS: usize = 24;
/// How many of the longest joins are tried, in search of one that the editor accepts.
const MOST_RETREATS: usize = 3;

const LOST_SPACES: &str = "spaces may be missing before this row and others like it: \
    the row above is full as text, but would not be on the screen, where an escape takes one column";

pub(super) fn join(rows: &[Row], editor: &Editor, remarks: &mut Remarks) -> Vec<Row> {
    let style = Style::of(rows, editor.dialect);
    let (mut lines, mut wrapped) = (Vec::new(), Vec::new());
    let (mut rest, mut lost_spaces) = (rows, None);
    while let [first, below @ ..] = rest {
        let mut line = Wrapped::new(first, below.first(), editor, style);
        let count = match first.number.and(first.keyword()) {
            Some(_) => line.take_from(below),
            None => 0,
        };
        rest = &below[count..];
        wrapped.extend(below[..count].first());
        remarks.notes.append(&mut line.assumed_spaces);
        remarks
            .warnings
            .extend(rest.first().and_then(|row| line.doubt_about_comment(row)));
        lost_spaces = lost_spaces.or(line.lost_spaces);
        lines.push(line.whole);
    }
    remarks.notes.extend(lost_spaces);
    if let Some(row) = wrapped.first() {
        let others = match wrapped.len() - 1 {
            0 => String::new(),
            1 => "; so is one more line".to_owned(),
            count => format!("; so are {count} more lines"),
        };
        let message = format!("the line above is wrapped onto this row, and is joined up{others}");
        remarks.notes.push(row.remark(0, message));
    }
    lines
}

/// A line, and the rows that have been joined to it so far.
struct Wrapped<'a> {
    editor: &'a Editor,
    style: Style,
    /// The indentation that the whole listing has.
    margin: usize,
    whole: Row,
    ending: Ending,
    is_remark: bool,
    is_in_string: bool,
    doubts: usize,
    assumed_spaces: Vec<Remark>,
    /// The first row before which spaces may have been trimmed away.
    lost_spaces: Option<Remark>,
}

impl<'a> Wrapped<'a> {
    fn new(first: &Row, next: Option<&Row>, editor: &'a Editor, style: Style) -> Self {
        // It may be as it was wrapped, or may have gained a margin or lost the spaces before its number.
        let before_number = NUMBER_WIDTH.saturating_sub(leading_digits(&first.text));
        let indents = [first.indent, before_number, 0];
        let layouts = indents.map(|indent| {
            let margin = first.indent.saturating_sub(indent);
            (style.ending(first, indent), margin)
        });
        let possible = layouts.into_iter().rev().filter(|(ending, margin)| {
            ending.width <= COLUMNS && next.is_some_and(|next| *margin <= next.indent)
        });
        // Where the row ends in spaces, the widest layout could take the margin for part of the line.
        let likelihood = |&(ending, margin): &(Ending, usize)| {
            let next_fits =
                next.is_some_and(|next| style.ending(next, next.indent - margin).width <= COLUMNS);
            let is_exact = ending.width + ending.spaces == COLUMNS;
            (next_fits, is_exact, ending.width)
        };
        let (ending, margin) = possible.max_by_key(likelihood).unwrap_or(layouts[0]);
        let is_remark = first.is_remark();
        Self {
            editor,
            style,
            margin,
            whole: first.clone(),
            ending,
            is_remark,
            is_in_string: !is_remark && first.has_odd_quotes(),
            doubts: 0,
            assumed_spaces: Vec::new(),
            lost_spaces: None,
        }
    }

    /// Joins on as many rows as make a line that the editor accepts, and says how many.
    fn take_from(&mut self, below: &[Row]) -> usize {
        let first = self.whole.clone();
        let mut steps = vec![(first.text.len(), self.ending)];
        let mut certain = 0;
        for (count, row) in below.iter().enumerate() {
            if !self.may_go_on_in(row) {
                break;
            }
            let is_certain = self.ending.is_full(row) && row.number.is_none() && !row.is_comment();
            certain += usize::from(is_certain && certain == count);
            self.append(row);
            steps.push((self.whole.text.len(), self.ending));
        }
        if steps.len() == 1 {
            return 0;
        }
        let accepts = |&count: &usize| {
            self.editor
                .accepts(&self.whole.text[first.start..steps[count].0])
        };
        let mut counts = (1..steps.len()).rev().take(MOST_RETREATS).chain([0]);
        // A line with a mistake in it is wrapped like any other.
        let count = counts.find(accepts).unwrap_or(certain);
        if count + 1 < steps.len() {
            self.whole = first;
            self.ending = steps[0].1;
            self.is_in_string = !self.is_remark && self.whole.has_odd_quotes();
            self.assumed_spaces.clear();
            self.lost_spaces = None;
            below[..count].iter().for_each(|row| self.append(row));
        }
        count
    }

    fn may_go_on_in(&mut self, row: &Row) -> bool {
        let is_full = self.ending.is_full(row);
        let is_adjacent =
            row.blank_rows_above <= self.style.spacing || self.is_in_string && is_full;
        let is_later = row.number > self.whole.number;
        // `396+LETTER` is more likely the rest of a sum than a LET in line 396.
        let after_number = row.text.get(leading_digits(&row.text));
        let is_sum = is_full && after_number == Some(&'+') && row.step.is_none();
        let begins_line = row.number.is_some()
            && !is_sum
            && (row.keyword().is_some()
                || row.statement().starts_with(&['\\'])
                || self.is_remark && is_later && row.has_spaced_number());
        if row.block != self.whole.block || !is_adjacent || self.doubts == MOST_DOUBTS {
            return false;
        }
        if self.is_in_string {
            self.doubts += usize::from(begins_line || !is_full);
            let is_text = !begins_line || is_full && !(is_later && row.has_clear_keyword());
            return is_text && self.ending.width <= COLUMNS;
        }
        if begins_line || row.is_comment() && !(is_full && self.is_print_item(row)) {
            return false;
        }
        // EightyOne gives a number to a row that has none.
        let is_own_line = self.editor.dialect == Dialect::B81 && row.has_clear_keyword();
        let is_prose =
            row.blank_rows_above > 0 && row.has_lower_case() && !self.whole.has_lower_case();
        if is_full && !is_own_line && !is_prose {
            return true;
        }
        self.doubts += 1;
        !self.editor.accepts(self.whole.statement())
    }

    /// Whether a row that begins with a semicolon is more like BASIC than like a comment.
    fn is_print_item(&self, row: &Row) -> bool {
        match row.text[..] {
            [';', '"', ..] | [';'] => true,
            [';', ' ' | '\t', ..] => false,
            [';', ..] => !row.has_lower_case() || self.whole.statement()[0].is_ascii_lowercase(),
            _ => false,
        }
    }

    fn append(&mut self, row: &Row) {
        let indent = row.indent.saturating_sub(self.margin);
        let blank_rows = row.blank_rows_above.saturating_sub(self.style.spacing);
        let gap = self.ending.gap() + blank_rows.min(DisplayFile::ROWS) * COLUMNS;
        if self.is_in_string && gap > self.ending.spaces.max(1) {
            let message =
                format!("the string is given {gap} spaces before this row, as on the screen");
            self.assumed_spaces.push(row.remark(0, message));
        }
        if self.ending.may_lack_spaces {
            self.lost_spaces
                .get_or_insert_with(|| row.remark(0, LOST_SPACES));
        }
        self.whole
            .truncate(self.whole.text.len() - self.ending.spaces);
        self.whole.append(gap + indent, row);
        self.ending = self.style.ending(row, indent);
        self.is_in_string ^= !self.is_remark && row.has_odd_quotes();
    }

    /// Whether the line's last row ends at the screen's edge. One that falls short counts only if
    /// the line shows other signs of having been on the screen.
    fn reaches_the_edge(&self, next: &Row) -> bool {
        let Ending { width, spaces, .. } = self.ending;
        let was_wrapped = self.whole.last_line() > self.whole.line();
        let is_aligned = self.whole.indent + leading_digits(&self.whole.text) == NUMBER_WIDTH;
        width == COLUMNS
            || width + spaces == COLUMNS
            || (was_wrapped || is_aligned) && self.ending.is_full(next)
    }

    /// A warning for a comment that may be the rest of this line.
    fn doubt_about_comment(&self, row: &Row) -> Option<Remark> {
        let is_next = self.whole.number.is_some()
            && row.is_comment()
            && row.blank_rows_above <= self.style.spacing;
        let is_more_remark = || {
            self.reaches_the_edge(row)
                && !row.has_lower_case()
                && (self.is_remark || self.whole.mentions("THENREM"))
        };
        let is_more_print = || {
            let joined = [self.whole.statement(), &row.text].concat();
            !self.is_remark && self.is_print_item(row) && self.editor.accepts(&joined)
        };
        if is_next && !self.is_remark && row.text.starts_with(&['\'', '"']) {
            return Some(row.remark(
                0,
                "this row is taken for a comment; the ZX81 has no ' to start a new row in PRINT",
            ));
        }
        (is_next && (is_more_remark() || is_more_print())).then(|| {
            row.remark(0, "this row is taken for a comment; if it belongs to the row above, end that one with \\")
        })
    }
}
