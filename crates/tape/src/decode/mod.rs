//! From bursts of pulses to programs. Recordings and clean signals share all of this.
//!
//! A bit is a burst, short for 0 and long for 1, and then a gap. [`bits`] reads them, [`framing`]
//! finds the programs among the bits, and [`layout`] puts those on a tape.

mod bits;
mod framing;
mod layout;
mod pulses;
mod salvage;
mod timing;

use std::ops::Range;

pub(crate) use layout::lay_out;
pub use pulses::Decoder;
pub(crate) use pulses::bursts_in;

use crate::{Damage, Program, SECOND};

/// A stretch of time in which the carrier is heard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Burst {
    pub(crate) start: u64,
    pub(crate) length: u32,
    /// Its peak, on any scale that its neighbours share.
    pub(crate) strength: f32,
    /// Noise of its own size came with it.
    pub(crate) is_crackled: bool,
}

impl Burst {
    pub(crate) fn end(self) -> u64 {
        self.start + u64::from(self.length)
    }
}

/// Something in the ZX81's own signal, and the time that it takes up.
#[derive(Clone, Debug)]
pub(crate) struct Find {
    pub(crate) span: Range<u64>,
    pub(crate) content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Program {
        program: Program,
        /// The bits that may be wrong.
        doubts: Vec<Doubt>,
    },
    Damaged(Damage),
    Zx80Program,
    /// So many bytes that do not begin as a program does.
    Data(usize),
}

/// A bit that may be wrong.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Doubt {
    time: u64,
    /// The address of its byte, or `None` in the name.
    address: Option<u16>,
}

impl Find {
    pub(crate) fn is_program(&self) -> bool {
        matches!(self.content, Content::Program { .. } | Content::Damaged(_))
    }

    pub(crate) fn is_flawless(&self) -> bool {
        matches!(&self.content, Content::Program { doubts, .. } if doubts.is_empty())
    }

    /// Whether two finds are readings of the same thing.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        /// Readings may differ by this much on where one thing ends and the next begins.
        const SLACK: u64 = SECOND / 50;
        self.span.end.min(other.span.end) > self.span.start.max(other.span.start) + SLACK
    }

    /// A second hearing that has no doubts does not lay those of the first to rest.
    pub(crate) fn keep_doubts_of(&mut self, earlier: &Self) {
        if self.is_flawless()
            && self.overlaps(earlier)
            && let (Content::Program { doubts, .. }, Content::Program { doubts: kept, .. }) =
                (&mut self.content, &earlier.content)
        {
            doubts.clone_from(kept);
        }
    }

    /// Lower for the better of two readings of the same stretch.
    pub(crate) fn faults(&self) -> (u8, usize) {
        match &self.content {
            Content::Program { doubts, .. } => (0, doubts.len()),
            Content::Zx80Program => (1, 0),
            Content::Damaged(Damage { salvage, .. }) => (
                2,
                usize::MAX - salvage.as_ref().map_or(0, |salvage| salvage.image().len()),
            ),
            Content::Data(size) => (3, usize::MAX - size),
        }
    }
}

/// Everything that some bursts hold, in order.
pub(crate) fn decode(bursts: &[Burst]) -> Vec<Find> {
    framing::find_all(&bits::read(bursts))
}
