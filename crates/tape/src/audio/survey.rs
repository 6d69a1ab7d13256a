//! A coarse record of a channel's level, which shows where the tape has signals of any kind.

use super::gate::{greater, least, lesser, middle, most};

pub(super) const CELLS_PER_SECOND: usize = 100;
/// A click is no longer than a cell divided by this: a third of a millisecond.
const CLICKS_IN_A_CELL: usize = 30;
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
                lows[lane] = lesser(lows[lane], chunk[lane]);
                highs[lane] = greater(highs[lane], chunk[lane]);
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

    /// Some samples from the one numbered `first` on, with any click cut down to the signal's own size.
    /// A longer crackle is left, because cut down it could pass for a burst.
    pub(super) fn without_clicks(&self, first: usize, samples: &[f32]) -> Vec<f32> {
        let mut samples = samples.to_vec();
        let head_size = samples.len().min(self.cell_size - first % self.cell_size);
        let (head, rest) = samples.split_at_mut(head_size);
        let parts = [head].into_iter().chain(rest.chunks_mut(self.cell_size));
        for (index, part) in (first / self.cell_size..).zip(parts) {
            // Every other cell has the same phase of any mains hum.
            let like =
                [index.saturating_sub(2), index, index + 2].map(|index| self.cells.get(index));
            if let [Some(a), Some(b), Some(c)] = like {
                let least = middle([a.least, b.least, c.least]);
                let most = middle([a.most, b.most, c.most]);
                let margin = (most - least) / 4.0;
                let tame = least - margin..=most + margin;
                let wild = part.iter().filter(|sample| !tame.contains(*sample)).count();
                if wild <= self.cell_size / CLICKS_IN_A_CELL {
                    part.iter_mut()
                        .for_each(|sample| *sample = sample.clamp(least, most));
                }
            }
        }
        samples
    }

    pub(super) fn loudness(&self) -> f32 {
        self.cells.iter().map(|cell| cell.swing()).sum()
    }
}
