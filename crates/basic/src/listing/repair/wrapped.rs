//! Joins the rows of a line that was wrapped, as the screen and the printer do at 32 columns.

use super::editor::Editor;
use crate::listing::rows::Row;
use crate::listing::{Dialect, Remark, Remarks, escapes};
use crate::{DisplayFile, keyword};

const COLUMNS: usize = DisplayFile::COLUMNS;
/// LIST gives a line number this many columns.
const NUMBER_WIDTH: usize = 4;
/// Each doubt costs a reading of the whole line, so a line is allowed only so many.
const MOST_DOUBTS: usize = 24;
const MOST_RETREATS: usize = 3;

pub(super) fn join(rows: &[Row], editor: &Editor, remarks: &mut Remarks) -> Vec<Row> {
    let spaced_out = rows.iter().filter(|row| row.blank_rows_above > 0).count();
    let spacing = usize::from(4 * spaced_out >= 3 * rows.len());
    let (mut lines, mut wrapped) = (Vec::new(), Vec::new());
    let mut rest = rows;
    while let [first, below @ ..] = rest {
        let mut line = Wrapped::new(first, below.first(), editor, spacing);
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
        lines.push(line.whole);
    }
    remarks.notes.extend(wrapped.first().map(|row| {
        let others = match wrapped.len() - 1 {
            0 => String::new(),
            1 => "; so is one more line".to_owned(),
            count => format!("; so are {count} more lines"),
        };
        row.remark(
            0,
            format!("the line above is wrapped onto this row, and is joined up{others}"),
        )
    }));
    lines
}

/// How a row ends.
#[derive(Clone, Copy)]
struct Ending {
    /// The columns up to its last character that is no space.
    width: usize,
    spaces: usize,
}

impl Ending {
    fn of(row: &Row, indent: usize, dialect: Dialect) -> Self {
        let (mut rest, mut cells, mut width) = (&row.text[..], indent, 0);
        while let [first, after @ ..] = rest {
            let length = match first {
                '%' => 1,
                '\\' => escapes::read(after, dialect).map_or(0, |escape| escape.1),
                _ => 0,
            };
            rest = &after[length.min(after.len())..];
            cells += 1;
            width = if first.is_whitespace() { width } else { cells };
        }
        let spaces = cells - width;
        // A tool that wraps text counts an escape's characters, and not the one cell that it shows as.
        if indent + row.text.len() == COLUMNS {
            width = COLUMNS - spaces;
        }
        Self { width, spaces }
    }

    /// Whether the row has no room for the start of the next. An editor may have trimmed a space.
    fn is_full(self, next: &Row) -> bool {
        let word = next.text.iter().take_while(|c| !c.is_whitespace()).count();
        let filled = self.width + self.spaces;
        (COLUMNS - 1..=COLUMNS).contains(&self.width)
            || self.spaces > 0 && filled <= COLUMNS && filled + word >= COLUMNS
    }

    /// The spaces that stood between its last character and the next row.
    fn gap(self) -> usize {
        match COLUMNS.checked_sub(self.width) {
            Some(room) if self.spaces == 0 => room,
            Some(room) => room.min(self.spaces),
            None => 1,
        }
    }
}

struct Wrapped<'a> {
    editor: &'a Editor,
    /// The blank rows that this listing has between all its rows.
    spacing: usize,
    /// The indentation that the whole listing has.
    margin: usize,
    whole: Row,
    ending: Ending,
    is_remark: bool,
    is_in_string: bool,
    doubts: usize,
    assumed_spaces: Vec<Remark>,
}

impl<'a> Wrapped<'a> {
    fn new(first: &Row, next: Option<&Row>, editor: &'a Editor, spacing: usize) -> Self {
        let digits = first.text.iter().take_while(|c| c.is_ascii_digit()).count();
        // It may be as it was wrapped, or may have gained a margin or lost the spaces before its number.
        let indents = [first.indent, NUMBER_WIDTH.saturating_sub(digits), 0];
        let layouts = indents.map(|indent| {
            let margin = first.indent.saturating_sub(indent);
            (Ending::of(first, indent, editor.dialect), margin)
        });
        let possible = layouts.into_iter().rev().filter(|(ending, margin)| {
            ending.width <= COLUMNS && next.is_some_and(|next| *margin <= next.indent)
        });
        let (ending, margin) = possible
            .max_by_key(|layout| layout.0.width)
            .unwrap_or(layouts[0]);
        let is_remark = first.keyword() == Some(keyword::REM);
        Self {
            editor,
            spacing,
            margin,
            whole: first.clone(),
            ending,
            is_remark,
            is_in_string: !is_remark && first.has_odd_quotes(),
            doubts: 0,
            assumed_spaces: Vec::new(),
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
            below[..count].iter().for_each(|row| self.append(row));
        }
        count
    }

    fn may_go_on_in(&mut self, row: &Row) -> bool {
        let is_full = self.ending.is_full(row);
        let is_adjacent = row.blank_rows_above <= self.spacing || self.is_in_string && is_full;
        let is_later = row.number > self.whole.number;
        let begins_line = row.number.is_some()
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
        if is_full && !is_own_line {
            return true;
        }
        self.doubts += 1;
        !self.editor.accepts(self.whole.statement())
    }

    /// Whether a row that begins with a semicolon is more like BASIC than like a comment.
    fn is_print_item(&self, row: &Row) -> bool {
        let has_lower_case = |row: &Row| row.text.iter().any(char::is_ascii_lowercase);
        match row.text[..] {
            [';', '"', ..] | [';'] => true,
            [';', ' ' | '\t', ..] => false,
            [';', ..] => !has_lower_case(row) || self.whole.statement()[0].is_ascii_lowercase(),
            _ => false,
        }
    }

    fn append(&mut self, row: &Row) {
        let indent = row.indent.saturating_sub(self.margin);
        let blank_rows = row
            .blank_rows_above
            .saturating_sub(self.spacing)
            .min(DisplayFile::ROWS);
        let gap = self.ending.gap() + blank_rows * COLUMNS;
        if self.is_in_string && gap > self.ending.spaces.max(1) {
            let message =
                format!("the string is given {gap} spaces before this row, as on the screen");
            self.assumed_spaces.push(row.remark(0, message));
        }
        self.whole
            .truncate(self.whole.text.len() - self.ending.spaces);
        self.whole.append(gap + indent, row);
        self.ending = Ending::of(row, indent, self.editor.dialect);
        self.is_in_string ^= !self.is_remark && row.has_odd_quotes();
    }

    /// A warning for a comment that may be the rest of this line.
    fn doubt_about_comment(&self, row: &Row) -> Option<Remark> {
        let is_next =
            self.whole.number.is_some() && row.is_comment() && row.blank_rows_above <= self.spacing;
        let is_more_remark = self.is_remark
            && self.ending.width == COLUMNS
            && !row.text.iter().any(char::is_ascii_lowercase);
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
        (is_next && (is_more_remark || is_more_print())).then(|| {
            row.remark(0, "this row is taken for a comment; if it belongs to the row above, end that one with \\")
        })
    }
}
