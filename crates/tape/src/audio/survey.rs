//! A coarse record of a channel's level, which shows where the tape has signals of any kind.

use super::gate::{least, most};

pub(super) const CELLS_PER_SECOND: usize = 100;
const LANES: usize = 8;

/// The samples of a hundredth of a second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) least: f32,
    pub(super) most: f32,
    pub(super) mean: f32,
}

impl Cell {
    fn of(samples: &[f32]) -> Self {
        // Separate lanes let the compiler use vector instructions.
        let (mut lows, mut highs, mut sums) = ([f32::MAX; LANES], [f32::MIN; LANES], [0.0; LANES]);
        for chunk in samples.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                lows[lane] = if chunk[lane] < lows[lane] {
                    chunk[lane]
                } else {
                    lows[lane]
                };
                highs[lane] = if chunk[lane] > highs[lane] {
                    chunk[lane]
                } else {
                    highs[lane]
                };
                sums[lane] += chunk[lane];
            }
        }
        Self {
            least: least(lows),
            most: most(highs),
            mean: sums.iter().sum::<f32>() / samples.len() as f32,
        }
    }

    pub(super) fn swing(self) -> f32 {
        self.most - self.least
    }
}

#[derive(Clone)]
pub(super) struct Survey {
    /// The samples in a cell.
    pub(super) cell_size: usize,
    pub(super) cells: Vec<Cell>,
    pending: Vec<f32>,
}

impl Survey {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            cell_size: (rate as usize / CELLS_PER_SECOND).next_multiple_of(LANES),
            cells: Vec::new(),
            pending: Vec::new(),
        }
    }

    pub(super) fn hear(&mut self, samples: &[f32]) {
        self.pending.extend(samples);
        self.cells
            .extend(self.pending.chunks_exact(self.cell_size).map(Cell::of));
        self.pending
            .drain(..self.pending.len() / self.cell_size * self.cell_size);
    }

    pub(super) fn loudness(&self) -> f32 {
        self.cells.iter().map(|cell| cell.swing()).sum()
    }
}
