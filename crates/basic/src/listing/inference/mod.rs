//! Finds the keywords inside strings and REMs, which a printed listing shows as letters.
//!
//! It changes a line only where the letters could not work, so that a listing of real bytes stays exact.

mod machine_code;
mod val;

use super::Remark;
use super::directives::Directives;
use super::source_line::SourceLine;
use super::words::Names;
use crate::syntax::Statement;
use crate::sysvar;

pub(super) fn keywords(
    lines: &mut [SourceLine],
    names: &Names,
    directives: &Directives,
    notes: &mut Vec<Remark>,
) {
    let size: usize = lines.iter().map(|line| line.codes().len()).sum();
    if size > usize::from(u16::MAX - sysvar::PROGRAM) {
        return;
    }
    let program: Vec<Vec<Statement>> = lines.iter().map(SourceLine::statements).collect();
    val::tokenise_strings(lines, &program, names, directives, notes);
    // Bytes between the lines show that a tool wrote the listing, and would move the lines' addresses.
    if directives.bytes.is_empty() {
        machine_code::tokenise_remarks(lines, &program, notes);
    }
}
