//! The bits of a faulty program that were heard clearly, which another copy may complete.

use zeddy_basic::Basic;
use zeddy_basic::charset::{self, INVERSE};

use crate::program::{Program, subject};

/// A dropout may have cut into this many bits on each side of it.
pub(crate) const FRAYED_BITS: usize = 2;
/// Fewer clear bits in a row could fit anywhere.
pub(crate) const SHORTEST_PIECE: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClearBits {
    pub(crate) name: Vec<u8>,
    pub(crate) basic: Basic,
    pub(crate) recorded_at: u64,
    /// When its image begins and the bytes that it should have, unless its start is lost.
    pub(crate) image: Option<(u64, usize)>,
    /// The time that a 0 and a 1 take.
    pub(crate) periods: [u64; 2],
    pub(crate) pieces: Vec<Piece>,
}

/// Clear bits in a row, and the time that they take up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) start: u64,
    pub(crate) end: u64,
    /// The bit of the image at which it belongs, if that is known.
    pub(crate) place: Option<usize>,
    pub(crate) bits: Vec<bool>,
}

impl ClearBits {
    pub(crate) fn named(name: &[u8], basic: Basic, recorded_at: u64) -> Self {
        Self {
            name: name.iter().map(|code| code & !INVERSE).collect(),
            basic,
            recorded_at,
            image: None,
            periods: [1; 2],
            pieces: Vec::new(),
        }
    }

    pub(crate) fn title(&self) -> String {
        charset::to_text(&self.name)
    }

    /// What a message calls the program.
    pub(crate) fn subject(&self) -> String {
        subject(&self.title(), self.basic)
    }

    /// The number of bits in all its pieces.
    pub(crate) fn count(&self) -> usize {
        self.pieces.iter().map(|it| it.bits.len()).sum()
    }

    pub(crate) fn size(&self) -> Option<usize> {
        self.image.map(|(_, size)| size)
    }

    /// Whether another may be a copy of the same program.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let is_alike = self.basic == other.basic && are_named_alike(&self.name, &other.name);
        other.size().is_none() || other.size() == self.size() && is_alike
    }

    /// The program that has its name and some image.
    pub(crate) fn program(&self, image: &[u8]) -> Option<Program> {
        if self.basic == Basic::Zx80 {
            Program::zx80("", image).ok()
        } else {
            Program::new(&self.name, image).ok()
        }
    }
}

/// Whether two names could be readings of one. A dropout can take the start of a name.
pub(crate) fn are_named_alike(one: &[u8], other: &[u8]) -> bool {
    one.ends_with(other) || other.ends_with(one)
}
