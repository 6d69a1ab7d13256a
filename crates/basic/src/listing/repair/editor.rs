//! Judges a statement as the ZX81's editor would, before the rest of the program is known.

use crate::listing::Dialect;
use crate::listing::lexer::{self, Labels};
use crate::listing::rows::Row;
use crate::listing::tokeniser::{Rules, tokenise};
use crate::listing::words::Names;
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
        let rules = Rules::Listing {
            dialect: self.dialect,
            names: &Names::default(),
        };
        lexer::listed(statement, self.dialect, &self.labels)
            .and_then(|atoms| tokenise(&atoms, &rules).into_codes())
            .is_ok_and(|codes| Statement::parse_line(&codes).is_ok_and(|it| !it.is_empty()))
    }
}
