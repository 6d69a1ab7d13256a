//! One hearing of a recording.

use super::carrier::Carrier;
use super::crackle::Crackles;
use super::gate::{Gate, Setting};
use super::{NOTHING_HEARD, Shape, finite};
use crate::decode::{self, Find};
use crate::{Error, Tape};

/// Listens to samples as they come, from a file or a sound card, and keeps only what they mean.
#[derive(Clone)]
pub struct Recording {
    shape: Shape,
    channels: Vec<(Carrier, Gate, Crackles)>,
    /// The number of the first sample heard.
    first: u64,
    samples: u64,
}

/// A find, and the channel that it was read from.
pub(super) type Reading = (Find, usize);

impl Recording {
    /// A recording with nothing in it yet.
    pub fn new(rate: u32, channels: usize) -> Result<Self, Error> {
        Ok(Self::from_sample(
            0,
            Shape::new(rate, channels, u32::BITS)?,
            Setting::USUAL,
        ))
    }

    pub(super) fn from_sample(first: u64, shape: Shape, setting: Setting) -> Self {
        let carrier = Carrier::new(shape.rate);
        let gate = Gate::new(carrier.step(), setting);
        Self {
            shape,
            channels: vec![(carrier, gate, Crackles::new(shape)); shape.channels],
            first,
            samples: 0,
        }
    }

    /// Hears whole frames: a sample from -1 to 1 for each channel in turn.
    pub fn push(&mut self, frames: &[f32]) {
        let frames = frames.chunks_exact(self.shape.channels);
        let channel = |index| frames.clone().map(|frame| finite(frame[index])).collect();
        self.hear(
            &(0..self.shape.channels)
                .map(channel)
                .collect::<Vec<Vec<f32>>>(),
        );
    }

    pub(super) fn hear(&mut self, block: &[impl AsRef<[f32]>]) {
        self.samples += block[0].as_ref().len() as u64;
        for ((carrier, gate, crackles), samples) in self.channels.iter_mut().zip(block) {
            gate.hear(carrier.strength(samples.as_ref()));
            crackles.hear(samples.as_ref());
        }
    }

    /// The time heard so far.
    pub fn length(&self) -> u64 {
        self.shape.time_of(self.samples)
    }

    /// The programs heard, and the damage. To see them so far and go on, finish a clone.
    pub fn finish(self) -> Result<Tape, Error> {
        let finds = best(self.into_readings())
            .into_iter()
            .map(|(find, _)| find)
            .collect();
        decode::lay_out(finds, &[], true)?.unless_blank(NOTHING_HEARD)
    }

    /// All that each channel holds.
    pub(super) fn into_readings(self) -> Vec<Reading> {
        let origin = self.shape.time_of(self.first);
        let mut readings = Vec::new();
        for (channel, (mut carrier, mut gate, crackles)) in self.channels.into_iter().enumerate() {
            gate.hear(carrier.last_strength());
            let mut bursts = gate.into_bursts();
            for burst in &mut bursts {
                burst.is_crackled = crackles.touch(*burst);
                burst.start += origin;
            }
            readings.extend(
                decode::decode(&bursts)
                    .into_iter()
                    .map(|find| (find, channel)),
            );
        }
        readings
    }
}

/// The best reading of each thing on the tape, in order. Of equals, the first is kept.
pub(super) fn best(mut readings: Vec<Reading>) -> Vec<Reading> {
    readings.sort_by_key(|(find, _)| find.faults());
    let mut chosen: Vec<Reading> = Vec::new();
    for reading in readings {
        let span = &reading.0.span;
        let place = chosen.partition_point(|(other, _)| other.span.start < span.start);
        let overlaps = |(other, _): &Reading| other.overlaps(&reading.0);
        if !chosen[place.saturating_sub(1)..]
            .iter()
            .take(2)
            .any(overlaps)
        {
            chosen.insert(place, reading);
        }
    }
    chosen
}
