//! Finds what the ZX81's editor would refuse in a listing, and what would stop it as it ran.

mod warnings;

use std::fmt;

use super::reader::Reading;
use super::{Dialect, Options, Remark, builder};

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
    /// The dialect that the text was read in, if it could be read.
    pub dialect: Option<Dialect>,
}

/// Checks a listing for a machine with this many bytes of RAM.
pub fn check(text: &str, options: &Options, ram: usize) -> Checked {
    let mut reading = match Reading::of(text, options) {
        Ok(reading) => reading,
        Err(error) => {
            return Checked {
                findings: vec![(Severity::Error, error.remark())],
                ..Checked::default()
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
        if let Ok(image) = &built {
            warnings.extend(warnings::about_size(&reading, image, ram));
        }
    }
    errors.extend(built.err());
    let errors = errors.into_iter().map(|error| (Severity::Error, error));
    let warnings = warnings.into_iter().map(|it| (Severity::Warning, it));
    let mut findings: Vec<_> = errors.chain(warnings).collect();
    findings.sort_by_key(|(severity, remark)| (remark.line, remark.column, *severity));
    Checked {
        findings,
        notes: reading.remarks.notes,
        dialect: Some(reading.dialect),
    }
}
