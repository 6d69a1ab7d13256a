//! Measures how strong the ZX81's 3.3 kHz carrier is, moment by moment.
//!
//! The measure is the magnitude of a complex band-pass filter. It does not depend on polarity or
//! phase, and leaves out offset, hum and most of the hiss.
//!
//! Compression can smear the carrier over the gaps. It is kinder to low notes, and a burst is also a
//! step in the signal's mean level, so that can be measured in its place.

use std::f32::consts::{PI, TAU};

use crate::signal::{PULSE_HIGH, PULSE_LOW, SECOND};

const FREQUENCY: f32 = SECOND as f32 / (PULSE_HIGH + PULSE_LOW) as f32;
/// In seconds. A longer filter lets in less hiss, but loses a tape that runs at the wrong speed.
const FILTER_LENGTH: f32 = 0.0009;
/// About how many measures to take in a second.
const MEASURE_RATE: u32 = 7000;
/// Sums are kept in this many lanes, so that the compiler can use vector instructions.
const LANES: usize = 4;

/// The share of the way that the resting level moves towards each measure above it.
const RECOVERY: f32 = 0.01;

/// What to measure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Band {
    Carrier,
    /// How far the mean level is above its rest.
    Steps,
    /// The same for a recording that is upside down.
    InvertedSteps,
}

#[derive(Clone)]
pub(super) struct Carrier {
    band: Band,
    /// The lowest recent mean level.
    rest: f32,
    /// The filter's cosine and sine parts.
    taps: Vec<[[f32; LANES]; 2]>,
    stride: usize,
    rate: u32,
    /// The samples that later measures still need.
    pending: Vec<f32>,
    strengths: Vec<f32>,
}

impl Carrier {
    pub(super) fn new(rate: u32, band: Band) -> Self {
        let count = (FILTER_LENGTH * rate as f32).round() as usize;
        let window: Vec<f32> = (0..count)
            .map(|index| (PI * (index as f32 + 0.5) / count as f32).sin().powi(2))
            .collect();
        let weight: f32 = window.iter().sum();
        let [cosine, sine] = [0.0, PI / 2.0].map(|phase| {
            let wave = |index: usize| (TAU * FREQUENCY * index as f32 / rate as f32 - phase).cos();
            // Taking out the mean makes the filter deaf to an offset of any size.
            let shares = || window.iter().enumerate();
            let sum: f32 = shares().map(|(index, share)| share * wave(index)).sum();
            let mean = sum / weight;
            let mut taps: Vec<f32> = shares()
                .map(|(index, share)| match band {
                    Band::Carrier => share * (wave(index) - mean) / weight,
                    Band::Steps => share / weight,
                    Band::InvertedSteps => -share / weight,
                })
                .collect();
            taps.resize(count.next_multiple_of(LANES), 0.0);
            taps
        });
        let pairs = cosine.as_chunks().0.iter().zip(sine.as_chunks().0);
        Self {
            band,
            rest: f32::MAX,
            taps: pairs.map(|(&cosine, &sine)| [cosine, sine]).collect(),
            stride: (rate / MEASURE_RATE) as usize,
            rate,
            pending: Vec::new(),
            strengths: Vec::new(),
        }
    }

    /// The T-states between one measure and the next.
    pub(super) fn step(&self) -> f64 {
        SECOND as f64 * self.stride as f64 / f64::from(self.rate)
    }

    /// The measures that some more samples complete.
    pub(super) fn strength(&mut self, samples: &[f32]) -> &[f32] {
        let span = self.taps.len() * LANES;
        if let ([], [first, ..]) = (&self.pending[..], samples) {
            // This centres the first measure on the first sample.
            self.pending.resize(span / 2, *first);
        }
        self.pending.extend(samples);
        self.strengths.clear();
        self.strengths.extend(
            self.pending
                .windows(span)
                .step_by(self.stride)
                .map(|window| {
                    let [cosine, sine] = filtered(&self.taps, window);
                    if self.band == Band::Carrier {
                        return (cosine * cosine + sine * sine).sqrt();
                    }
                    self.rest = cosine.min(self.rest + RECOVERY * (cosine - self.rest));
                    cosine - self.rest
                }),
        );
        self.pending.drain(..self.strengths.len() * self.stride);
        &self.strengths
    }

    /// The measures of the last samples, as if the signal then held still.
    pub(super) fn last_strength(&mut self) -> &[f32] {
        let last = self.pending.last().copied().unwrap_or(0.0);
        self.strength(&vec![last; self.taps.len() * LANES])
    }
}

fn filtered(taps: &[[[f32; LANES]; 2]], window: &[f32]) -> [f32; 2] {
    let mut sums = [[0.0; LANES]; 2];
    for (taps, samples) in taps.iter().zip(window.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[0][lane] += taps[0][lane] * samples[lane];
            sums[1][lane] += taps[1][lane] * samples[lane];
        }
    }
    sums.map(|lanes| lanes.iter().sum())
}
