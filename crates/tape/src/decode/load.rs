//! Reads bits as LOAD does: each burst is one, and only its length counts.
//!
//! This takes any timing that LOAD takes, however uneven, but has no defence against noise. So a bit
//! whose timing is unlike that of the others in its train is marked as doubtful.

use std::ops::Range;

use super::bits::{Bit, SHORTEST_TRAIN, trains};
use super::burst::{self, Burst};
use super::timing::median;

/// A burst of six pulses is a 0 to LOAD, and one of seven a 1. This is between them: 1.75 ms.
const SHORTEST_ONE: u16 = 5690;
/// From three quick pulses to thirteen slow ones.
const LENGTHS: Range<u16> = 1476..15_000;
/// Times that differ by less than this are alike: 80 µs.
const LIKENESS: usize = 256;
/// A time is rare if no more than one bit in this many has its like.
const RARITY: usize = 500;

pub(super) fn read(bursts: &[Burst]) -> Vec<Bit> {
    let mut bits = Vec::new();
    for train in trains(bursts).filter(|train| train.len() >= SHORTEST_TRAIN) {
        let first = bits.len();
        bits.extend(read_train(train));
        let doubtful = bits[first..].iter().filter(|bit| bit.is_doubtful).count();
        if 4 * doubtful > train.len() {
            bits.truncate(first);
        }
    }
    bits
}

fn read_train(train: &[Burst]) -> impl Iterator<Item = Bit> {
    let gaps = || burst::gaps(train).map(|gap| gap as u16);
    let usual_gap = median(gaps().map(f32::from)).unwrap_or(0.0) as u16;
    let is_rare_gap = rarity(gaps());
    let is_rare_length = rarity(train.iter().map(|burst| burst.length));
    let gaps = gaps().map(Some).chain([None]);
    train.iter().zip(gaps).map(move |(burst, gap)| {
        let value = burst.length >= SHORTEST_ONE;
        // A dropout can cut a 1 down to a perfect 0, but leaves an odd gap.
        let is_doubtful = !LENGTHS.contains(&burst.length)
            || is_rare_length(burst.length)
            || gap.is_some_and(&is_rare_gap);
        Bit {
            time: burst.start,
            value,
            is_doubtful,
            by_length: LENGTHS.contains(&burst.length).then_some(value),
            ends_run: gap.is_none(),
            period: burst.length.saturating_add(gap.unwrap_or(usual_gap)),
        }
    })
}

/// A test for whether a time is rare among some others.
fn rarity<I: Iterator<Item = u16>>(times: I) -> impl Fn(u16) -> bool + use<I> {
    let bin = |time: u16| usize::from(time) / LIKENESS;
    let mut counts = vec![0; bin(u16::MAX) + 3];
    times.for_each(|time| counts[bin(time) + 1] += 1);
    let most = (counts.iter().sum::<usize>() / RARITY).max(2);
    move |time| counts[bin(time)..][..3].iter().sum::<usize>() <= most
}
