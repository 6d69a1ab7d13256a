//! Square waves without aliasing.
//!
//! An edge falls between samples, and a ZX81 can make edges faster than a sound card takes samples.
//! So each is spread over a few samples as a windowed sinc, and the output is the running sum.

use std::array;
use std::f64::consts::{PI, TAU};

/// The samples over which an edge is spread.
const WIDTH: usize = 16;
/// How finely the time between two samples is divided.
const PHASES: usize = 256;
/// As a share of the sample rate. The window's slope then ends at half the rate.
const CUTOFF: f64 = 1.0 / 3.0;

type Shape = [f64; WIDTH];

pub(crate) struct Steps {
    shapes: Vec<Shape>,
    /// What each of the coming samples adds to the level.
    coming: Shape,
    level: f64,
}

impl Steps {
    pub(crate) fn new() -> Self {
        Self {
            shapes: (0..=PHASES).map(shape).collect(),
            coming: [0.0; WIDTH],
            level: 0.0,
        }
    }

    /// Adds an edge, `phase` of the way (0 to 1) through the next sample.
    pub(crate) fn add(&mut self, phase: f64, height: f64) {
        let shape = &self.shapes[(phase.clamp(0.0, 1.0) * PHASES as f64).round() as usize];
        for (change, share) in self.coming.iter_mut().zip(shape) {
            *change += height * share;
        }
    }

    pub(crate) fn next_sample(&mut self) -> f64 {
        self.level += self.coming[0];
        self.coming.copy_within(1.., 0);
        self.coming[WIDTH - 1] = 0.0;
        self.level
    }
}

/// The shares of an edge that fall to each sample. They add up to 1.
fn shape(phase: usize) -> Shape {
    let centre = (WIDTH / 2 - 1) as f64 + phase as f64 / PHASES as f64;
    let shares: Shape = array::from_fn(|sample| {
        let distance = sample as f64 - centre;
        sinc(2.0 * CUTOFF * distance) * blackman(distance / WIDTH as f64)
    });
    let total: f64 = shares.iter().sum();
    shares.map(|share| share / total)
}

fn sinc(x: f64) -> f64 {
    if x == 0.0 {
        1.0
    } else {
        (PI * x).sin() / (PI * x)
    }
}

/// The Blackman window, from -0.5 to 0.5.
fn blackman(x: f64) -> f64 {
    0.42 + 0.5 * (TAU * x).cos() + 0.08 * (2.0 * TAU * x).cos()
}
