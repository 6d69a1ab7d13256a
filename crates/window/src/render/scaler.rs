//! Scales the television picture to its place in the window.
//!
//! At a whole multiple, pixels are repeated. Otherwise the window pixel on a seam mixes its two
//! neighbours by area, which keeps strokes even without blurring them.

use super::pixels::{Area, mix};

/// Where one window pixel comes from: source `index`, with `spill` 256ths of the next.
#[derive(Clone, Copy, PartialEq)]
struct Tap {
    index: usize,
    spill: u32,
}

#[derive(Default)]
pub(crate) struct Scaler {
    size: [usize; 2],
    picture: Vec<u32>,
    previous: Vec<u32>,
    changed_rows: Vec<bool>,
    area: Area,
    column_taps: Vec<Tap>,
    row_taps: Vec<Tap>,
    /// The last line scaled, which the next row of the window usually repeats.
    line: Vec<u32>,
    line_tap: Option<Tap>,
}

impl Scaler {
    /// Replaces the picture with the one that `render` writes.
    pub(crate) fn show(&mut self, size: [usize; 2], render: impl FnOnce(&mut [u32])) {
        let [width, height] = size;
        if size != self.size {
            self.size = size;
            self.picture = vec![0; width * height];
            self.previous = vec![0; width * height];
            self.changed_rows = vec![true; height];
            self.measure();
        }
        std::mem::swap(&mut self.picture, &mut self.previous);
        render(&mut self.picture);
        let rows = self.picture.chunks(width).zip(self.previous.chunks(width));
        for (has_changed, (new, old)) in self.changed_rows.iter_mut().zip(rows) {
            *has_changed |= new != old;
        }
        self.line_tap = None;
    }

    pub(crate) fn place(&mut self, area: Area) {
        if area != self.area {
            self.area = area;
            self.measure();
        }
    }

    pub(crate) fn is_black(&self) -> bool {
        self.picture.iter().all(|&pixel| pixel == 0)
    }

    pub(super) fn area(&self) -> &Area {
        &self.area
    }

    pub(super) fn has_changed_at(&self, y: usize) -> bool {
        let Tap { index, spill } = self.row_taps[y - self.area.rows.start];
        self.changed_rows[index] || spill != 0 && self.changed_rows[index + 1]
    }

    pub(super) fn forget_changes(&mut self) {
        self.changed_rows.fill(false);
    }

    /// The picture along the window's row `y`.
    pub(super) fn line(&mut self, y: usize) -> &[u32] {
        let row = self.row_taps[y - self.area.rows.start];
        if self.line_tap.replace(row) != Some(row) {
            let width = self.size[0];
            let upper = &self.picture[row.index * width..];
            for (pixel, &column) in self.line.iter_mut().zip(&self.column_taps) {
                *pixel = sample(upper, column);
                if row.spill != 0 {
                    *pixel = blend(*pixel, sample(&upper[width..], column), row.spill);
                }
            }
        }
        &self.line
    }

    fn measure(&mut self) {
        self.column_taps = taps(self.size[0], self.area.columns.len());
        self.row_taps = taps(self.size[1], self.area.rows.len());
        self.line = vec![0; self.column_taps.len()];
        self.line_tap = None;
    }
}

fn sample(row: &[u32], Tap { index, spill }: Tap) -> u32 {
    match spill {
        0 => row[index],
        _ => blend(row[index], row[index + 1], spill),
    }
}

/// Mixing rounds down, which would draw a faint grid over plain paper.
fn blend(first: u32, second: u32, weight: u32) -> u32 {
    match first == second {
        true => first,
        false => mix(first, second, weight),
    }
}

fn taps(source: usize, target: usize) -> Vec<Tap> {
    let tap = |position: usize| {
        // Measured in 1/target of a source pixel, a window pixel is `source` long.
        let start = position * source;
        let index = start / target;
        let overhang = (start + source).saturating_sub((index + 1) * target);
        let spill = (overhang * 256).checked_div(source).unwrap_or(0) as u32;
        Tap { index, spill }
    };
    (0..target).map(tap).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn scaled(picture: &[u32], size: [usize; 2], target: [usize; 2]) -> Vec<u32> {
        let mut scaler = Scaler::default();
        scaler.show(size, |pixels| pixels.copy_from_slice(picture));
        scaler.place(Area {
            columns: 0..target[0],
            rows: 0..target[1],
        });
        (0..target[1])
            .flat_map(|y| scaler.line(y).to_vec())
            .collect()
    }

    #[test]
    fn a_whole_multiple_repeats_pixels() {
        assert_eq!(scaled(&[1, 2], [2, 1], [6, 1]), [1, 1, 1, 2, 2, 2]);
    }

    #[test]
    fn only_the_seam_is_mixed() {
        assert_eq!(scaled(&[0, 200], [2, 1], [5, 1]), [0, 0, 100, 200, 200]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(81),
            ..ProptestConfig::default()
        })]

        #[test]
        fn plain_paper_stays_plain_at_any_size(width in 0..60usize, height in 0..40usize) {
            let paper = 0x00FF_FFFF;
            let pixels = scaled(&[paper; 16 * 12], [16, 12], [width, height]);
            prop_assert_eq!(pixels, vec![paper; width * height]);
        }
    }
}
