//! Scales the television picture to its place in the window, in the chosen look.

use super::flat::Flat;
use super::look::Look;
use super::pixels::{Area, WHOLE, mix};
use super::tube::Tube;

enum Glass {
    Flat(Flat),
    Tube(Tube),
}

impl Default for Glass {
    fn default() -> Self {
        Self::Flat(Flat::default())
    }
}

#[derive(Default)]
pub(crate) struct Scaler {
    look: Look,
    size: [usize; 2],
    /// The last four pictures, newest first.
    pictures: [Vec<u32>; 4],
    /// The newest in the look's colours.
    toned: Vec<u32>,
    changed_rows: Vec<bool>,
    area: Area,
    glass: Glass,
}

impl Scaler {
    /// Replaces the picture with the one that `render` writes.
    pub(crate) fn show(&mut self, size: [usize; 2], render: impl FnOnce(&mut [u32])) {
        let is_new = size != self.size;
        if is_new {
            self.size = size;
            self.toned = vec![0; size[0] * size[1]];
            self.pictures = [(); 4].map(|()| self.toned.clone());
            self.measure();
        }
        self.pictures.rotate_right(1);
        render(&mut self.pictures[0]);
        if is_new {
            self.pictures[1] = self.pictures[0].clone();
        }
        self.tone(is_new);
    }

    /// Whether the picture must be shown again though it is the same, to tell a change from flicker.
    pub(crate) fn is_settling(&self) -> bool {
        self.look == Look::Television && self.pictures[0] != self.pictures[1]
    }

    pub(crate) fn set_look(&mut self, look: Look) {
        if look != self.look {
            self.look = look;
            self.measure();
            self.tone(true);
        }
    }

    pub(crate) fn place(&mut self, area: Area) {
        let size = |area: &Area| [area.columns.len(), area.rows.len()];
        let is_resized = size(&area) != size(&self.area);
        self.area = area;
        if is_resized {
            self.measure();
        }
    }

    pub(crate) fn is_black(&self) -> bool {
        self.pictures[0].iter().all(|&pixel| pixel == 0)
    }

    pub(crate) fn area(&self) -> &Area {
        &self.area
    }

    pub(super) fn has_changed_at(&self, y: usize) -> bool {
        let [first, last] = match &self.glass {
            Glass::Flat(flat) => flat.rows_of(y - self.area.rows.start),
            Glass::Tube(tube) => tube.rows_of(y - self.area.rows.start),
        };
        self.changed_rows[first..=last].contains(&true)
    }

    pub(super) fn forget_changes(&mut self) {
        self.changed_rows.fill(false);
    }

    /// The picture along the window's row `y`.
    pub(super) fn line(&mut self, y: usize) -> &[u32] {
        match &mut self.glass {
            Glass::Flat(flat) => flat.line(&self.toned, y - self.area.rows.start),
            Glass::Tube(tube) => tube.line(&self.toned, y - self.area.rows.start),
        }
    }

    /// Brings up to date the rows of `toned` that the new picture changes, or all of them.
    fn tone(&mut self, is_all_new: bool) {
        let ([width, height], is_steadied) = (self.size, self.look == Look::Television);
        self.changed_rows.resize(height, true);
        let mut pixels = Vec::new();
        for row in 0..height {
            let span = row * width..(row + 1) * width;
            let [new, previous, third, fourth] =
                self.pictures.each_ref().map(|it| &it[span.clone()]);
            if !is_all_new && new == previous && (!is_steadied || previous == third) {
                continue;
            }
            pixels.clear();
            if is_steadied && new == third && previous == fourth {
                // Some programs draw on alternate frames. Mixing any other change would double what moves.
                pixels.extend(
                    new.iter()
                        .zip(previous)
                        .map(|(&new, &old)| mix(new, old, WHOLE / 2)),
                );
            } else {
                pixels.extend(new);
            }
            self.look.tone(&mut pixels);
            if is_all_new || self.toned[span.clone()] != pixels {
                self.toned[span].copy_from_slice(&pixels);
                self.changed_rows[row] = true;
                match &mut self.glass {
                    Glass::Flat(flat) => flat.forget_rows(),
                    Glass::Tube(tube) => tube.forget_row(row),
                }
            }
        }
    }

    fn measure(&mut self) {
        let target = [self.area.columns.len(), self.area.rows.len()];
        self.glass = match self.look {
            Look::Television if !self.toned.is_empty() => Glass::Tube(Tube::new(self.size, target)),
            _ => Glass::Flat(Flat::new(self.size, target)),
        };
    }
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

    const WHITE: u32 = 0xFF_FFFF;

    /// The green of each pixel of a television, five times the size, after some pictures of 40 x 40.
    fn television(pictures: &[&dyn Fn(usize, usize) -> u32]) -> Vec<Vec<u8>> {
        let mut scaler = Scaler::default();
        scaler.set_look(Look::Television);
        scaler.place(Area {
            columns: 0..200,
            rows: 0..200,
        });
        let mut lines = vec![Vec::new(); 200];
        for picture in pictures {
            scaler.show([40, 40], |pixels| {
                pixels
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(it, at)| *it = picture(at % 40, at / 40))
            });
            for (y, line) in lines.iter_mut().enumerate() {
                if scaler.has_changed_at(y) {
                    *line = scaler.line(y).iter().map(|it| (it >> 8) as u8).collect();
                }
            }
            scaler.forget_changes();
        }
        lines
    }

    #[test]
    fn the_television_has_lines_and_a_curve() {
        let white = television(&[&|_, _| WHITE]);
        assert!(white[102][100] > 240 && white[100][100] < 220);
        assert!(white[1][100] > 150 && white[100][1] > 150 && white[1][1] < 20);
    }

    #[test]
    fn light_glows_into_the_dark() {
        let spot = television(&[&|x, y| {
            if (18..22).contains(&x) && (18..22).contains(&y) {
                WHITE
            } else {
                0
            }
        }]);
        assert!(spot[102][115] > spot[102][150] + 20);
    }

    #[test]
    fn flicker_is_steadied_but_what_moves_is_not_doubled() {
        let bar = |at: usize| move |_, y: usize| if y == at { 0 } else { WHITE };
        let [high, middle, low] = [10, 20, 30].map(bar);
        assert_eq!(television(&[&high, &middle, &low]), television(&[&low]));
        let flickering = television(&[&low, &high, &low, &high]);
        assert_eq!(flickering, television(&[&high, &low, &high, &low]));
        assert_eq!(
            television(&[&low, &high, &low, &high, &high]),
            television(&[&high])
        );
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

        #[test]
        fn the_television_fills_any_size(width in 0..60usize, height in 0..40usize) {
            let mut scaler = Scaler::default();
            scaler.set_look(Look::Television);
            scaler.show([320, 240], |pixels| pixels.fill(WHITE));
            scaler.place(Area { columns: 0..width, rows: 0..height });
            prop_assert!((0..height).all(|y| scaler.line(y).len() == width));
        }
    }
}
