//! Puts back the line breaks that printing and copying have added or lost.

mod flat;
mod wrapped;

use super::lexer::{self, Labels};
use super::rows::Row;
use super::tokeniser::{Rules, tokenise};
use super::words::Names;
use super::{Dialect, Remarks};
use crate::syntax::Statement;

/// The rows with one BASIC line on each.
pub(super) fn line_breaks(rows: Vec<Row>, dialect: Dialect, remarks: &mut Remarks) -> Vec<Row> {
    let labels = rows.iter().filter_map(|row| Some((row.label.clone()?, 0)));
    let editor = Editor {
        dialect,
        labels: labels.collect(),
    };
    flat::split(wrapped::join(&rows, &editor, remarks), &editor, remarks)
}

/// Judges a statement by itself, before the rest of the program is known.
struct Editor {
    dialect: Dialect,
    labels: Labels,
}

impl Editor {
    fn accepts(&self, statement: &[char]) -> bool {
        let rules = Rules::Listing {
            dialect: self.dialect,
            names: &Names::default(),
        };
        lexer::listed(statement, self.dialect, &self.labels)
            .and_then(|atoms| tokenise(&atoms, &rules).into_codes())
            .is_ok_and(|codes| Statement::parse_line(&codes).is_ok_and(|it| !it.is_empty()))
    }
}
