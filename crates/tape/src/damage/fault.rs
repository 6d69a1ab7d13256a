//! The places in a recording at which a program could not be read for certain.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::signal::{MILLISECOND, SECOND};

/// About two bytes, which are shown on each side of a fault.
const CONTEXT: u64 = 50 * MILLISECOND;
/// Only the start of a longer fault is shown.
const LONGEST_SHOWN: u64 = 3 * SECOND;

/// What went wrong. The greatest is the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// BASIC's rules allow only one reading.
    Mended,
    /// The bits fit badly, and may be wrong.
    Doubtful,
    /// The bits cannot all be right.
    Misread,
    /// The signal breaks off, and goes on.
    Dropout,
    /// The signal ends before the program does.
    CutShort,
    /// The program's first bytes are missing or unreadable.
    LostStart,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mended => "A mended fault",
            Self::Doubtful => "A doubtful reading",
            Self::Misread => "Bits that cannot all be right",
            Self::Dropout => "A dropout",
            Self::CutShort => "The signal ends too soon",
            Self::LostStart => "The start is lost",
        })
    }
}

/// One fault. Times count from the start of the recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What went wrong.
    pub kind: FaultKind,
    /// When.
    pub span: Range<u64>,
    /// The address of the first byte that it touches, if that is known.
    pub address: Option<u16>,
    /// The bits that were read in the stretch that is [shown](Self::shown).
    pub bits: Vec<HeardBit>,
}

/// A bit as it was read, before any mending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeardBit {
    /// From its first pulse to the end of the gap after it.
    pub span: Range<u64>,
    /// Whether it was taken for a 1.
    pub value: bool,
    /// Whether it fits badly.
    pub is_doubtful: bool,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, span: Range<u64>, address: Option<u16>) -> Self {
        let bits = Vec::new();
        Self {
            kind,
            span,
            address,
            bits,
        }
    }

    /// The stretch that shows it, with some of the signal on each side.
    pub fn shown(&self) -> Range<u64> {
        let end = self.span.end.min(self.span.start + LONGEST_SHOWN);
        self.span.start.saturating_sub(CONTEXT)..end + CONTEXT
    }
}

/// A program's faults. A build without the feature `faults` finds none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    pub(crate) worst: Arc<Vec<Fault>>,
    pub(crate) left_out: usize,
    /// The channel that the program was read from.
    pub(crate) channel: usize,
}

impl Faults {
    /// The most that are kept for one program.
    pub const MOST: usize = 50;

    /// The worst of them, in order of time.
    pub fn worst(&self) -> &[Fault] {
        &self.worst
    }

    /// How many more there are.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    pub(crate) fn add(&mut self, faults: impl IntoIterator<Item = Fault>) {
        if crate::HAS_FAULTS {
            Arc::make_mut(&mut self.worst).extend(faults);
        }
    }
}

/// The sound around one fault, from the channel that its program was read from.
pub struct Excerpt {
    /// When the fault begins.
    pub fault_at: u64,
    /// When the first sample is.
    pub start: u64,
    /// The recording's samples in a second.
    pub rate: u32,
    /// The samples as they were recorded, in 16 bits.
    pub samples: Vec<i16>,
}
