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

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Access {
    #[error("read {value} from {address}")]
    Read { address: u16, value: u8 },
    #[error("wrote {new} over {old} at {address}")]
    Write { address: u16, old: u8, new: u8 },
    #[error("read {value} from port ${port:04X}")]
    In { port: u16, value: u8 },
    #[error("wrote {value} to port ${port:04X}")]
    Out { port: u16, value: u8 },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("before line {0}")]
    Line(u16),
    #[error("before the instruction at ${0:04X}")]
    Execute(u16),
    #[error("the instruction at ${pc:04X} {access}")]
    Access { pc: u16, access: Access },
    #[error("{0}")]
    Variable(String),
    #[error("before report {0}")]
    Error(String),
}

/// A breakpoint that has stopped the machine. It prints as one line that says what happened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Breakpoint {id}: {cause}")]
pub struct Hit {
    /// Which breakpoint.
    pub id: BreakpointId,
    pub(crate) cause: Cause,
}
