//! Reads programs from recordings, however worn.
//!
//! Each channel goes through [`carrier`] and [`gate`] to bursts, as the samples stream past. If
//! [`survey`] shows that the tape has other signals too, a second pass slices those into pulses.

mod carrier;
pub(crate) mod flac;
mod gate;
mod slicer;
mod survey;
pub(crate) mod wav;

use std::io::Read;
use std::ops::ControlFlow;

use crate::decode::{self, Find};
use crate::signal::{self, MAX_LENGTH, Pulses, SECOND};
use crate::source::Source;
use crate::{Error, Tape};
use carrier::Carrier;
use gate::Gate;
use slicer::Slicer;
use survey::Survey;

/// The carrier is at 3.3 kHz, so a lower rate cannot hold it.
const RATES: std::ops::RangeInclusive<u32> = 7000..=384_000;
const MAX_CHANNELS: usize = 8;

/// How a stream of samples is arranged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    rate: u32,
    channels: usize,
    bits: u32,
}

impl Shape {
    fn new(rate: u32, channels: usize, bits: u32) -> Result<Self, Error> {
        if !RATES.contains(&rate) {
            let (least, most) = RATES.into_inner();
            return Err(Error::invalid(format!(
                "its sample rate is {rate} Hz, and a tape needs {least} to {most} Hz"
            )));
        }
        if !(1..=MAX_CHANNELS).contains(&channels) {
            return Err(Error::invalid(format!(
                "it has {channels} channels, and a tape needs 1 to {MAX_CHANNELS}"
            )));
        }
        Ok(Self {
            rate,
            channels,
            bits,
        })
    }

    fn time_of(self, sample: u64) -> u64 {
        sample * SECOND / u64::from(self.rate)
    }
}

/// A file of samples, read a block at a time.
pub(crate) trait Samples {
    fn shape(&self) -> Shape;

    /// Replaces each channel's samples with its next ones, from -1 to 1. False at the end.
    fn next_block(&mut self, channels: &mut [Vec<f32>]) -> Result<bool, Error>;
}

/// Opens one kind of audio file.
pub(crate) type Opener = for<'a> fn(Box<dyn Read + 'a>) -> Result<Box<dyn Samples + 'a>, Error>;

/// Listens to samples as they come, from a file or a sound card, and keeps only what they mean.
#[derive(Clone)]
pub struct Recording {
    shape: Shape,
    channels: Vec<Channel>,
    samples: u64,
}

#[derive(Clone)]
struct Channel {
    carrier: Carrier,
    gate: Gate,
    survey: Survey,
}

impl Channel {
    fn hear(&mut self, samples: &[f32]) {
        self.survey.hear(samples);
        self.gate.hear(self.carrier.strength(samples));
    }
}

impl Recording {
    /// A recording with nothing in it yet.
    pub fn new(rate: u32, channels: usize) -> Result<Self, Error> {
        Ok(Self::of_shape(Shape::new(rate, channels, u32::BITS)?))
    }

    fn of_shape(shape: Shape) -> Self {
        let carrier = Carrier::new(shape.rate);
        let channel = Channel {
            gate: Gate::new(carrier.step()),
            carrier,
            survey: Survey::new(shape.rate),
        };
        Self {
            shape,
            channels: vec![channel; shape.channels],
            samples: 0,
        }
    }

    /// Hears whole frames: a sample from -1 to 1 for each channel in turn.
    pub fn push(&mut self, frames: &[f32]) {
        let channel = |first| {
            frames
                .chunks_exact(self.shape.channels)
                .map(|frame| finite(frame[first]))
                .collect()
        };
        self.hear(&(0..self.shape.channels).map(channel).collect::<Vec<_>>());
    }

    fn hear(&mut self, block: &[Vec<f32>]) {
        self.samples += block[0].len() as u64;
        self.channels
            .iter_mut()
            .zip(block)
            .for_each(|(channel, samples)| channel.hear(samples));
    }

    /// The time heard so far.
    pub fn length(&self) -> u64 {
        self.shape.time_of(self.samples)
    }

    /// The programs heard, and the damage. To see them so far and go on, finish a clone.
    pub fn finish(mut self) -> Result<Tape, Error> {
        decode::lay_out(self.finds().0, &[], true)?.unless_blank(NOTHING_HEARD)
    }

    /// The best reading of each thing on the tape, and the channel that gave the most of them.
    fn finds(&mut self) -> (Vec<Find>, Option<usize>) {
        let mut all: Vec<(usize, Find)> = Vec::new();
        for (index, channel) in self.channels.iter_mut().enumerate() {
            channel.gate.hear(channel.carrier.last_strength());
            all.extend(
                decode::decode(&channel.gate.take_bursts())
                    .into_iter()
                    .map(|find| (index, find)),
            );
        }
        all.sort_by_key(|(_, find)| find.faults());
        let best_channel = all.first().map(|best| best.0);
        let mut chosen: Vec<Find> = Vec::new();
        for (_, find) in all {
            let place = chosen.partition_point(|other| other.span.start < find.span.start);
            let overlaps = |other: &Find| {
                other
                    .span
                    .end
                    .min(find.span.end)
                    .saturating_sub(other.span.start.max(find.span.start))
                    > SECOND / 50
            };
            if !chosen[place.saturating_sub(1)..]
                .iter()
                .take(2)
                .any(overlaps)
            {
                chosen.insert(place, find);
            }
        }
        (chosen, best_channel)
    }
}

const NOTHING_HEARD: &str = "no ZX81 signal was found in this recording";

fn finite(sample: f32) -> f32 {
    /// Some programs write floats on the scale of 16-bit samples.
    const LOUDEST: f32 = 1e6;
    if sample.abs() < LOUDEST { sample } else { 0.0 }
}

pub(crate) fn read(source: &mut dyn Source, opener: Opener) -> Result<Tape, Error> {
    let mut samples = opener(source.reader()?)?;
    let shape = samples.shape();
    let mut recording = Recording::of_shape(shape);
    let failure = stream(&mut *samples, |block| {
        recording.hear(block);
        if recording.length() > MAX_LENGTH {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    drop(samples);
    signal::check_length(recording.length())?;

    let (finds, channel) = recording.finds();
    let loudness = |&channel: &usize| recording.channels[channel].survey.loudness().to_bits();
    let channel = channel
        .or_else(|| (0..shape.channels).max_by_key(loudness))
        .unwrap_or(0);
    let mut signal = Pulses::default();
    if let Some(mut slicer) = Slicer::new(&recording.channels[channel].survey, &finds, shape) {
        // A failure here is the one that ended the first pass, which is reported below.
        let _ = stream(&mut *opener(source.reader()?)?, |block| {
            slicer.hear(&block[channel])
        });
        signal = slicer.into_pulses();
    }

    let mut tape = decode::lay_out(finds, signal.durations(), true)?;
    let end = crate::Time(recording.length());
    let failure = failure
        .err()
        .map(|error| format!("the file cannot be read past {end}: {error}"));
    let channels = if shape.channels == 1 {
        "mono".to_owned()
    } else {
        format!("{} channels", shape.channels)
    };
    tape.notes.push(format!(
        "{} Hz, {}-bit, {channels}, {end} long",
        shape.rate, shape.bits
    ));
    tape.warnings.extend(failure.clone());
    tape.unless_blank(&failure.unwrap_or(format!("{NOTHING_HEARD}, which is {end} long")))
}

fn stream(
    samples: &mut dyn Samples,
    mut hear: impl FnMut(&[Vec<f32>]) -> ControlFlow<()>,
) -> Result<(), Error> {
    let mut block = vec![Vec::new(); samples.shape().channels];
    while samples.next_block(&mut block)? && hear(&block).is_continue() {}
    Ok(())
}
