//! Signals: the one that SAVE makes, as the Sinclair ROM times it, and any other.

use std::fmt;

use crate::Error;

/// T-states in a second.
pub const SECOND: u64 = 3_250_000;
pub(crate) const MILLISECOND: u64 = SECOND / 1000;

/// No cassette side is as long as this.
const MAX_HOURS: u64 = 3;
pub(crate) const MAX_LENGTH: u64 = MAX_HOURS * 3600 * SECOND;

pub(crate) const PULSE_HIGH: u32 = 492;
pub(crate) const PULSE_LOW: u32 = 483;
/// The low level after a bit's last pulse.
pub(crate) const BIT_GAP: u32 = 4872;

/// A position on a tape. It prints as minutes and seconds: `1:02.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time(pub u64);

impl Time {
    /// As a deck's counter shows it, in whole seconds: `1:02`.
    pub fn counter(self) -> String {
        let seconds = self.0 / SECOND;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = self.0 / (SECOND / 10) % 10;
        f.pad(&format!("{}.{tenths}", self.counter()))
    }
}

pub(crate) fn check_length(length: u64) -> Result<(), Error> {
    if length > MAX_LENGTH {
        return Err(Error::invalid(format!(
            "too long: the limit for a tape is {MAX_HOURS} hours"
        )));
    }
    Ok(())
}

/// The pulses in a bit's burst.
pub(crate) const fn pulse_count(bit: bool) -> u32 {
    if bit { 9 } else { 4 }
}

/// From a burst's first rising edge to its last falling one.
pub(crate) const fn burst_length(bit: bool) -> u32 {
    pulse_count(bit) * (PULSE_HIGH + PULSE_LOW) - PULSE_LOW
}

/// The bits of some bytes in the order in which they go to tape.
pub(crate) fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes
        .iter()
        .flat_map(|byte| (0..u8::BITS).rev().map(move |place| byte >> place & 1 == 1))
}

/// The bytes that some bits make. Zeros fill up the last.
pub(crate) fn bytes(bits: &[bool]) -> impl Iterator<Item = u8> {
    let byte = |bits: &[bool]| {
        bits.iter()
            .zip((0..u8::BITS).rev())
            .map(|(&bit, place)| u8::from(bit) << place)
            .sum()
    };
    bits.chunks(u8::BITS as usize).map(byte)
}

/// How long some bytes take.
pub(crate) fn duration(bytes: &[u8]) -> u64 {
    sum_over_bits(bytes, |bit| burst_length(bit) + BIT_GAP)
}

pub(crate) fn sum_over_bits(bytes: &[u8], value: impl Fn(bool) -> u32) -> u64 {
    let ones: u64 = bytes.iter().map(|byte| u64::from(byte.count_ones())).sum();
    let zeros = 8 * bytes.len() as u64 - ones;
    ones * u64::from(value(true)) + zeros * u64::from(value(false))
}

/// Durations of low, high, low and so on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pulses {
    durations: Vec<u32>,
    length: u64,
}

impl Pulses {
    pub(crate) fn push(&mut self, high: bool, mut duration: u64) {
        self.length += duration;
        while duration > 0 {
            let is_last_high = self.durations.len().is_multiple_of(2);
            match self.durations.last_mut() {
                Some(last) if high == is_last_high && *last < u32::MAX => {
                    let added = duration.min(u64::from(u32::MAX - *last));
                    *last += added as u32;
                    duration -= added;
                }
                // A level that outlasts a u32 goes on after an empty one of the other kind.
                _ => self.durations.push(0),
            }
        }
    }

    /// Appends what SAVE makes of some bytes.
    pub(crate) fn push_bytes(&mut self, bytes: &[u8]) {
        for bit in bits(bytes) {
            for left in (0..pulse_count(bit)).rev() {
                self.push(true, PULSE_HIGH.into());
                self.push(false, if left == 0 { BIT_GAP } else { PULSE_LOW }.into());
            }
        }
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    pub(crate) fn durations(&self) -> &[u32] {
        &self.durations
    }
}

/// Each of the durations of low, high, low and so on, with its level.
pub(crate) fn levels(durations: &[u32]) -> impl Iterator<Item = (bool, u64)> {
    [false, true]
        .into_iter()
        .cycle()
        .zip(durations.iter().copied().map(u64::from))
}
