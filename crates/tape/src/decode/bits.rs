//! Reads bits from bursts.
//!
//! A bit shows twice: in the length of its burst, and in the time until the next one. Noise splits
//! bursts, joins them and adds false ones, so each train is read as the sequence of bits that best
//! explains both. A bit that even then fits badly is marked as doubtful.

use std::ops::Range;

use super::Burst;
use super::timing::{Timing, median};
use crate::signal::MILLISECOND;

pub(super) const BYTE: usize = 8;
/// Switching back to the picture may add this many bits to a program.
pub(super) const STRAY_BITS: usize = 7;
/// LOAD gives up after about this long without a burst.
pub(crate) const LONGEST_GAP: u64 = 7 * MILLISECOND;
/// Fewer bursts in a row are noise.
pub(super) const SHORTEST_TRAIN: usize = 12;
/// The tape's speed is measured afresh for each so many bursts.
const STRETCH: usize = 64;
/// The most bursts that noise is taken to make of one bit.
const MOST_PIECES: usize = 4;

// Misfits are in units of the difference between a 0 and a 1. A bit read as the other misfits by 2.
const DOUBTFUL_MISFIT: f32 = 0.45;
/// Less is enough for doubt where a crackle has raised the level.
const MARRED_MISFIT: f32 = 0.1;
/// A bit read as the other leaves the rest of the train early or late by 1, however the edges near it wander.
const DOUBTFUL_SLIP: f32 = 0.65;
/// Added for a bit that has no rising edge of its own.
const JOINED_MISFIT: f32 = 0.3;
/// A gap longer than usual by this much has room for a lost bit.
const LOSS: f32 = 1.3;

const READINGS: [&[bool]; 6] = [
    &[false],
    &[true],
    &[false, false],
    &[false, true],
    &[true, false],
    &[true, true],
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Bit {
    pub(super) time: u64,
    pub(super) value: bool,
    pub(super) is_doubtful: bool,
    /// What its burst says by length alone, if that is clear. The last bit has nothing else to go by.
    pub(super) by_length: Option<bool>,
    /// The silence after it is long enough to hide another bit.
    pub(super) ends_run: bool,
    /// The usual time from its start to the next bit's.
    pub(super) period: u16,
}

/// The best reading from one burst to the end of its train.
#[derive(Clone, Copy, Default)]
struct Choice {
    total: f32,
    misfit: f32,
    reading: u8,
    pieces: u8,
}

pub(super) fn read(bursts: &[Burst]) -> Vec<Bit> {
    let mut bits = Vec::new();
    for train in trains(bursts) {
        let train = without_weak_start(train);
        if train.len() < SHORTEST_TRAIN {
            continue;
        }
        let Some(timing) = Timing::of(train) else {
            continue;
        };
        let first = bits.len();
        Train::new(train, timing).read_into(&mut bits);
        let unclear = bits[first..].iter().filter(|bit| bit.is_unclear()).count();
        if 4 * unclear > bits.len() - first {
            bits.truncate(first);
        }
    }
    bits
}

/// The stretches of bursts that follow on without a silence.
pub(super) fn trains(bursts: &[Burst]) -> impl Iterator<Item = &[Burst]> {
    bursts.chunk_by(|first, second| second.start - first.end() <= LONGEST_GAP)
}

/// Hiss just before a train can pass for bursts, but it is weaker than they are.
fn without_weak_start(train: &[Burst]) -> &[Burst] {
    const NEIGHBOURS: usize = 32;
    const SHARE: f32 = 0.6;
    /// Compression puts an echo before a sudden sound, which is weaker still, but may be long.
    const ECHO_SHARE: f32 = 0.2;
    // How many bursts at the start have less than a share of the usual strength of the first few.
    let count_weak = |bursts: &[Burst], share: f32, first_few: usize| {
        let strengths = bursts.iter().map(|burst| burst.strength);
        let usual = median(strengths.clone().take(first_few)).unwrap_or(0.0);
        strengths.take_while(|&it| it < share * usual).count()
    };
    let train = &train[count_weak(train, ECHO_SHARE, 4 * NEIGHBOURS)..];
    let weak = count_weak(train, SHARE, NEIGHBOURS);
    // A whole byte of weak bursts is the name, recorded while the level was still rising.
    if weak < u8::BITS as usize {
        &train[weak..]
    } else {
        train
    }
}

struct Train<'a> {
    bursts: &'a [Burst],
    timings: Vec<Timing>,
}

impl<'a> Train<'a> {
    fn new(bursts: &'a [Burst], timing: Timing) -> Self {
        // The last stretch reaches back, so that it is as long as the others.
        let stretch = |start: usize| {
            &bursts
                [start.min(bursts.len().saturating_sub(STRETCH))..bursts.len().min(start + STRETCH)]
        };
        let timings = (0..bursts.len())
            .step_by(STRETCH)
            .map(|start| timing.at_speed_of(stretch(start)))
            .collect();
        Self { bursts, timings }
    }

    fn read_into(&self, bits: &mut Vec<Bit>) {
        let mut choices = vec![Choice::default(); self.bursts.len() + 1];
        for index in (0..self.bursts.len()).rev() {
            choices[index] = self.choose(index, &choices);
        }
        let (mut index, mut earlier) = (0, [0.0; 2]);
        while let Some(&burst) = self.bursts.get(index) {
            let (choice, timing) = (choices[index], self.timings[index / STRETCH]);
            let reading = READINGS[usize::from(choice.reading)];
            let lateness = self.lateness(index, choice.pieces.into(), reading);
            let slips = [earlier[1] + lateness, earlier[0] + earlier[1] + lateness];
            // A crackle can pass for a perfect 1.
            let may_be_forged = choice.misfit > MARRED_MISFIT || reading == [true];
            let is_doubtful = choice.misfit > DOUBTFUL_MISFIT
                || may_be_forged && self.is_marred(index, choice.pieces.into())
                || slips.iter().all(|slip| slip.abs() > DOUBTFUL_SLIP);
            earlier = if is_doubtful {
                [0.0; 2]
            } else {
                [earlier[1], lateness]
            };

            let by_length = timing
                .is_clear(burst.length)
                .then(|| timing.is_long(burst.length));
            let mut time = burst.start;
            for &value in reading {
                let period = timing.period(value) as u16;
                bits.push(Bit {
                    time,
                    value,
                    is_doubtful,
                    by_length,
                    ends_run: false,
                    period,
                });
                time += u64::from(period);
            }
            index += usize::from(choice.pieces);
            if let Some(last) = bits.last_mut() {
                last.ends_run = index == self.bursts.len() || lateness > LOSS;
            }
        }
    }

    /// Whether any of some bursts is crackled, or far stronger than those before and after them.
    fn is_marred(&self, index: usize, pieces: usize) -> bool {
        const CRACKLE: f32 = 1.6;
        let strength = |index: usize| {
            self.bursts
                .get(index)
                .map_or(f32::MAX, |burst| burst.strength)
        };
        // One neighbour on each side may share the crackle.
        let before = strength(index.wrapping_sub(1)).min(strength(index.wrapping_sub(2)));
        let after = strength(index + pieces).min(strength(index + pieces + 1));
        self.bursts[index..index + pieces]
            .iter()
            .any(|burst| burst.is_crackled || burst.strength / CRACKLE > before.max(after))
    }

    /// How much later than some bits would have it the burst after theirs comes.
    fn lateness(&self, index: usize, pieces: usize, reading: &[bool]) -> f32 {
        let timing = self.timings[index / STRETCH];
        let Some(next) = self.bursts.get(index + pieces) else {
            return 0.0;
        };
        let late = (next.start - self.bursts[index].start) as f32
            - reading.iter().map(|&bit| timing.period(bit)).sum::<f32>();
        if timing.is_loose && late > -timing.gap {
            0.0
        } else {
            late / timing.step()
        }
    }

    fn choose(&self, index: usize, later: &[Choice]) -> Choice {
        let mut best = Choice {
            total: f32::INFINITY,
            ..Choice::default()
        };
        for pieces in 1..=MOST_PIECES.min(self.bursts.len() - index) {
            for (number, reading) in (0..).zip(READINGS) {
                let misfit = self.misfit(index, pieces, reading);
                let total = misfit + later[index + pieces].total;
                if total < best.total {
                    best = Choice {
                        total,
                        misfit,
                        reading: number,
                        pieces: pieces as u8,
                    };
                }
                // A single burst that fits exactly cannot be bettered.
                if pieces == 1 && misfit == 0.0 {
                    return best;
                }
            }
        }
        best
    }

    /// How badly some bits explain the `pieces` bursts from `index` on, and the time until the next.
    fn misfit(&self, index: usize, pieces: usize, reading: &[bool]) -> f32 {
        /// Edges wander by this much, and a pulse is often gained or lost.
        const SLACK: f32 = 0.2;
        let timing = self.timings[index / STRETCH];
        let origin = self.bursts[index].start;
        let heard = self.bursts[index..index + pieces]
            .iter()
            .map(|burst| ((burst.start - origin) as f32, f32::from(burst.length)));

        let mut wrong: f32 = heard.clone().map(|(_, length)| length).sum();
        let mut start = 0.0;
        for &bit in reading {
            let end = start + timing.burst(bit);
            let overlap: f32 = heard
                .clone()
                .map(|(from, length)| (end.min(from + length) - from.max(start)).max(0.0))
                .sum();
            if start > 0.0 && overlap < timing.burst(false) / 2.0 {
                return f32::INFINITY;
            }
            wrong += timing.burst(bit) - 2.0 * overlap;
            start += timing.period(bit);
        }

        // However long a dropout is, it is one fault.
        let timing_misfit = self.lateness(index, pieces, reading).min(LOSS).abs();
        let joined = JOINED_MISFIT * (reading.len() - 1) as f32;
        (wrong / timing.step() - SLACK).max(0.0) + (timing_misfit - SLACK).max(0.0) + joined
    }
}

/// The bytes that some bits make, leaving out any odd bits at the end.
pub(super) fn bytes(bits: &[Bit]) -> Vec<u8> {
    let byte = |bits: &[Bit; BYTE]| {
        bits.iter()
            .fold(0, |byte, it| byte << 1 | u8::from(it.value))
    };
    bits.as_chunks().0.iter().map(byte).collect()
}

/// The time that some bits take up.
pub(super) fn span(bits: &[Bit]) -> Range<u64> {
    bits[0].time..bits[bits.len() - 1].end()
}

/// Up to `most` bytes from the bit at `start` on.
pub(super) fn bytes_at(bits: &[Bit], start: usize, most: usize) -> Vec<u8> {
    bytes(&bits[start..bits.len().min(start + most * BYTE)])
}

impl Bit {
    pub(super) fn is_unclear(self) -> bool {
        self.is_doubtful || self.by_length != Some(self.value)
    }

    pub(super) fn end(self) -> u64 {
        self.time + u64::from(self.period)
    }
}
