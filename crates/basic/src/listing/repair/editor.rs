//! Judges a statement as the ZX81's editor would, before the rest of the program is known.

use crate::listing::lexer::Labels;
use crate::listing::rows::Row;
use crate::listing::words::Names;
use crate::listing::{Dialect, tokeniser};
use crate::syntax::Statement;

pub(super) struct Editor {
    pub(super) dialect: Dialect,
    labels: Labels,
}

impl Editor {
    pub(super) fn new(rows: &[Row], dialect: Dialect) -> Self {
        // Any line number will do for a label, since only the syntax is judged.
        let labels = rows.iter().filter_map(|row| Some((row.label.clone()?, 0)));
        let labels = labels.collect();
        Self { dialect, labels }
    }

    pub(super) fn accepts(&self, statement: &[char]) -> bool {
        tokeniser::codes(statement, self.dialect, &self.labels, &Names::default())
            .is_some_and(|codes| Statement::parse_line(&codes).is_ok_and(|it| !it.is_empty()))
    }
}
