//! Builds a listing into a tape of one program.

use std::path::Path;

use zeddy_basic::listing::{self, Dialect};

use super::page;
use crate::{Error, Format, Program, Tape};

/// `named` is the dialect that the file's extension suggests.
pub(crate) fn read(
    name: &Path,
    title: &str,
    text: &str,
    named: Dialect,
    mut options: listing::Options,
) -> Result<Tape, Error> {
    if options.likely_dialect.is_none() && named != Dialect::default() {
        options.likely_dialect = Some(named);
    }
    let parsed = listing::parse(text, &options);
    if let Some(promised) = Format::of_path(name) {
        page::refuse(text, promised, &parsed)?;
    }
    let parsed = parsed.map_err(Error::Listing)?;
    let mut tape = Tape::of_programs([match parsed.dialect {
        Dialect::B80 => Program::zx80(title, &parsed.image)?,
        _ => Program::untitled(title, &parsed.image)?,
    }]);
    let remarks = parsed.syntax_errors.iter().chain(&parsed.warnings);
    tape.warnings.extend(remarks.map(ToString::to_string));
    tape.source_map = Some(parsed.source_map);
    tape.format = Some(Format::Listing(parsed.dialect));
    Ok(tape)
}
