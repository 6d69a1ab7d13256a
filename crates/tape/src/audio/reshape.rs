//! Gives samples a higher rate or more channels, so that all the pieces of a file have one shape.

use super::shape::Shape;

pub(super) struct Reshaper {
    from: Shape,
    to: Shape,
    /// Each channel's last sample.
    last: Vec<f32>,
    /// How far past that the next is to be made, where a whole sample is the new rate.
    phase: u32,
    block: Vec<Vec<f32>>,
}

impl Reshaper {
    pub(super) fn new(from: Shape, to: Shape) -> Self {
        Self {
            from,
            to,
            last: vec![0.0; to.channels],
            phase: 0,
            block: vec![Vec::new(); to.channels],
        }
    }

    /// The next block in the new shape. New samples are on a straight line between the old.
    pub(super) fn apply<'a>(&'a mut self, block: &'a [Vec<f32>]) -> &'a [Vec<f32>] {
        let (step, whole) = (self.from.rate, self.to.rate);
        if (step, self.from.channels) == (whole, self.to.channels) {
            return block;
        }
        let start = self.phase;
        let rows = self.block.iter_mut().zip(&mut self.last);
        for ((row, last), samples) in rows.zip(block.iter().cycle()) {
            row.clear();
            self.phase = start;
            for &sample in samples {
                while self.phase < whole {
                    row.push(*last + (sample - *last) * self.phase as f32 / whole as f32);
                    self.phase += step;
                }
                (self.phase, *last) = (self.phase - whole, sample);
            }
        }
        &self.block
    }
}
