//! Puts back the line breaks that printing and copying have added or lost.

mod columns;
mod editor;
mod flat;
mod wrapped;

use self::editor::Editor;
use super::rows::Row;
use super::{Dialect, Remarks};

/// The rows with one BASIC line on each.
pub(super) fn line_breaks(rows: Vec<Row>, dialect: Dialect, remarks: &mut Remarks) -> Vec<Row> {
    let editor = Editor::new(&rows, dialect);
    flat::split(wrapped::join(&rows, &editor, remarks), &editor, remarks)
}
