//! ZX80 BASIC as text, as in EightyOne's `.b80`. Rows, escapes and directives are the ZX81's.

mod tokeniser;
mod writer;

use super::directives::Directives;
use super::rows::{self, Row};
use super::{Dialect, Options, Parsed, Remark, numbering, reader};
use crate::charset::NEWLINE;
use crate::zx80::{image, keyword};

pub use tokeniser::{typed_line, typed_text};
pub(super) use writer::{write, write_with_state};

/// Whether a listing is a ZX80's: because it is said to be, or uses a function that only it has.
pub(super) fn is_meant(text: &str, options: &Options) -> bool {
    let uses_own_function = |row: &Row| {
        let statement = String::from_iter(row.statement()).to_ascii_uppercase();
        let mut outside_strings = statement.split('"').step_by(2);
        row.number.is_some()
            && !statement.contains("REM")
            && outside_strings.any(|part| part.replace(' ', "").contains("TL$("))
    };
    let (directives, rows) = split(text);
    let named = Directives::read(&directives)
        .ok()
        .and_then(|read| read.dialect);
    match options.dialect.or(named) {
        Some(dialect) => dialect == Dialect::B80,
        None => options.likely_dialect == Some(Dialect::B80) || rows.iter().any(uses_own_function),
    }
}

fn split(text: &str) -> (Vec<Row>, Vec<Row>) {
    rows::split(text).into_iter().partition(Row::is_directive)
}

/// Builds the contents of a `.o` file from a listing, or says where it first goes wrong.
pub fn parse(text: &str) -> Result<Parsed, Remark> {
    let (directives, rows) = split(text);
    let directives = Directives::read(&directives)?;
    let mut warnings = Vec::new();
    let rows = numbering::trim_prose(&rows, false, &mut warnings);
    let (mut lines, _) = numbering::assign(rows, false, Dialect::B80)?;
    if lines.is_empty() && directives.bytes.is_empty() {
        return Err(Row::default().remark(0, "there are no BASIC lines in this text"));
    }
    let keep_order = directives.keep_order || !directives.bytes.is_empty();
    if !keep_order {
        reader::put_in_order(&mut lines, &mut warnings);
    }
    let mut pieces = directives.bytes;
    for &(number, row) in &lines {
        let codes = tokeniser::statement(row.statement()).map_err(|error| row.locate(error))?;
        let is_escaped = row.statement().starts_with(&['\\']);
        if !is_escaped && !codes.first().copied().is_some_and(keyword::is_statement) {
            return Err(row.remark(row.start, "this is not a statement that a ZX80 has"));
        }
        pieces.push((
            row.line(),
            [&number.to_be_bytes()[..], &codes, &[NEWLINE]].concat(),
        ));
    }
    if keep_order {
        pieces.sort_by_key(|piece| piece.0);
    }
    if let Some((_, remark)) = directives.start {
        warnings.push(Remark {
            message: "a ZX80 program cannot start itself".to_owned(),
            ..remark
        });
    }
    let last_line = pieces.last().map_or(1, |piece| piece.0);
    let program: Vec<u8> = pieces.into_iter().flat_map(|piece| piece.1).collect();
    let image = image::build(&program, &directives.variables).ok_or_else(|| Remark {
        line: last_line,
        column: 1,
        message: format!(
            "the program has {} bytes, which is more than any ZX80 holds",
            program.len()
        ),
    })?;
    Ok(Parsed {
        image,
        dialect: Dialect::B80,
        warnings,
    })
}
