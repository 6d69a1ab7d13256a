//! The bits of one program's signal, in which a byte may begin anywhere.

use std::ops::{Range, RangeInclusive};

use super::bits::{BYTE, Bit};
use super::timing::median;
use crate::damage::FRAYED_BITS;

pub(super) struct Heard<'a> {
    pub(super) bits: &'a [Bit],
    /// The time that a 0 and a 1 take.
    pub(super) periods: [u64; 2],
    /// The byte that begins at each bit.
    bytes: Vec<u8>,
    /// The index of the first bit after each dropout, and the time that all have taken by then.
    dropouts: Vec<(usize, u64)>,
}

impl<'a> Heard<'a> {
    pub(super) fn new(bits: &'a [Bit]) -> Self {
        let bytes = bits.iter().scan(0, |byte: &mut u8, bit| {
            *byte = *byte << 1 | u8::from(bit.value);
            Some(*byte)
        });
        let resumed = (1..bits.len()).filter(|&index| bits[index - 1].ends_run);
        let dropouts = resumed.scan(0, |lost, index| {
            *lost += bits[index].time.saturating_sub(bits[index - 1].end());
            Some((index, *lost))
        });
        let period = |value| {
            let alike = bits.iter().filter(|bit| bit.value == value);
            median(alike.map(|bit| bit.period.into())).map_or(1, |period| (period as u64).max(1))
        };
        Self {
            bits,
            periods: [false, true].map(period),
            bytes: bytes.skip(BYTE - 1).collect(),
            dropouts: dropouts.collect(),
        }
    }

    /// How far edges wander: a quarter of the difference between a 0 and a 1.
    pub(super) fn slack(&self) -> u64 {
        self.periods[1].abs_diff(self.periods[0]) / 4
    }

    pub(super) fn duration(&self, bits: impl Iterator<Item = bool>) -> u64 {
        bits.map(|bit| self.periods[usize::from(bit)]).sum()
    }

    /// How much later than some bits would have it the next one comes.
    pub(super) fn lateness(&self, bits: &Range<usize>) -> u64 {
        let own = self.duration(self.bits[bits.clone()].iter().map(|bit| bit.value));
        let next = self.bits.get(bits.end);
        next.map_or(0, |it| {
            it.time.saturating_sub(self.bits[bits.start].time + own)
        })
    }

    pub(super) fn byte(&self, at: usize) -> Option<u8> {
        self.bytes.get(at).copied()
    }

    /// The bytes from a bit on.
    pub(super) fn bytes(&self, at: usize) -> impl Iterator<Item = u8> + Clone + '_ {
        let rest = self.bytes.get(at..).unwrap_or_default();
        rest.iter().step_by(BYTE).copied()
    }

    /// The index of the first bit after each dropout that lies between two of some bits.
    pub(super) fn dropouts(&self, within: &Range<usize>) -> impl Iterator<Item = usize> + '_ {
        self.dropouts[self.numbers(within)].iter().map(|it| it.0)
    }

    /// Whether some bits are all there, and no dropout has come near them.
    pub(super) fn is_unbroken(&self, bits: &Range<usize>) -> bool {
        let near = bits.start.saturating_sub(FRAYED_BITS)..bits.end + FRAYED_BITS;
        bits.end <= self.bits.len() && self.numbers(&near).is_empty()
    }

    /// The stretches that no dropout has come near.
    pub(super) fn runs(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let resumed = || self.dropouts.iter().map(|&(index, _)| index);
        let starts = [0].into_iter().chain(resumed().map(|at| at + FRAYED_BITS));
        let ends = resumed().map(|at| at.saturating_sub(FRAYED_BITS));
        let runs = starts.zip(ends.chain([self.bits.len()]));
        runs.map(|(start, end)| start..end)
            .filter(|it| !it.is_empty())
    }

    /// The fewest and most bits that the tape had where some were heard, by its dropouts' lengths.
    pub(super) fn true_count(&self, bits: &Range<usize>) -> RangeInclusive<usize> {
        let numbers = self.numbers(bits);
        let lost_before = |number: usize| number.checked_sub(1).map_or(0, |it| self.dropouts[it].1);
        let lost = lost_before(numbers.end) - lost_before(numbers.start);
        let [most, fewest] = self.periods.map(|it| bits.len() + (lost / it) as usize);
        fewest.min(most)..=most.max(fewest)
    }

    fn numbers(&self, within: &Range<usize>) -> Range<usize> {
        let first = self.dropouts.partition_point(|it| it.0 <= within.start);
        first..first.max(self.dropouts.partition_point(|it| it.0 < within.end))
    }
}
