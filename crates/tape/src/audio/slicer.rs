//! Turns the signals that are not programs into pulses, as the ZX81's input would, for
//! custom loaders and for LOAD's own rule to read. Hiss, clicks and the picture's buzz become silence.

use std::ops::{ControlFlow, Range};

use super::shape::Shape;
use super::survey::{CELLS_PER_SECOND, Cell, Survey};
use crate::decode::{Find, SecondPass};

/// A side of music would otherwise fill memory. This many are half an hour of a loader's data.
pub(super) const MAX_PULSES: usize = 6_000_000;

/// A signal swings at least this many times as far as the quiet parts of the tape.
const ABOVE_HISS: f32 = 2.0;
/// And at least this share of the way that the loud parts do.
const SHARE_OF_LOUD: f32 = 0.2;
/// A signal fills this many cells in a row somewhere. Buzz fills every other one.
const SHORTEST_SIGNAL: usize = 5;
/// And goes on until this many in a row are quiet.
const LONGEST_LULL: usize = CELLS_PER_SECOND / 4;
/// The shares of the swing at which the level goes high and low. Both are above the middle, where
/// many recordings rest between pulses.
const RISE: f32 = 0.65;
const FALL: f32 = 0.56;

pub(super) struct Slicer<'a> {
    survey: &'a Survey,
    shape: Shape,
    /// Whether to slice each cell, up to the last that is.
    wanted: Vec<bool>,
    /// -1 if the recording is upside down.
    polarity: f32,
    sample: usize,
    high: bool,
    last_edge: u64,
    second_pass: &'a mut SecondPass,
}

impl<'a> Slicer<'a> {
    /// A slicer, unless the tape holds nothing but sound programs.
    pub(super) fn new(
        survey: &'a Survey,
        second_pass: &'a mut SecondPass,
        shape: Shape,
    ) -> Option<Self> {
        let cells = &survey.cells;
        let cell_at =
            |time: u64| (shape.sample_at(time) as usize / survey.cell_size).min(cells.len());
        let cells_of = |find: &Find| cell_at(find.span.start)..cell_at(find.span.end);
        let programs = second_pass.first.iter().filter(|it| it.is_sound());
        let programs: Vec<Range<usize>> = programs.map(cells_of).collect();

        let threshold = signal_threshold(cells)?;
        let mut is_loud: Vec<bool> = cells.iter().map(|cell| cell.swing() > threshold).collect();
        for program in &programs {
            is_loud[program.clone()].fill(false);
        }
        let mut wanted = without_strays(is_loud);
        wanted.truncate(wanted.iter().rposition(|&wanted| wanted)? + 1);

        // SAVE's signal is mostly low. With no program to go by, the other signal is taken to be.
        let polarity = match programs.first() {
            Some(program) => polarity(cells[program.clone()].iter()),
            None => polarity(
                (0..wanted.len())
                    .filter(|&it| wanted[it])
                    .map(|it| &cells[it]),
            ),
        };
        Some(Self {
            survey,
            shape,
            wanted,
            polarity,
            sample: 0,
            high: false,
            last_edge: 0,
            second_pass,
        })
    }

    pub(super) fn hear(&mut self, mut samples: &[f32]) -> ControlFlow<()> {
        while !samples.is_empty() {
            let index = self.sample / self.survey.cell_size;
            let done = self.sample % self.survey.cell_size;
            let (part, rest) = samples.split_at(samples.len().min(self.survey.cell_size - done));
            match self.wanted.get(index) {
                Some(true) => self.slice(part, self.survey.cells[index]),
                Some(false) => self.set_level(false, self.sample),
                None => return ControlFlow::Break(()),
            }
            self.sample += part.len();
            samples = rest;
        }
        ControlFlow::Continue(())
    }

    pub(super) fn finish(mut self) {
        self.set_level(false, self.sample);
    }

    fn slice(&mut self, samples: &[f32], cell: Cell) {
        let bottom = (cell.least * self.polarity).min(cell.most * self.polarity);
        let [rise, fall] = [RISE, FALL].map(|share| bottom + share * cell.swing());
        for (number, sample) in (self.sample..).zip(samples) {
            let threshold = if self.high { fall } else { rise };
            self.set_level(sample * self.polarity > threshold, number);
        }
    }

    fn set_level(&mut self, high: bool, sample: usize) {
        if high != self.high {
            let now = self.shape.time_of(sample as u64);
            let duration = now - std::mem::replace(&mut self.last_edge, now);
            self.second_pass.push(self.high, duration);
            self.high = high;
        }
    }
}

fn signal_threshold(cells: &[Cell]) -> Option<f32> {
    /// The cells at each extreme that may be freaks, such as clicks.
    const FREAKS: usize = 20;
    let mut swings: Vec<f32> = cells.iter().map(|cell| cell.swing()).collect();
    swings.sort_unstable_by(f32::total_cmp);
    let (quiet, loud) = (*swings.get(FREAKS / 4)?, *swings.iter().nth_back(FREAKS)?);
    Some((ABOVE_HISS * quiet).max(SHARE_OF_LOUD * loud))
}

/// Clears the loud cells that are not near a solid run of them.
fn without_strays(mut is_loud: Vec<bool>) -> Vec<bool> {
    let loud: Vec<usize> = (0..is_loud.len()).filter(|&index| is_loud[index]).collect();
    for group in loud.chunk_by(|first, second| second - first <= LONGEST_LULL) {
        let mut runs = group.chunk_by(|first, second| second - first == 1);
        if !runs.any(|run| run.len() >= SHORTEST_SIGNAL) {
            group.iter().for_each(|&index| is_loud[index] = false);
        }
    }
    is_loud
}

fn polarity<'a>(cells: impl Iterator<Item = &'a Cell>) -> f32 {
    /// A signal that is as much high as low is left as it is.
    const CLEARLY_HIGH: f32 = 0.54;
    let (height, swing) = cells.fold((0.0, 0.0), |(height, swing), cell| {
        (height + cell.mean - cell.least, swing + cell.swing())
    });
    if height > CLEARLY_HIGH * swing {
        -1.0
    } else {
        1.0
    }
}
