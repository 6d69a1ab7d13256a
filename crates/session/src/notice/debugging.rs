//! What the debugger has to tell the user.

use std::fmt;

use crate::BreakpointId;

/// Something that the debugger has to say. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DebugNotice {
    /// BASIC has stopped with an error. This is its [`Diagnosis`](crate::Diagnosis).
    Error(String),
    /// A symbol file beside the tape has been read. This is its path, and what it holds.
    SymbolsFound(String),
    /// A symbol file that nobody named just now did not open, for this reason.
    SymbolsUnread(String),
    /// A breakpoint is on a BASIC line that the program does not have.
    NoSuchLine {
        /// The breakpoint.
        id: BreakpointId,
        /// The line that it is on.
        number: u16,
        /// The first line after that one.
        next: Option<u16>,
    },
    /// A breakpoint's label is no longer among the symbols.
    LabelLost {
        /// The breakpoint.
        id: BreakpointId,
        /// Its address as it was typed.
        label: String,
    },
    /// The trace has as many instructions as it may. This names its file and the limit.
    TraceEnded(String),
    /// The trace's file could not be written, for this reason.
    TraceFailed(String),
}

impl fmt::Display for DebugNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error(diagnosis) => write!(f, "Report {diagnosis}"),
            Self::SymbolsFound(file) => write!(f, "Read {file}"),
            Self::SymbolsUnread(cause) => write!(f, "Symbols were not read from {cause}"),
            Self::NoSuchLine { id, number, next } => {
                write!(f, "There is no line {number}")?;
                next.map_or(Ok(()), |next| write!(f, " (the next is {next})"))?;
                write!(f, ", so breakpoint {id} stops nothing until there is")
            }
            Self::LabelLost { id, label } => write!(
                f,
                "There is no longer a label `{label}`, so breakpoint {id} stops nothing until it is back"
            ),
            Self::TraceEnded(cause) => write!(f, "The trace has ended: {cause}"),
            Self::TraceFailed(cause) => write!(f, "The trace could not be written: {cause}"),
        }
    }
}
