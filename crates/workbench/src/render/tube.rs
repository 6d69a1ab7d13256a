//! Enlarges a picture as a television's tube shows it: glowing, in lines, on curved glass.
//!
//! Each row of the picture is given its glow and stretched to its own width. A line of the window
//! then takes short runs from those rows, so that nearly all the work is on whole runs of bytes.

use std::f32::consts::TAU;

use bytemuck::{cast_slice, cast_slice_mut};

use super::pixels::{WHOLE, mix};

/// How far the corners are drawn in, as a share of the half width and the half height.
const CURVE: f32 = 0.035;
/// How much darker the corners are than the middle, and the gap between two lines than a line.
const CORNER_DARKNESS: f32 = 0.24;
const GAP_DARKNESS: f32 = 0.2;
/// How wide the edge of the spot is, across and down, in the picture's pixels.
const BEAM_EDGE: [f32; 2] = [0.6, 0.5];
/// How light spreads to each side, in sixteenths.
const SPREAD: [u16; 7] = [1, 2, 3, 4, 3, 2, 1];
const REACH: usize = SPREAD.len() / 2;
/// The most that the glow lightens black, in 256ths. More would wash out thin black strokes.
const BRIGHTEST_GLOW: u16 = 52;
/// The pixels of a line that come from the same two rows.
const RUN: usize = 8;
const CHANNELS: usize = 4;

/// Where a run comes from: a row and the next, with the weight of each in 256ths.
#[derive(Clone, Copy)]
struct Tap {
    row: u16,
    weights: [u16; 2],
}

pub(super) struct Tube {
    source: [usize; 2],
    width: usize,
    /// Line by line, for each run.
    taps: Vec<Tap>,
    /// For each line, the first and the last row that it takes from.
    spans: Vec<[usize; 2]>,
    /// The rows at their full width, each once it has been needed.
    rows: Vec<Vec<[u32; RUN]>>,
    is_stale: Vec<bool>,
    line: Vec<[u32; RUN]>,
}

impl Tube {
    /// Neither side of the source may be 0.
    pub(super) fn new(source: [usize; 2], [width, height]: [usize; 2]) -> Self {
        let line = vec![[0; RUN]; width.div_ceil(RUN).max(1)];
        let runs = line.len();
        let tap = |place: usize| {
            let x = from_middle((place % runs * RUN) as f32 + RUN as f32 / 2.0, width.max(1));
            tap(
                x,
                from_middle((place / runs) as f32 + 0.5, height),
                source[1],
                height,
            )
        };
        let taps: Vec<Tap> = (0..runs * height).map(tap).collect();
        let span = |taps: &[Tap]| {
            let rows = taps.iter().map(|tap| usize::from(tap.row));
            let [first, last] = [rows.clone().min(), rows.max()].map(Option::unwrap_or_default);
            [first, (last + 1).min(source[1] - 1)]
        };
        Self {
            source,
            width,
            spans: taps.chunks(runs).map(span).collect(),
            taps,
            rows: vec![line.clone(); source[1] + 1],
            is_stale: vec![true; source[1]],
            line,
        }
    }

    /// The first and the last row of the picture that a line shows, or has the glow of.
    pub(super) fn rows_of(&self, y: usize) -> [usize; 2] {
        let [first, last] = self.spans[y];
        [
            first.saturating_sub(REACH),
            (last + REACH).min(self.source[1] - 1),
        ]
    }

    pub(super) fn forget_row(&mut self, row: usize) {
        let end = (row + REACH + 1).min(self.source[1]);
        self.is_stale[row.saturating_sub(REACH)..end].fill(true);
    }

    pub(super) fn line(&mut self, picture: &[u32], y: usize) -> &[u32] {
        for row in self.spans[y][0]..=self.spans[y][1] {
            if std::mem::take(&mut self.is_stale[row]) {
                self.stretch(&glowing(picture, self.source, row), row);
            }
        }
        let taps = &self.taps[y * self.line.len()..];
        for (place, (run, tap)) in self.line.iter_mut().zip(taps).enumerate() {
            let row = usize::from(tap.row);
            let [upper, lower]: [[u8; RUN * CHANNELS]; 2] =
                [row, row + 1].map(|row| bytemuck::cast(self.rows[row][place]));
            let mut bytes = [0; RUN * CHANNELS];
            for (byte, (upper, lower)) in bytes.iter_mut().zip(upper.into_iter().zip(lower)) {
                let sum = u16::from(upper) * tap.weights[0] + u16::from(lower) * tap.weights[1];
                *byte = (sum / WHOLE) as u8;
            }
            *run = bytemuck::cast(bytes);
        }
        &self.line.as_flattened()[..self.width]
    }

    /// `pixels` has black at each end. Rows far from the middle are narrower.
    fn stretch(&mut self, pixels: &[u32], row: usize) {
        const ONE: f32 = 65536.0;
        let y = from_middle(row as f32 + 0.5, self.source[1]);
        let step = self.source[0] as f32 * (1.0 + CURVE * y * y) / self.width as f32;
        let start = (pixels.len() as f32 - 1.0 - step * (self.width as f32 - 1.0)) / 2.0;
        let steepness = (f32::from(WHOLE) / BEAM_EDGE[0].max(step).min(1.0)) as i32;
        let (mut place, step) = ((start * ONE) as i32, (step * ONE) as i32);
        let last = ((pixels.len() as i32 - 1) << 16) - 1;
        for pixel in self.rows[row].as_flattened_mut() {
            let within = place.clamp(0, last);
            let spill = (((within >> 8 & 0xFF) - 128) * steepness / 256 + 128).clamp(0, 256);
            let index = (within >> 16) as usize;
            *pixel = mix(pixels[index], pixels[index + 1], spill as u16);
            place = place.saturating_add(step);
        }
    }
}

/// A place along a length, from -1 to 1.
fn from_middle(place: f32, length: usize) -> f32 {
    2.0 * place / length as f32 - 1.0
}

fn tap(x: f32, y: f32, rows: usize, lines: usize) -> Tap {
    let scale = lines as f32 / rows as f32;
    // In rows, from the middle of the first.
    let place = (y * (1.0 + CURVE * x * x) + 1.0) * rows as f32 / 2.0 - 0.5;
    let within = place.clamp(0.0, rows as f32 - 1.0);
    let edge = BEAM_EDGE[1].max(1.0 / scale).min(1.0);
    let spill = ((within.fract() - 0.5) / edge + 0.5).clamp(0.0, 1.0);
    // A smooth wave makes the least moiré. With two pixels a line, it would be only that.
    let gap = GAP_DARKNESS
        * ((scale - 2.0) / 1.5).clamp(0.0, 1.0)
        * (0.5 - 0.5 * (TAU * place).cos()).powi(2);
    let corner = CORNER_DARKNESS * ((x * x + y * y) / 2.0).powf(1.5);
    let on_glass = ((0.5 - (place - within).abs()) * scale + 0.5).clamp(0.0, 1.0);
    let light = (1.0 - gap) * (1.0 - corner) * on_glass * f32::from(WHOLE);
    Tap {
        row: within as u16,
        weights: [1.0 - spill, spill].map(|share| (share * light) as u16),
    }
}

/// A row with the light of its neighbours on it, and a black pixel at each end.
fn glowing(picture: &[u32], [width, height]: [usize; 2], row: usize) -> Vec<u32> {
    let bytes_of = |row: usize| cast_slice::<_, u8>(&picture[row * width..][..width]);
    let mut down = vec![0; (width + 2 * REACH) * CHANNELS];
    for (offset, weight) in SPREAD.into_iter().enumerate() {
        let other = bytes_of((row + offset).saturating_sub(REACH).min(height - 1));
        for (sum, &byte) in down[REACH * CHANNELS..].iter_mut().zip(other) {
            *sum += weight * u16::from(byte);
        }
    }
    let mut around = vec![0; width * CHANNELS];
    for (offset, weight) in SPREAD.into_iter().enumerate() {
        for (sum, &part) in around.iter_mut().zip(&down[offset * CHANNELS..]) {
            *sum += weight * part;
        }
    }
    let mut pixels = vec![0; width + 2];
    let sources = bytes_of(row).iter().zip(around);
    for (byte, (&own, around)) in cast_slice_mut::<_, u8>(&mut pixels[1..])
        .iter_mut()
        .zip(sources)
    {
        let glow = (around / WHOLE * 3 / 4).min(BRIGHTEST_GLOW);
        *byte = own + (u16::from(u8::MAX - own) * glow / WHOLE) as u8;
    }
    pixels
}
