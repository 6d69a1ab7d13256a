//! Says how a program ran away.

use std::fmt;

/// Where a program left its own code, and what else was seen. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Runaway {
    pub(crate) departure: Departure,
    pub(crate) has_restarted: bool,
    /// The instruction that changed IX in SLOW, unless that is itself the departure.
    pub(crate) ix_changed_at: Option<u16>,
    /// The instruction that swapped AF' in SLOW.
    pub(crate) af_swapped_at: Option<u16>,
    /// An address in the built-in firmware's code that the program has relied on.
    pub(crate) firmware_used_at: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Departure {
    /// It executed the NEWLINE that ends a BASIC line.
    #[error(
        "its machine code ran past the end of line {line}, at ${at:04X}. A RET may be missing, or a byte mistyped"
    )]
    PastLine { at: u16, line: u16 },
    /// It executed one in the display file.
    #[error("its machine code ran into the display file, at ${at:04X}")]
    IntoScreen { at: u16 },
    /// It went on into zeros.
    #[error("its machine code ran on into empty memory after ${at:04X}. A RET may be missing")]
    PastEnd { at: u16 },
    /// It jumped to zeros. USR has no address.
    #[error(
        "{}, where memory is empty. It may need a driver or another of its parts to be loaded first",
        jump(*from, *to)
    )]
    ToEmptyMemory { from: Option<u16>, to: u16 },
    /// It jumped to an address that is neither RAM nor an entry point.
    #[error("{}, where it has no code", jump(*from, *to))]
    ToNoCode { from: Option<u16>, to: u16 },
    #[error(
        "the RET at ${from:04X} went to ${to:04X}, which no CALL had put on the stack. A PUSH or a POP may lack its partner"
    )]
    BadReturn { from: u16, to: u16 },
    /// The display went through an IX that the program had changed.
    #[error(
        "it changed IX at ${changed_at:04X} in SLOW, where the display jumps through IX, and so went to ${to:04X}. Use FAST, or leave IX alone"
    )]
    ThroughIx { changed_at: u16, to: u16 },
    #[error(
        "its display file, from {start} to {end}, lies across 32768, where no ZX81 can show it. Make the program shorter or longer, by up to 800 bytes"
    )]
    Straddle { start: u16, end: u16 },
    /// It keeps the display from counting its lines.
    #[error(
        "it changed AF' at ${changed_at:04X} in SLOW, where the display counts its lines in A'. Use FAST, or leave AF' alone"
    )]
    ThroughAf { changed_at: u16 },
    /// The firmware's display found its variables through an IY that the program had changed.
    #[error(
        "it changed IY at ${changed_at:04X} in SLOW, where the display finds the system variables through IY. Use FAST, or leave IY alone"
    )]
    ThroughIy { changed_at: u16 },
    /// It stored a byte in a return address.
    #[error(
        "it wrote over the stack at {at}, just below RAMTOP. To keep something there, lower RAMTOP first"
    )]
    OverStack { at: u16 },
    /// It called the firmware properly, and never came back.
    #[error("{}", jump(Some(*from), *to))]
    InFirmware { from: u16, to: u16 },
}

impl Runaway {
    /// A jump that can lead to nothing, on any firmware. USR has no address.
    pub(crate) fn to_no_code(from: Option<u16>, to: u16) -> Self {
        Self {
            departure: Departure::ToNoCode { from, to },
            has_restarted: false,
            ix_changed_at: None,
            af_swapped_at: None,
            firmware_used_at: None,
        }
    }

    /// Whether there is evidence that a Sinclair ROM would help.
    pub fn may_need_sinclair_rom(&self) -> bool {
        self.firmware_used_at.is_some()
    }
}

impl fmt::Display for Runaway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = match (self.has_restarted, self.departure) {
            (true, Departure::InFirmware { to: 0, .. }) => "restarted the machine",
            (false, Departure::ThroughAf { .. } | Departure::ThroughIy { .. }) => {
                "has lost its picture"
            }
            (true, _) => "ran away and restarted the machine",
            (false, _) => "ran away",
        };
        write!(f, "The program {outcome}: {}", self.departure)?;
        if let Some(at) = self.ix_changed_at {
            write!(
                f,
                ". It changed IX at ${at:04X} in SLOW, where the display needs IX"
            )?;
        }
        if let Some(at) = self.af_swapped_at {
            write!(
                f,
                ". It changed AF' at ${at:04X} in SLOW, where the display counts its lines in A'"
            )?;
        }
        if let Some(at) = self.firmware_used_at {
            write!(
                f,
                ". It relies on the firmware's code at ${at:04X}, which differs from Sinclair's"
            )?;
        }
        Ok(())
    }
}

fn jump(from: Option<u16>, to: u16) -> String {
    match from {
        Some(from) => format!("it left its own code at ${from:04X} for ${to:04X}"),
        None => format!("USR sent it to ${to:04X} ({to})"),
    }
}
