//! What a breakpoint has caught.

use std::fmt;

/// A breakpoint's number, counted from 1 in each session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BreakpointId(pub u32);

impl fmt::Display for BreakpointId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    In,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read {
        address: u16,
        value: u8,
    },
    Write {
        address: u16,
        old: u8,
        new: u8,
    },
    Port {
        direction: Direction,
        port: u16,
        value: u8,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Line(u16),
    Execute(u16),
    Access { pc: u16, access: Access },
    Error(String),
}

/// A breakpoint that has stopped the machine. It prints as one line that says what happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Which breakpoint.
    pub id: BreakpointId,
    pub(crate) cause: Cause,
}

impl Hit {
    pub(crate) fn of_access(id: BreakpointId, access: Access, pc: u16) -> Self {
        Self {
            id,
            cause: Cause::Access { pc, access },
        }
    }
}

impl fmt::Display for Hit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Breakpoint {}: ", self.id)?;
        match &self.cause {
            Cause::Error(diagnosis) => write!(f, "before report {diagnosis}"),
            Cause::Line(number) => write!(f, "before line {number}"),
            Cause::Execute(address) => write!(f, "before the instruction at ${address:04X}"),
            Cause::Access { pc, access } => write!(f, "the instruction at ${pc:04X} {access}"),
        }
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Read { address, value } => write!(f, "read {value} from {address}"),
            Self::Write { address, old, new } => write!(f, "wrote {new} over {old} at {address}"),
            Self::Port {
                direction: Direction::In,
                port,
                value,
            } => write!(f, "read {value} from port ${port:04X}"),
            Self::Port {
                direction: Direction::Out,
                port,
                value,
            } => write!(f, "wrote {value} to port ${port:04X}"),
        }
    }
}
