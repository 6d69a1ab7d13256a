//! Finds what the ZX81's editor would refuse in a line.

use super::source_line::SourceLine;
use super::{Remark, TextError, hints, numbering};
use crate::keyword;
use crate::syntax::{Statement, can_be_typed};

/// The first thing in a line that the editor would refuse, with any hint.
pub(super) fn first_in(line: &SourceLine) -> Option<Remark> {
    // People POKE a REM's number, to 0 or out of reach, to keep it from being edited.
    if line.number > numbering::LAST_TYPABLE
        && line.codes().first() != Some(&keyword::REM)
        && line.is_storable
    {
        return Some(line.row.remark(0, numbering::TOO_BIG));
    }
    let mut in_tokens = line.tokens.error.clone();
    let in_grammar = match Statement::parse_line(line.codes()) {
        Ok(statements) => {
            in_tokens.take_if(|error| is_after_tape_name(error, &statements, line));
            None
        }
        Err(error) if is_poked(line, error.span.start) => None,
        Err(it) => Some(TextError::new(line.index_of(it.span.start), it.message)),
    };
    let errors = in_tokens.into_iter().chain(in_grammar);
    let mut error = errors.min_by_key(|error| error.column)?;
    if let Some(hint) = hints::hint(line.row.statement(), error.column - 1) {
        error.message = format!("{}; {hint}", error.message);
    }
    Some(line.row.locate(&error))
}

fn is_after_tape_name(error: &TextError, statements: &[Statement], line: &SourceLine) -> bool {
    let last = statements
        .last()
        .filter(|it| matches!(it.keyword, keyword::LOAD | keyword::SAVE));
    last.is_some_and(|it| error.column - 1 > line.index_of(it.operands[0].span.end - 1))
}

/// Whether the code at an offset has no key, so that the line was made with POKE and never met the editor.
fn is_poked(line: &SourceLine, offset: usize) -> bool {
    let code = line.codes().get(offset);
    code.is_some_and(|&code| !can_be_typed(code))
}
