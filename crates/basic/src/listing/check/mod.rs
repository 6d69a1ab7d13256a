//! Finds what the ZX81's editor would refuse in a listing, and what would stop it as it ran.

mod hints;
mod warnings;

use std::fmt;

use super::reader::Reading;
use super::source_line::SourceLine;
use super::{Dialect, Options, Remark, TextError, builder, numbering};
use crate::syntax::Statement;
use crate::{charset, keyword};

const LAST_TYPABLE_LINE: u16 = 9999;

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The editor would refuse the line.
    Error,
    /// The program may stop or go astray there, or some of it may be lost.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// What [`check`] has to say.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// The mistakes, in the order of the text.
    pub findings: Vec<(Severity, Remark)>,
    /// What was moved or assumed in reading the text, and the prose that was left out.
    pub notes: Vec<Remark>,
}

/// Checks a listing for a machine with this many bytes of RAM.
pub fn check(text: &str, options: &Options, ram: usize) -> Checked {
    let mut reading = match Reading::of(text, options) {
        Ok(reading) => reading,
        Err(error) => {
            return Checked {
                findings: vec![(Severity::Error, error)],
                notes: Vec::new(),
            };
        }
    };
    let mut errors = std::mem::take(&mut reading.remarks.errors);
    let lines = reading.lines.iter().chain(&reading.replaced);
    errors.extend(lines.filter_map(|line| reading.error_in(line)));
    let built = builder::assemble(&mut reading, options);
    let mut warnings = std::mem::take(&mut reading.remarks.warnings);
    if reading.dialect == Dialect::B80 {
        let note = "this is a ZX80 listing, so only its characters and keywords are checked";
        reading.remarks.notes.push(Remark::new((1, 1), note));
    } else {
        warnings.extend(warnings::about_lines(&reading));
        warnings.extend(
            built
                .iter()
                .find_map(|image| warnings::about_size(&reading, image, ram)),
        );
    }
    errors.extend(built.err());
    let errors = errors.into_iter().map(|error| (Severity::Error, error));
    let warnings = warnings.into_iter().map(|it| (Severity::Warning, it));
    let mut findings: Vec<_> = errors.chain(warnings).collect();
    findings.sort_by_key(|(severity, remark)| (remark.line, remark.column, *severity));
    Checked {
        findings,
        notes: reading.remarks.notes,
    }
}

/// The first thing in a line that the editor would refuse, with any hint.
pub(super) fn syntax_error(line: &SourceLine) -> Option<Remark> {
    // People POKE a REM's number, to 0 or out of reach, to keep it from being edited.
    if line.number > LAST_TYPABLE_LINE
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
        Err(error) => Some(TextError::new(
            line.index_of(error.span.start),
            error.message,
        )),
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
    code.is_some_and(|&code| charset::glyph(code).is_none() && keyword::spelling(code).is_none())
}
