//! Places at which to stop.

use std::fmt;
use std::ops::RangeInclusive;

use zeddy_machine::{Machine, Traps};

use super::Condition;
use super::memory::Mirrors;
use crate::hit::{Access, BreakpointId, Cause, Hit};

/// Something to stop at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Breakpoint {
    /// Before a BASIC line.
    Line {
        /// Its number.
        number: u16,
        /// What must be true as well.
        condition: Option<Condition>,
    },
    /// Before the instruction at an address.
    Execute(u16),
    /// After an instruction that reads one of some addresses.
    Read(RangeInclusive<u16>),
    /// After an instruction that writes one of some addresses.
    Write(RangeInclusive<u16>),
    /// After an IN or OUT. A port below 256 stands for any that has it as its low byte.
    Port(u16),
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, range) = match self {
            Self::Line {
                number,
                condition: None,
            } => return write!(f, "line {number}"),
            Self::Line {
                number,
                condition: Some(condition),
            } => return write!(f, "line {number} if {condition}"),
            Self::Port(port) => return write!(f, "port ${port:02X}"),
            Self::Execute(address) => ("execute", &(*address..=*address)),
            Self::Read(range) => ("read", range),
            Self::Write(range) => ("write", range),
        };
        write!(f, "{verb} ${:04X}", range.start())?;
        if range.start() != range.end() {
            write!(f, "-${:04X}", range.end())?;
        }
        Ok(())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Breakpoints {
    all: Vec<(BreakpointId, Breakpoint)>,
    last_id: u32,
}

impl Breakpoints {
    pub(crate) fn all(&self) -> &[(BreakpointId, Breakpoint)] {
        &self.all
    }

    pub(crate) fn add(&mut self, breakpoint: Breakpoint) -> BreakpointId {
        self.find(|other| *other == breakpoint).unwrap_or_else(|| {
            self.last_id += 1;
            self.all.push((BreakpointId(self.last_id), breakpoint));
            BreakpointId(self.last_id)
        })
    }

    pub(crate) fn replace(&mut self, id: BreakpointId, breakpoint: Breakpoint) {
        if let Some((_, old)) = self.all.iter_mut().find(|(other, _)| *other == id) {
            *old = breakpoint;
        }
    }

    pub(crate) fn remove(&mut self, id: BreakpointId) -> bool {
        self.all.extract_if(.., |(other, _)| *other == id).count() > 0
    }

    pub(crate) fn set_traps(&self, traps: &mut Traps) {
        for (_, breakpoint) in &self.all {
            if let Breakpoint::Execute(address) = breakpoint {
                traps.insert(*address);
            }
        }
    }

    pub(super) fn watches_bus(&self) -> bool {
        self.find(|breakpoint| {
            !matches!(breakpoint, Breakpoint::Line { .. } | Breakpoint::Execute(_))
        })
        .is_some()
    }

    pub(super) fn at_address(&self, address: u16) -> Option<Hit> {
        let id = self.find(|breakpoint| *breakpoint == Breakpoint::Execute(address))?;
        Some(Hit {
            id,
            cause: Cause::Execute(address),
        })
    }

    pub(super) fn at_line(&self, line: u16, machine: &Machine) -> Option<Hit> {
        let id = self.find(|breakpoint| {
            matches!(breakpoint, Breakpoint::Line { number, condition }
                if *number == line && condition.as_ref().is_none_or(|condition| condition.holds(machine)))
        })?;
        Some(Hit {
            id,
            cause: Cause::Line(line),
        })
    }

    pub(super) fn catching(&self, access: &Access, mirrors: &Mirrors) -> Option<BreakpointId> {
        self.find(|breakpoint| match (breakpoint, access) {
            (Breakpoint::Read(range), Access::Read { address, .. })
            | (Breakpoint::Write(range), Access::Write { address, .. }) => {
                range.contains(address) || range.contains(&mirrors.cell(*address))
            }
            (Breakpoint::Port(wanted), Access::Port { port, .. }) => {
                wanted == port || *wanted == u16::from(*port as u8)
            }
            _ => false,
        })
    }

    fn find(&self, matches: impl Fn(&Breakpoint) -> bool) -> Option<BreakpointId> {
        self.all
            .iter()
            .find(|(_, breakpoint)| matches(breakpoint))
            .map(|(id, _)| *id)
    }
}
