//! Enlarges a picture and keeps its pixels sharp.

use super::pixels::{WHOLE, mix};

/// Where one window pixel comes from: source `index`, with `spill` 256ths of the next.
#[derive(Clone, Copy)]
struct Tap {
    index: usize,
    spill: u16,
}

#[derive(Default)]
pub(super) struct Flat {
    width: usize,
    column_taps: Vec<Tap>,
    row_taps: Vec<Tap>,
    /// An even and an odd row of the picture, at the full width, since each fills several lines.
    widened: [(Option<usize>, Vec<u32>); 2],
    line: Vec<u32>,
}

impl Flat {
    pub(super) fn new(source: [usize; 2], target: [usize; 2]) -> Self {
        let taps = |axis: usize| {
            (0..target[axis])
                .map(|it| tap(it, source[axis], target[axis]))
                .collect()
        };
        Self {
            width: source[0],
            column_taps: taps(0),
            row_taps: taps(1),
            ..Self::default()
        }
    }

    /// The first and the last row of the picture that a line shows.
    pub(super) fn rows_of(&self, y: usize) -> [usize; 2] {
        let Tap { index, spill } = self.row_taps[y];
        [index, index + usize::from(spill != 0)]
    }

    pub(super) fn forget_rows(&mut self) {
        self.widened.iter_mut().for_each(|(row, _)| *row = None);
    }

    pub(super) fn line(&mut self, picture: &[u32], y: usize) -> &[u32] {
        let (rows, spill) = (self.rows_of(y), self.row_taps[y].spill);
        rows.into_iter().for_each(|row| self.widen(picture, row));
        let [upper, lower] = rows.map(|row| &self.widened[row % 2].1[..]);
        if spill == 0 {
            return upper;
        }
        self.line.clear();
        self.line.extend(
            upper
                .iter()
                .zip(lower)
                .map(|(&upper, &lower)| mix(upper, lower, spill)),
        );
        &self.line
    }

    fn widen(&mut self, picture: &[u32], row: usize) {
        let (held, widened) = &mut self.widened[row % 2];
        if *held != Some(row) {
            *held = Some(row);
            let source = &picture[row * self.width..];
            // A branch here would be mispredicted at every few pixels.
            let sample = |&Tap { index, spill }| {
                mix(
                    source[index],
                    source[index + usize::from(spill != 0)],
                    spill,
                )
            };
            widened.clear();
            let taps = self.column_taps.iter();
            if taps.len().is_multiple_of(self.width) {
                widened.extend(taps.map(|tap| source[tap.index]));
            } else {
                widened.extend(taps.map(sample));
            }
        }
    }
}

/// At a whole multiple, pixels are repeated. Otherwise the window pixel on a seam mixes its two
/// neighbours by area, which keeps strokes even without blurring them.
fn tap(position: usize, source: usize, target: usize) -> Tap {
    // Measured in 1/target of a source pixel, a window pixel is `source` long.
    let start = position * source;
    let index = start / target;
    let overhang = (start + source).saturating_sub((index + 1) * target);
    let spill = (overhang * usize::from(WHOLE)).checked_div(source);
    Tap {
        index,
        spill: spill.unwrap_or(0) as u16,
    }
}
