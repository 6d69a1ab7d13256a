//! Things that the user should be told.

mod debugging;
mod queue;
mod remedy;
mod runaway;

use std::fmt;
use std::path::PathBuf;

use zeddy_host::Backup;
use zeddy_machine::Demand;
use zeddy_tape::Time;

use crate::Hit;
pub use debugging::DebugNotice;
pub(crate) use queue::Notices;
pub use remedy::Remedy;
pub(crate) use runaway::Departure;
pub use runaway::Runaway;

/// Something that happened as the machine ran. It prints as one line, to which
/// [`Setup::explain`](crate::Setup::explain) adds any advice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// SAVE has made a file.
    Saved {
        /// The program's name.
        name: String,
        /// The new file.
        path: PathBuf,
    },
    /// SAVE has made no file, since one holds the same.
    AlreadySaved {
        /// The program's name.
        name: String,
        /// That file.
        path: PathBuf,
    },
    /// LOAD has taken a file that is not the tape.
    LoadedFile {
        /// The name that it was given.
        name: String,
        /// The file.
        path: PathBuf,
        /// Whether the file's name has only the same letters and digits, and the name has more.
        is_guess: bool,
    },
    /// SAVE could not make a file.
    NotSaved {
        /// The program's name.
        name: String,
        /// Why not.
        cause: String,
    },
    /// LOAD is waiting for a program that is nowhere to be found.
    NotOnTape {
        /// The name that it was given, if any.
        name: String,
    },
    /// A program was found but could not be loaded.
    NotLoaded {
        /// Why not.
        cause: String,
    },
    /// A program went into the built-in firmware at an address that is no entry point.
    StrayEntry {
        /// The instruction that went there, unless it was BASIC's USR.
        from: Option<u16>,
        /// The address in the firmware.
        to: u16,
    },
    /// A program called one of the routines that a ZXpand adds to the ROM.
    ZxpandEntry {
        /// Its address.
        to: u16,
    },
    /// A program has replaced, deleted or renamed a file on a ZXpand's card.
    CardChanged {
        /// What it did.
        verb: &'static str,
        /// The file.
        path: PathBuf,
        /// Where the file as it was now is.
        kept: PathBuf,
    },
    /// A file on a ZXpand's card could not be replaced after all, and is back in its place.
    CardRestored {
        /// The file.
        path: PathBuf,
    },
    /// A `.z81` snapshot that stopped inside Sinclair's ROM has been carried over to the built-in firmware.
    TakenOver {
        /// The line that it goes on from, if one was running.
        line: Option<u16>,
    },
    /// A ZXpand's card has refused a command.
    CardRefused {
        /// The name or setting that it was given.
        name: String,
        /// The card.
        folder: PathBuf,
        /// Why.
        cause: String,
        /// Whether a file was to be written, and could not be.
        is_failed_save: bool,
        /// Whether [`Session::allow_whole_card`](crate::Session::allow_whole_card) would help.
        needs_whole_card: bool,
    },
    /// A program from tape has stopped with report 4, and RAMTOP could be higher.
    OutOfMemory,
    /// A program has restarted the built-in firmware, and how is not known.
    Restarted,
    /// A program draws with bytes of the built-in firmware, expecting Sinclair's.
    PatternsFromRom {
        /// The high byte of their address.
        page: u8,
    },
    /// A program has reached for hardware that was not fitted, and may have been given it.
    Hardware(Demand),
    /// A program needs RAM at 8-16K, where part of the built-in firmware is.
    FirmwareInTheWay(Demand),
    /// A poke had no effect.
    NoRam {
        /// The first address that ignored it.
        address: u16,
    },
    /// A pasted line does not begin with a statement, and was left out.
    LineSkipped {
        /// The line.
        text: String,
    },
    /// The editor did not accept a pasted line, so the rest was not typed.
    LineRefused {
        /// The line.
        text: String,
    },
    /// A breakpoint ended a command early.
    Stopped(Hit),
    /// The debugger has something to say.
    Debugger(DebugNotice),
    /// Something in a file that has been opened is doubtful.
    InFile {
        /// The file.
        file: PathBuf,
        /// What is doubtful, and where.
        warning: String,
    },
    /// A file has been replaced, and what it held has been kept.
    OldFileKept {
        /// The file.
        file: PathBuf,
        /// Where its old contents are.
        backup: Backup,
    },
    /// A tape's contents have called for hardware, before it ran.
    Fitted {
        /// What was fitted, and why.
        reason: String,
    },
    /// A tape's BASIC calls for a board that is not emulated.
    MissingBoard {
        /// The board, with its article.
        name: &'static str,
        /// What the program does that calls for it.
        evidence: String,
    },
    /// A program has saved through a routine of its own, and its signal is in a file.
    SavedSignal {
        /// How long it takes to play.
        length: Time,
        /// The new file.
        path: PathBuf,
    },
    /// Warnings like the earlier ones have been left out.
    MoreWarnings {
        /// How many.
        count: usize,
    },
    /// A program has left its own code, and crashed.
    RanAway(Runaway),
}

impl Notice {
    /// Whether something that the user asked for has not been done, so that a script cannot go on.
    pub fn is_failure(&self) -> bool {
        matches!(
            self,
            Self::NotSaved { .. }
                | Self::LineRefused { .. }
                | Self::Debugger(DebugNotice::TraceFailed(_))
                | Self::CardRefused {
                    is_failed_save: true,
                    ..
                }
        )
    }

    /// Whether it says that the built-in firmware will not do for the program.
    pub fn asks_for_sinclair_rom(&self) -> bool {
        matches!(
            self,
            Self::StrayEntry { .. } | Self::PatternsFromRom { .. } | Self::FirmwareInTheWay(_)
        ) || matches!(self, Self::RanAway(runaway) if runaway.may_need_sinclair_rom())
    }

    /// What the user can do about it, if that depends on the front end.
    pub fn remedy(&self) -> Option<Remedy<'_>> {
        match self {
            Self::CardRefused {
                folder,
                needs_whole_card: true,
                ..
            } => Some(Remedy::AllowWholeCard(folder)),
            Self::OutOfMemory => Some(Remedy::RaiseRamtop),
            Self::TakenOver { .. } => Some(Remedy::InstallRom),
            _ => self.asks_for_sinclair_rom().then_some(Remedy::InstallRom),
        }
    }

    /// Whether something has gone wrong, or is about to.
    pub fn is_warning(&self) -> bool {
        !matches!(
            self,
            Self::Saved { .. }
                | Self::AlreadySaved { .. }
                | Self::LoadedFile {
                    is_guess: false,
                    ..
                }
                | Self::CardChanged { .. }
                | Self::CardRestored { .. }
                | Self::SavedSignal { .. }
                | Self::Stopped(_)
                | Self::Debugger(DebugNotice::SymbolsFound(_))
                | Self::Fitted { .. }
                | Self::OldFileKept { .. }
                | Self::Hardware(Demand { met: true, .. })
        )
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saved { name, path } => write!(f, "Saved \"{name}\" as {}", path.display()),
            Self::AlreadySaved { name, path } => {
                write!(f, "\"{name}\" is already saved as {}", path.display())
            }
            Self::LoadedFile {
                name,
                path,
                is_guess,
            } => {
                write!(f, "LOAD \"{name}\" took {}", path.display())?;
                if *is_guess {
                    write!(f, ", since no file has exactly that name")?;
                }
                Ok(())
            }
            Self::SavedSignal { length, path } => write!(
                f,
                "Saved the signal of the program's own tape routine ({length}) as {}. Insert that tape to load it back",
                path.display()
            ),
            Self::MoreWarnings { count } => write!(f, "And {count} more like these"),
            Self::NotSaved { name, cause } => write!(f, "\"{name}\" was not saved: {cause}"),
            Self::NotOnTape { name } if name.is_empty() => {
                write!(
                    f,
                    "LOAD is waiting, but there is no further program on the tape. Insert a tape or press BREAK"
                )
            }
            Self::NotOnTape { name } => {
                write!(
                    f,
                    "LOAD is waiting for \"{name}\", which is not on the tape. Insert a tape or press BREAK"
                )
            }
            Self::NotLoaded { cause } => write!(f, "The program did not load: {cause}"),
            Self::StrayEntry { from, to } => {
                write!(f, "The program entered the built-in firmware at ${to:04X}")?;
                if let Some(from) = from {
                    write!(f, " (from ${from:04X})")?;
                }
                write!(f, ", which is not an entry point, so it may go wrong")
            }
            Self::ZxpandEntry { to } => write!(
                f,
                "The program calls ${to:04X}, which is in the ROM of a ZXpand. That is switched off, or has no such routine here"
            ),
            Self::TakenOver { line } => {
                write!(
                    f,
                    "The snapshot stopped inside Sinclair's ROM, so on the built-in firmware it "
                )?;
                match line {
                    Some(line) => {
                        write!(f, "goes on from the start of line {line}")
                    }
                    None => write!(f, "stands at the command line"),
                }
            }
            Self::CardChanged { verb, path, kept } => write!(
                f,
                "The program {verb} {}, which is kept as {}",
                path.display(),
                kept.display()
            ),
            Self::CardRestored { path } => write!(f, "The old {} is back in place", path.display()),
            Self::CardRefused {
                name,
                folder,
                cause,
                needs_whole_card,
                ..
            } => {
                write!(f, "The ZXpand refused \"{name}\": {cause}")?;
                if !needs_whole_card {
                    write!(f, ". Its card is {}", folder.display())?;
                }
                Ok(())
            }
            Self::OutOfMemory => write!(
                f,
                "The program has run out of memory (report 4). If it was written for more than \
                 16K, open it with a RAMTOP of 49152"
            ),
            Self::Restarted => write!(
                f,
                "The program restarted the machine, though not from its own machine code. A POKE may have upset BASIC"
            ),
            Self::RanAway(runaway) => runaway.fmt(f),
            Self::PatternsFromRom { page } => write!(
                f,
                "The program takes pseudo-hi-res patterns from ROM page ${page:02X}, where the \
                 built-in firmware differs from Sinclair's, so its picture is wrong"
            ),
            Self::Hardware(demand) => describe_demand(demand, f),
            Self::FirmwareInTheWay(demand) => write!(
                f,
                "The program {}, so it needs {}, part of which the built-in firmware occupies",
                demand.evidence(),
                demand.feature
            ),
            Self::NoRam { address } => write!(
                f,
                "There is no RAM at {address}, so the poke has no effect there"
            ),
            Self::LineSkipped { text } => write!(f, "Left out a line that is not BASIC: {text}"),
            Self::LineRefused { text } => {
                write!(
                    f,
                    "The ZX81 did not accept this line, so typing has stopped: {text}"
                )
            }
            Self::Stopped(hit) => hit.fmt(f),
            Self::Debugger(notice) => notice.fmt(f),
            Self::InFile { file, warning } => write!(f, "{}: warning: {warning}", file.display()),
            Self::OldFileKept { file, backup } => {
                let (file, kept) = (file.display(), backup.path.display());
                write!(f, "The old {file} is kept as {kept}")?;
                match &backup.displaced {
                    Some(moved) => write!(f, ", and the old {kept} as {moved}"),
                    None => Ok(()),
                }
            }
            Self::Fitted { reason } => write!(f, "Fitted {reason}"),
            Self::MissingBoard { name, evidence } => write!(
                f,
                "The program {evidence}, so it may need {name}, which Zeddy does not emulate"
            ),
        }
    }
}

fn describe_demand(demand: &Demand, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (feature, evidence) = (demand.feature, demand.evidence());
    if demand.met {
        return write!(f, "Fitted {feature}: the program {evidence}");
    }
    let obstacle = if feature.is_emulated() {
        "is switched off"
    } else {
        "Zeddy does not emulate"
    };
    write!(
        f,
        "The program {evidence}, so it may need {feature}, which {obstacle}"
    )
}
