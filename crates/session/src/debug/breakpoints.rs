//! Places at which to stop.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Condition, VariableName};

/// Something to stop at.
#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    /// Before a BASIC line.
    Line {
        /// Its number.
        number: u16,
        /// What must be true as well.
        condition: Option<Condition>,
    },
    /// Before any BASIC line, if something is true.
    AnyLine(Condition),
    /// After a BASIC line that has changed a variable.
    Variable(VariableName),
    /// Before the instruction at an address.
    Execute {
        /// The address.
        address: u16,
        /// What must be true as well.
        condition: Option<Condition>,
    },
    /// After an instruction that reads one of some addresses.
    Read(RangeInclusive<u16>),
    /// After an instruction that writes one of some addresses.
    Write(RangeInclusive<u16>),
    /// After an IN or OUT. A port below 256 stands for any that has it as its low byte.
    Port(u16),
    /// When BASIC raises an error, before it shows the report. STOP and BREAK are no errors.
    Error,
}

impl Breakpoint {
    /// The address of the instruction that it stops before.
    pub fn instruction_address(&self) -> Option<u16> {
        match self {
            Self::Execute { address, .. } => Some(*address),
            _ => None,
        }
    }

    /// What must be true for it to stop.
    pub fn condition(&self) -> Option<&Condition> {
        match self {
            Self::Line { condition, .. } | Self::Execute { condition, .. } => condition.as_ref(),
            Self::AnyLine(condition) => Some(condition),
            _ => None,
        }
    }

    /// The same with another condition, if it is of a kind that has one.
    #[must_use]
    pub fn with_condition(&self, condition: Option<Condition>) -> Self {
        match (self, condition) {
            (&Self::Line { number, .. }, condition) => Self::Line { number, condition },
            (&Self::Execute { address, .. }, condition) => Self::Execute { address, condition },
            (Self::AnyLine(_), Some(condition)) => Self::AnyLine(condition),
            _ => self.clone(),
        }
    }

    /// The same at another address, or at the line of another number.
    pub(super) fn moved_to(&self, start: u16) -> Self {
        let moved = |range: &RangeInclusive<u16>| {
            start..=start.saturating_add(range.end().saturating_sub(*range.start()))
        };
        match self {
            Self::Execute { condition, .. } => Self::Execute {
                address: start,
                condition: condition.clone(),
            },
            Self::Read(range) => Self::Read(moved(range)),
            Self::Write(range) => Self::Write(moved(range)),
            Self::Line { condition, .. } => Self::Line {
                number: start,
                condition: condition.clone(),
            },
            Self::AnyLine(_) | Self::Variable(_) | Self::Port(_) | Self::Error => self.clone(),
        }
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |range: &RangeInclusive<u16>| match (range.start(), range.end()) {
            (start, end) if start == end => format!("${start:04X}"),
            (start, end) => format!("${start:04X}-${end:04X}"),
        };
        match self {
            Self::Line { number, .. } => write!(f, "line {number}"),
            Self::AnyLine(_) => f.write_str("any line"),
            Self::Variable(name) => write!(f, "variable {name}"),
            Self::Execute { address, .. } => write!(f, "execute ${address:04X}"),
            Self::Read(range) => write!(f, "read {}", span(range)),
            Self::Write(range) => write!(f, "write {}", span(range)),
            Self::Port(port) => write!(f, "port ${port:02X}"),
            Self::Error => f.write_str("error"),
        }?;
        self.condition().map_or(Ok(()), |it| write!(f, " if {it}"))
    }
}
