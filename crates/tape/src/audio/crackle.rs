//! Finds crackles: moments with far more treble than the bursts around them.
//!
//! Through the carrier's filter a crackle can look just like a burst, and so forge a bit.

use super::gate::{least, most};
use super::shape::Shape;
use crate::decode::Burst;
use crate::signal::MILLISECOND;

const CELLS_PER_SECOND: usize = 1000;
/// The cells that are looked at on each side of the one being judged.
const REACH: usize = 9;
/// The outermost of those, which are clear of a crackle in the middle and sure to hold a burst.
const FLANK: usize = 6;
/// A crackle has at least this many times the treble of both flanks.
const RATIO: f32 = 2.0;
/// A crackle may reach this far from where it is found.
const SPREAD: u64 = 2 * MILLISECOND;
const LANES: usize = 4;

#[derive(Clone)]
pub(super) struct Crackles {
    shape: Shape,
    cell_size: usize,
    pending: Vec<f32>,
    /// The treble of each cell. The one being judged is in the middle.
    cells: [f32; 2 * REACH + 1],
    cells_heard: usize,
    times: Vec<u64>,
}

impl Crackles {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            cell_size: (shape.rate as usize / CELLS_PER_SECOND).next_multiple_of(LANES),
            pending: Vec::new(),
            cells: [0.0; 2 * REACH + 1],
            cells_heard: 0,
            times: Vec::new(),
        }
    }

    pub(super) fn hear(&mut self, samples: &[f32]) {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend(samples);
        let mut used = 0;
        for cell in pending.windows(self.cell_size + 1).step_by(self.cell_size) {
            self.add_cell(treble(cell));
            used += self.cell_size;
        }
        pending.drain(..used);
        self.pending = pending;
    }

    /// Whether there was a crackle during a burst, or close to it.
    pub(super) fn touch(&self, burst: Burst) -> bool {
        let next = (self.times).partition_point(|&time| time + SPREAD < burst.start);
        (self.times.get(next)).is_some_and(|&time| time <= burst.end() + SPREAD)
    }

    pub(super) fn forget_before(&mut self, time: u64) {
        let old = self.times.partition_point(|&crackle| crackle < time);
        self.times.drain(..old);
    }

    fn add_cell(&mut self, treble: f32) {
        self.cells.copy_within(1.., 0);
        self.cells[2 * REACH] = treble;
        self.cells_heard += 1;
        let (before, after) = (&self.cells[..FLANK], &self.cells[2 * REACH + 1 - FLANK..]);
        // A click that fills only one cell is too short to bridge the gap between two bursts.
        let here = least([self.cells[REACH], self.cells[REACH + 1]]);
        if here > RATIO * most(before.iter().chain(after).copied()) {
            let middle = self.cells_heard.saturating_sub(REACH) * self.cell_size;
            self.times.push(self.shape.time_of(middle as u64));
        }
    }
}

/// The energy of the steps from each sample to the next.
fn treble(samples: &[f32]) -> f32 {
    // Separate lanes let the compiler use vector instructions.
    let mut sums = [0.0; LANES];
    let (earlier, _) = samples.as_chunks::<LANES>();
    let (later, _) = samples[1..].as_chunks::<LANES>();
    for (earlier, later) in earlier.iter().zip(later) {
        for lane in 0..LANES {
            sums[lane] += (later[lane] - earlier[lane]).powi(2);
        }
    }
    sums.iter().sum()
}
