//! The rates, channels and samples that a recording may have.

use std::fmt;

use crate::{Error, SECOND};

/// The carrier is at 3.3 kHz, so a lower rate cannot hold it.
const RATES: std::ops::RangeInclusive<u32> = 7000..=384_000;
const MAX_CHANNELS: usize = 8;

/// How a stream of samples is arranged.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) rate: u32,
    pub(super) channels: usize,
    /// A recording that has lost detail to compression has no such number.
    pub(super) bits: Option<u32>,
}

impl Shape {
    pub(super) fn new(rate: u32, channels: usize, bits: Option<u32>) -> Result<Self, Error> {
        if !RATES.contains(&rate) {
            let (least, most) = RATES.into_inner();
            return Err(Error::invalid(format!(
                "its sample rate is {rate} Hz, and a tape needs {least} to {most} Hz"
            )));
        }
        check_channels(channels)?;
        Ok(Self {
            rate,
            channels,
            bits,
        })
    }

    /// A shape that holds all that this one and another do.
    pub(super) fn widened_for(self, other: Self) -> Self {
        Self {
            rate: self.rate.max(other.rate),
            channels: self.channels.max(other.channels),
            bits: self.bits.zip(other.bits).map(|(a, b)| a.max(b)),
        }
    }

    pub(super) fn sample_at(self, time: u64) -> u64 {
        time * u64::from(self.rate) / SECOND
    }

    pub(super) fn time_of(self, sample: u64) -> u64 {
        sample.saturating_mul(SECOND) / u64::from(self.rate)
    }
}

pub(super) fn check_channels(channels: usize) -> Result<(), Error> {
    if !(1..=MAX_CHANNELS).contains(&channels) {
        return Err(Error::invalid(format!(
            "it has {channels} channels, and a tape needs 1 to {MAX_CHANNELS}"
        )));
    }
    Ok(())
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Hz, ", self.rate)?;
        if let Some(bits) = self.bits {
            write!(f, "{bits}-bit, ")?;
        }
        match self.channels {
            1 => f.write_str("mono"),
            channels => write!(f, "{channels} channels"),
        }
    }
}

/// A sample, or silence in place of one that is infinite, NaN or absurdly loud.
pub(super) fn finite(sample: f32) -> f32 {
    /// Some programs write floats on the scale of 16-bit samples.
    const LOUDEST: f32 = 1e6;
    if sample.abs() < LOUDEST { sample } else { 0.0 }
}
