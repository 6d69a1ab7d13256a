//! Measures rows against the 32 columns of the screen and the printer.

use crate::DisplayFile;
use crate::listing::rows::Row;
use crate::listing::{Dialect, escapes};

pub(super) const COLUMNS: usize = DisplayFile::COLUMNS;

/// How a whole listing is laid out.
#[derive(Clone, Copy)]
pub(super) struct Style {
    dialect: Dialect,
    /// The blank rows that it has between all its rows.
    pub(super) spacing: usize,
    /// Some row fits only if each escape takes one column, as it does on the screen. Without that
    /// sign, a tool may have wrapped the text and counted an escape's characters.
    counts_cells: bool,
}

impl Style {
    pub(super) fn of(rows: &[Row], dialect: Dialect) -> Self {
        let fits_only_as_cells =
            |row: &Row| row.text.len() > COLUMNS && cells(row, dialect).0 <= COLUMNS;
        Self {
            dialect,
            spacing: usize::from(is_double_spaced(rows)),
            counts_cells: rows.iter().any(fits_only_as_cells),
        }
    }

    /// How a row ends, if it begins so many columns in.
    pub(super) fn ending(self, row: &Row, indent: usize) -> Ending {
        let (cells, spaces) = cells(row, self.dialect);
        let is_full_as_text = !self.counts_cells && indent + row.text.len() == COLUMNS;
        let columns = if is_full_as_text {
            COLUMNS
        } else {
            indent + cells
        };
        Ending {
            width: columns - spaces,
            spaces,
            may_lack_spaces: is_full_as_text && spaces == 0 && indent + cells < COLUMNS,
        }
    }
}

/// Whether most of the program's rows have a blank one above them. The paragraphs around the
/// program are counted only if it has too few lines to show that by itself.
fn is_double_spaced(rows: &[Row]) -> bool {
    let first = rows.iter().position(Row::is_numbered_statement);
    let last = rows.iter().rposition(Row::is_numbered_statement);
    let rows = match first.zip(last) {
        Some((first, last)) if first < last => &rows[first + 1..=last],
        _ => rows,
    };
    let spaced_out = rows.iter().filter(|row| row.blank_rows_above > 0).count();
    4 * spaced_out >= 3 * rows.len()
}

/// The cells that a row's text shows as, and how many of those at its end are spaces.
fn cells(row: &Row, dialect: Dialect) -> (usize, usize) {
    let (mut rest, mut cells, mut spaces) = (&row.text[..], 0, 0);
    while let [first, after @ ..] = rest {
        let length = match first {
            '%' => 1,
            '\\' => escapes::read(after, dialect).map_or(0, |escape| escape.1),
            _ => 0,
        };
        rest = &after[length.min(after.len())..];
        cells += 1;
        spaces = if first.is_whitespace() { spaces + 1 } else { 0 };
    }
    (cells, spaces)
}

/// How a row ends.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    /// The columns up to its last character that is no space.
    pub(super) width: usize,
    pub(super) spaces: usize,
    /// It is full as text, but on the screen it would have had spaces after it.
    pub(super) may_lack_spaces: bool,
}

impl Ending {
    /// Whether the row has no room for the start of the next. An editor may have trimmed a space.
    pub(super) fn is_full(self, next: &Row) -> bool {
        let word = next.text.iter().take_while(|c| !c.is_whitespace()).count();
        let filled = self.width + self.spaces;
        (COLUMNS - 1..=COLUMNS).contains(&self.width)
            || self.spaces > 0 && filled <= COLUMNS && filled + word >= COLUMNS
    }

    /// The spaces that stood between its last character and the next row.
    pub(super) fn gap(self) -> usize {
        match COLUMNS.checked_sub(self.width) {
            Some(room) if self.spaces == 0 => room,
            Some(room) => room.min(self.spaces),
            None => 1,
        }
    }
}
