//! What can be trusted of a program that was not read perfectly.

use zeddy_basic::charset::{self, INVERSE};

use super::bits::Bit;
use super::timing::median;
use crate::Program;

/// A dropout may have cut into this many bits on each side of it.
pub(super) const FRAYED_BITS: usize = 2;
/// Fewer clear bits in a row could fit anywhere.
const SHORTEST_PIECE: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Remains {
    name: Vec<u8>,
    pub(super) is_zx80: bool,
    recorded_at: u64,
    /// When its image begins and the bytes that it should have, unless its start is lost.
    pub(super) image: Option<(u64, usize)>,
    /// The time that a 0 and a 1 take.
    pub(super) periods: [u64; 2],
    pub(super) pieces: Vec<Piece>,
}

/// Clear bits in a row, and the time that they take up.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) start: u64,
    pub(super) end: u64,
    pub(super) bits: Vec<bool>,
}

impl Remains {
    pub(super) fn named(name: &[u8], is_zx80: bool, recorded_at: u64) -> Self {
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
    pub(super) fn with_image(mut self, bits: &[Bit], size: usize) -> Self {
        self.image = bits.first().map(|first| (first.time, size));
        self.with_unplaced(bits)
    }

    /// With bits from somewhere in it.
    pub(super) fn with_unplaced(mut self, bits: &[Bit]) -> Self {
        self.periods = [false, true].map(|value| {
            let periods = bits
                .iter()
                .filter(|bit| bit.value == value)
                .map(|bit| bit.period.into());
            median(periods).map_or(1, |period| (period as u64).max(1))
        });
        let runs: Vec<&[Bit]> = bits.split_inclusive(|bit| bit.ends_run).collect();
        for (index, run) in runs.iter().enumerate() {
            let start = if index == 0 && self.image.is_some() {
                0
            } else {
                FRAYED_BITS
            };
            let end = run.len().saturating_sub(if index + 1 == runs.len() {
                0
            } else {
                FRAYED_BITS
            });
            let stretches = run
                .get(start..end)
                .unwrap_or_default()
                .split(|bit| bit.is_doubtful);
            let pieces = stretches.filter(|bits| bits.len() >= SHORTEST_PIECE);
            self.pieces.extend(pieces.map(|bits| Piece {
                start: bits[0].time,
                end: bits[bits.len() - 1].end(),
                bits: bits.iter().map(|bit| bit.value).collect(),
            }));
        }
        self
    }

    pub(crate) fn title(&self) -> String {
        charset::to_text(&self.name)
    }

    pub(crate) fn size(&self) -> Option<usize> {
        self.image.map(|(_, size)| size)
    }

    pub(crate) fn recorded_at(&self) -> u64 {
        self.recorded_at
    }

    /// Whether another may be a copy of the same program. A dropout can take the start of a name.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let is_named_alike = self.name.ends_with(&other.name) || other.name.ends_with(&self.name);
        other.size().is_none()
            || other.size() == self.size() && self.is_zx80 == other.is_zx80 && is_named_alike
    }

    pub(super) fn name_size(&self) -> usize {
        self.name.len()
    }

    /// The program that has its name and some image.
    pub(super) fn program(&self, image: &[u8]) -> Option<Program> {
        match self.is_zx80 {
            true => Program::zx80("", image).ok(),
            false => Program::new(&self.name, image).ok(),
        }
    }
}
