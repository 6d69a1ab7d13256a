//! What can be trusted of a program that was not read perfectly.

use zeddy_basic::charset::{self, INVERSE};

use super::heard::{FRAYED_BITS, Heard};
use super::settle::Reading;
use crate::Program;

/// Fewer clear bits in a row could fit anywhere.
pub(crate) const SHORTEST_PIECE: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remains {
    pub(crate) name: Vec<u8>,
    pub(crate) is_zx80: bool,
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

impl Remains {
    pub(crate) fn named(name: &[u8], is_zx80: bool, recorded_at: u64) -> Self {
        Self {
            name: name.iter().map(|code| code & !INVERSE).collect(),
            is_zx80,
            recorded_at,
            image: None,
            periods: [1; 2],
            pieces: Vec::new(),
        }
    }

    /// With the bits from the start of its image on.
    pub(super) fn with_image(mut self, heard: &Heard, reading: &Reading) -> Self {
        let size = reading.image.len() / 8;
        self.image = heard.bits.first().map(|first| (first.time, size));
        let mut is_distrusted = vec![false; heard.bits.len()];
        for bits in &reading.distrusted {
            is_distrusted[bits.clone()].fill(true);
        }
        self.with_pieces(heard, |at| is_distrusted[at], |at| reading.places[at])
    }

    /// With bits from somewhere in it.
    pub(super) fn with_unplaced(self, heard: &Heard) -> Self {
        self.with_pieces(heard, |at| at < FRAYED_BITS, |_| None)
    }

    fn with_pieces(
        mut self,
        heard: &Heard,
        is_distrusted: impl Fn(usize) -> bool,
        place: impl Fn(usize) -> Option<u32>,
    ) -> Self {
        self.periods = heard.periods;
        let clear = heard.runs().flatten();
        // What has made one bit doubtful may have cut a 1 beside it down to a perfect 0.
        let is_near_doubt = |at: usize| {
            let mut near = heard.bits.iter().take(at + 2).skip(at.saturating_sub(1));
            near.any(|bit| bit.is_doubtful)
        };
        let clear = clear.filter(|&at| !is_near_doubt(at) && !is_distrusted(at));
        let clear: Vec<usize> = clear.collect();
        let follows = |&a: &usize, &b: &usize| a + 1 == b && place(a).map(|it| it + 1) == place(b);
        for piece in clear
            .chunk_by(follows)
            .filter(|it| it.len() >= SHORTEST_PIECE)
        {
            let bits = &heard.bits[piece[0]..][..piece.len()];
            self.pieces.push(Piece {
                start: bits[0].time,
                end: bits[bits.len() - 1].end(),
                place: place(piece[0]).map(|it| it as usize),
                bits: bits.iter().map(|bit| bit.value).collect(),
            });
        }
        self
    }

    pub(crate) fn title(&self) -> String {
        charset::to_text(&self.name)
    }

    pub(crate) fn size(&self) -> Option<usize> {
        self.image.map(|(_, size)| size)
    }

    /// Whether another may be a copy of the same program.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let is_alike = self.is_zx80 == other.is_zx80 && are_named_alike(&self.name, &other.name);
        other.size().is_none() || other.size() == self.size() && is_alike
    }

    /// The program that has its name and some image.
    pub(crate) fn program(&self, image: &[u8]) -> Option<Program> {
        match self.is_zx80 {
            true => Program::zx80("", image).ok(),
            false => Program::new(&self.name, image).ok(),
        }
    }
}

/// Whether two names could be readings of one. A dropout can take the start of a name.
pub(crate) fn are_named_alike(one: &[u8], other: &[u8]) -> bool {
    one.ends_with(other) || other.ends_with(one)
}
