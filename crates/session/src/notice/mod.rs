//! Things that the user should be told.

mod queue;
mod remedy;
mod runaway;

use std::path::PathBuf;

use zeddy_host::Backup;
use zeddy_machine::Demand;

use crate::{Hit, MissingBoard};
pub(crate) use queue::Notices;
pub use remedy::Remedy;
pub(crate) use runaway::Departure;
pub use runaway::Runaway;

/// Something that happened as the machine ran. It prints as one line, to which
/// [`Setup::explain`](crate::Setup::explain) adds any advice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    /// SAVE has made a file.
    #[error("Saved \"{name}\" as {path}")]
    Saved {
        /// The program's name.
        name: String,
        /// The new file.
        path: PathBuf,
    },
    /// SAVE has made no file, since one holds the same.
    #[error("\"{name}\" is already saved as {path}")]
    AlreadySaved {
        /// The program's name.
        name: String,
        /// That file.
        path: PathBuf,
    },
    /// LOAD has taken a file that is not the tape.
    #[error("LOAD \"{name}\" took {path}{}", only_if(*is_guess, ", since no file has exactly that name"))]
    LoadedFile {
        /// The name that it was given.
        name: String,
        /// The file.
        path: PathBuf,
        /// Whether the file's name has only the same letters and digits, and the name has more.
        is_guess: bool,
    },
    /// SAVE could not make a file.
    #[error("\"{name}\" was not saved: {cause}")]
    NotSaved {
        /// The program's name.
        name: String,
        /// Why not.
        cause: String,
    },
    /// LOAD is waiting for a program that is nowhere to be found. This is the name that it was given, if any.
    #[error("{}. Insert a tape or press BREAK", describe_wait(.0))]
    NotOnTape(String),
    /// A program was found but could not be loaded.
    #[error("The program did not load: {cause}")]
    NotLoaded {
        /// Why not.
        cause: String,
    },
    /// A program went into the built-in firmware at an address that is no entry point.
    #[error(
        "The program entered the built-in firmware at ${to:04X}{}, which is not an entry point, \
         so it may go wrong",
        optional(from, |from| format!(" (from ${from:04X})"))
    )]
    StrayEntry {
        /// The instruction that went there, unless it was BASIC's USR.
        from: Option<u16>,
        /// The address in the firmware.
        to: u16,
    },
    /// A program called one of the routines that a ZXpand adds to the ROM.
    #[error(
        "The program calls ${to:04X}, which is in the ROM of a ZXpand. That is switched off, or \
         has no such routine here"
    )]
    ZxpandEntry {
        /// Its address.
        to: u16,
    },
    /// A `.z81` snapshot that stopped inside Sinclair's ROM has been carried over to the built-in firmware.
    #[error(
        "The snapshot stopped inside Sinclair's ROM, so on the built-in firmware it {}",
        match line {
            Some(line) => format!("goes on from the start of line {line}"),
            None => "stands at the command line".to_owned(),
        }
    )]
    TakenOver {
        /// The line that it goes on from, if one was running.
        line: Option<u16>,
    },
    /// A ZXpand's card has refused a command.
    #[error(
        "The ZXpand refused \"{name}\": {cause}{}",
        only_if(!needs_whole_card, &format!(". Its card is {}", folder.display()))
    )]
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
    #[error(
        "The program has run out of memory (report 4). If it was written for more than 16K, open \
         it with a RAMTOP of 49152"
    )]
    OutOfMemory,
    /// A program has restarted the built-in firmware, and how is not known.
    #[error(
        "The program restarted the machine, though not from its own machine code. A POKE may have \
         upset BASIC"
    )]
    Restarted,
    /// A program draws with bytes of the built-in firmware, expecting Sinclair's.
    #[error(
        "The program takes pseudo-hi-res patterns from ROM page ${page:02X}, where the built-in \
         firmware differs from Sinclair's, so its picture is wrong"
    )]
    PatternsFromRom {
        /// The high byte of their address.
        page: u8,
    },
    /// A program has reached for hardware that was not fitted, and may have been given it.
    #[error("{}", describe_demand(.0))]
    Hardware(Demand),
    /// A program needs RAM at 8-16K, where part of the built-in firmware is.
    #[error(
        "The program {}, so it needs {}, part of which the built-in firmware occupies",
        .0.evidence(), .0.feature
    )]
    FirmwareInTheWay(Demand),
    /// A poke had no effect.
    #[error("There is no RAM at {address}, so the poke has no effect there")]
    NoRam {
        /// The first address that ignored it.
        address: u16,
    },
    /// This pasted line does not begin with a statement, and was left out.
    #[error("Left out a line that is not BASIC: {0}")]
    LineSkipped(String),
    /// The editor did not accept this pasted line, so the rest was not typed.
    #[error("BASIC did not accept this line, so typing has stopped: {0}")]
    LineRefused(String),
    /// A breakpoint ended a command early.
    #[error("{0}")]
    Stopped(Hit),
    /// The debugger has something to say.
    #[error("{0}")]
    Debugger(DebugNotice),
    /// Something in a file that has been opened is doubtful.
    #[error("{file}: warning: {warning}")]
    InFile {
        /// The file.
        file: PathBuf,
        /// What is doubtful, and where.
        warning: String,
    },
    /// A file has been replaced, and what it held has been kept.
    #[error(
        "The old {file} is kept as {}{}",
        backup.path.display(),
        optional(&backup.displaced, |to| format!(", and the old {} as {to}", backup.path.display()))
    )]
    OldFileKept {
        /// The file.
        file: PathBuf,
        /// Where its old contents are.
        backup: Backup,
    },
    /// A tape's BASIC calls for a board that is not emulated.
    #[error("The program {}, so it may need {}, which Zeddy does not emulate", .0.evidence, .0.name)]
    MissingBoard(MissingBoard),
    /// Something has been done that needs no answer, such as a change to a file on a ZXpand's card.
    #[error("{0}")]
    Done(String),
    /// This many warnings like the earlier ones have been left out.
    #[error("And {0} more like these")]
    MoreWarnings(usize),
    /// A program has left its own code, and crashed.
    #[error("{0}")]
    RanAway(Runaway),
}

/// Something that the debugger has to say. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DebugNotice {
    /// BASIC has stopped with an error. This is its [`Diagnosis`](crate::Diagnosis).
    #[error("Report {0}")]
    Error(String),
    /// A symbol file beside the tape has been read. This is its path, and what it holds.
    #[error("Read {0}")]
    SymbolsFound(String),
    /// The trace's file could not be written, for this reason.
    #[error("The trace could not be written: {0}")]
    TraceFailed(String),
    /// The same for a recording's.
    #[error("The recording could not be written: {0}")]
    RecordingFailed(String),
    /// A breakpoint, a symbol file or the trace is not doing what the user expects of it.
    #[error("{0}")]
    Warning(String),
}

impl Notice {
    /// Something of the debugger's that is not as the user expects.
    pub fn debug_warning(text: String) -> Self {
        Self::Debugger(DebugNotice::Warning(text))
    }

    /// Whether something that the user asked for has not been done, so that a script cannot go on.
    pub fn is_failure(&self) -> bool {
        match self {
            Self::NotSaved { .. } | Self::LineRefused(_) => true,
            Self::CardRefused { is_failed_save, .. } => *is_failed_save,
            _ => matches!(
                self,
                Self::Debugger(DebugNotice::TraceFailed(_) | DebugNotice::RecordingFailed(_))
            ),
        }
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
        match self {
            Self::Saved { .. } | Self::AlreadySaved { .. } | Self::OldFileKept { .. } => false,
            Self::Done(_) | Self::Stopped(_) | Self::Debugger(DebugNotice::SymbolsFound(_)) => {
                false
            }
            Self::LoadedFile { is_guess, .. } => *is_guess,
            Self::Hardware(demand) => !demand.met,
            _ => true,
        }
    }
}

fn only_if(is_wanted: bool, text: &str) -> &str {
    if is_wanted { text } else { "" }
}

/// The words for a part of a message that may be absent.
fn optional<T>(part: &Option<T>, words: impl Fn(&T) -> String) -> String {
    part.as_ref().map(words).unwrap_or_default()
}

fn describe_wait(name: &str) -> String {
    match name {
        "" => "LOAD is waiting, but there is no further program on the tape".to_owned(),
        _ => format!("LOAD is waiting for \"{name}\", which is not on the tape"),
    }
}

fn describe_demand(demand: &Demand) -> String {
    let (feature, evidence) = (demand.feature, demand.evidence());
    if demand.met {
        return format!("Fitted {feature}: the program {evidence}");
    }
    let obstacle = if feature.is_emulated() {
        "is switched off"
    } else {
        "Zeddy does not emulate"
    };
    format!("The program {evidence}, so it may need {feature}, which {obstacle}")
}
