//! Reads programs from recordings, however worn.
//!
//! Each channel goes through [`carrier`] and [`gate`] to bursts, as the samples stream past.

mod carrier;
mod crackle;
mod file;
mod frames;
mod gate;
mod packets;
mod pieces;
mod reader;
mod recording;
mod reshape;
mod retry;
mod riff;
mod slicer;
mod stream;
mod survey;
pub(crate) mod wav;
mod wide_flac;

use std::fmt;

pub(crate) use file::read;
pub use recording::Recording;

use crate::{Error, SECOND};

/// The carrier is at 3.3 kHz, so a lower rate cannot hold it.
const RATES: std::ops::RangeInclusive<u32> = 7000..=384_000;
const MAX_CHANNELS: usize = 8;

/// How a stream of samples is arranged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    rate: u32,
    channels: usize,
    /// A recording that has lost detail to compression has no such number.
    bits: Option<u32>,
}

impl Shape {
    fn new(rate: u32, channels: usize, bits: Option<u32>) -> Result<Self, Error> {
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
    fn widened_for(self, other: Self) -> Self {
        Self {
            rate: self.rate.max(other.rate),
            channels: self.channels.max(other.channels),
            bits: self.bits.zip(other.bits).map(|(a, b)| a.max(b)),
        }
    }

    fn sample_at(self, time: u64) -> u64 {
        time * u64::from(self.rate) / SECOND
    }

    fn time_of(self, sample: u64) -> u64 {
        sample.saturating_mul(SECOND) / u64::from(self.rate)
    }
}

fn check_channels(channels: usize) -> Result<(), Error> {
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

const NOTHING_HEARD: &str = "no ZX81 signal was found in this recording";

fn finite(sample: f32) -> f32 {
    /// Some programs write floats on the scale of 16-bit samples.
    const LOUDEST: f32 = 1e6;
    if sample.abs() < LOUDEST { sample } else { 0.0 }
}
