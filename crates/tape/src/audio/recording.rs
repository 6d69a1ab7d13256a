//! One hearing of a recording.

use super::carrier::{Band, Carrier};
use super::crackle::Crackles;
use super::gate::{Gate, Setting};
use super::shape::{Shape, finite};
use crate::decode::{self, Find, Listener};
use crate::{Error, SECOND, Tape};

pub(super) const NOTHING_HEARD: &str = "no ZX81 signal was found in this recording";

/// By this long after a burst, any crackle near it has been found.
const SETTLING: u64 = SECOND / 20;

/// Listens to samples as they come, from a file or a sound card, and keeps only what they mean.
#[derive(Clone)]
pub struct Recording {
    shape: Shape,
    channels: Vec<Channel>,
    /// The number of the first sample heard.
    first: u64,
    samples: u64,
}

#[derive(Clone)]
struct Channel {
    carrier: Carrier,
    gate: Gate,
    crackles: Crackles,
    listener: Listener,
}

impl Channel {
    /// Gives the listener the bursts that ended before a time, which counts from `origin`.
    fn pass_on(&mut self, before: u64, origin: u64) {
        for mut burst in self.gate.take_bursts(before) {
            burst.is_crackled = self.crackles.touch(burst);
            burst.start += origin;
            self.listener.push(burst);
        }
        self.crackles.forget_before(before.saturating_sub(SETTLING));
    }
}

impl Recording {
    /// A recording with nothing in it yet.
    pub fn new(rate: u32, channels: usize) -> Result<Self, Error> {
        let shape = Shape::new(rate, channels, Some(u32::BITS))?;
        Ok(Self::from_sample(0, shape, Band::Carrier, Setting::USUAL))
    }

    pub(super) fn from_sample(first: u64, shape: Shape, band: Band, setting: Setting) -> Self {
        let carrier = Carrier::new(shape.rate, band);
        let channel = Channel {
            gate: Gate::new(carrier.step(), setting),
            carrier,
            crackles: Crackles::new(shape),
            listener: Listener::default(),
        };
        Self {
            shape,
            channels: vec![channel; shape.channels],
            first,
            samples: 0,
        }
    }

    /// Hears whole frames: a sample from -1 to 1 for each channel in turn.
    pub fn push(&mut self, frames: &[f32]) {
        let frames = frames.chunks_exact(self.shape.channels);
        let channel = |index| frames.clone().map(|frame| finite(frame[index])).collect();
        let block: Vec<Vec<f32>> = (0..self.shape.channels).map(channel).collect();
        self.hear(&block);
    }

    pub(super) fn hear(&mut self, block: &[impl AsRef<[f32]>]) {
        self.samples += block[0].as_ref().len() as u64;
        let settled = self.length().saturating_sub(SETTLING);
        let origin = self.shape.time_of(self.first);
        for (channel, samples) in self.channels.iter_mut().zip(block) {
            let samples = samples.as_ref();
            channel.gate.hear(channel.carrier.strength(samples));
            channel.crackles.hear(samples);
            channel.pass_on(settled, origin);
        }
    }

    /// The time heard so far.
    pub fn length(&self) -> u64 {
        self.shape.time_of(self.samples)
    }

    /// The programs heard, and the damage. To see them so far and go on, finish a clone.
    pub fn finish(self) -> Result<Tape, Error> {
        let tape = decode::lay_out(decode::best(self.into_finds()), &[], true);
        Ok(tape.unless_blank(NOTHING_HEARD)?.completed())
    }

    /// All that each channel holds.
    pub(super) fn into_finds(self) -> Vec<Find> {
        let origin = self.shape.time_of(self.first);
        let mut finds = Vec::new();
        for (index, mut channel) in self.channels.into_iter().enumerate() {
            channel.gate.hear(channel.carrier.last_strength());
            channel.gate.finish();
            channel.pass_on(u64::MAX, origin);
            for mut find in channel.listener.finish() {
                find.channel = index;
                finds.push(find);
            }
        }
        finds
    }
}
