//! Scales the television picture to its place in the window, in the chosen look.

use bytemuck::{cast_slice, cast_slice_mut};

use super::look::{Look, Tap, WHOLE};
use super::pixels::{Area, mix};

#[derive(Default)]
pub(crate) struct Scaler {
    look: Look,
    size: [usize; 2],
    /// The last three pictures, newest first.
    pictures: [Vec<u32>; 3],
    /// The newest in the look's colours, with whatever glows on from the one before.
    toned: Vec<u32>,
    changed_rows: Vec<bool>,
    area: Area,
    column_taps: Vec<Tap>,
    row_taps: Vec<Tap>,
    /// An even and an odd row of the picture, as wide as the area, since each fills several lines.
    widened: [(Option<usize>, Vec<u32>); 2],
    line: Vec<u32>,
}

impl Scaler {
    /// Replaces the picture with the one that `render` writes.
    pub(crate) fn show(&mut self, size: [usize; 2], render: impl FnOnce(&mut [u32])) {
        let is_new = size != self.size;
        if is_new {
            self.size = size;
            self.toned = vec![0; size[0] * size[1]];
            self.pictures = [(); 3].map(|()| self.toned.clone());
            self.measure();
        }
        self.pictures.rotate_right(1);
        render(&mut self.pictures[0]);
        if is_new {
            self.pictures[1] = self.pictures[0].clone();
        }
        self.tone(is_new);
    }

    /// Whether the picture must be shown again though it is the same, for an earlier one to fade.
    pub(crate) fn is_fading(&self) -> bool {
        self.look.persists() && self.pictures[0] != self.pictures[1]
    }

    pub(crate) fn set_look(&mut self, look: Look) {
        if look != self.look {
            self.look = look;
            self.measure();
            self.tone(true);
        }
    }

    pub(crate) fn place(&mut self, area: Area) {
        if area != self.area {
            self.area = area;
            self.measure();
        }
    }

    pub(crate) fn is_black(&self) -> bool {
        self.pictures[0].iter().all(|&pixel| pixel == 0)
    }

    pub(super) fn look(&self) -> Look {
        self.look
    }

    pub(crate) fn area(&self) -> &Area {
        &self.area
    }

    pub(super) fn has_changed_at(&self, y: usize) -> bool {
        let Tap { index, spill, .. } = self.row_taps[y - self.area.rows.start];
        self.changed_rows[index] || spill != 0 && self.changed_rows[index + 1]
    }

    pub(super) fn forget_changes(&mut self) {
        self.changed_rows.fill(false);
    }

    /// The picture along the window's row `y`.
    pub(super) fn line(&mut self, y: usize) -> &[u32] {
        let tap = self.row_taps[y - self.area.rows.start];
        let next = tap.index + usize::from(tap.spill != 0);
        self.widen(tap.index);
        self.widen(next);
        let [upper, lower] = [tap.index, next].map(|row| &self.widened[row % 2].1[..]);
        if tap.spill == 0 && tap.brightness == WHOLE {
            return upper;
        }
        let lower_weight = (u32::from(tap.spill) * u32::from(tap.brightness) / 256) as u16;
        let upper_weight = tap.brightness - lower_weight;
        // Byte by byte, this becomes vector instructions.
        let sources = cast_slice::<_, u8>(upper)
            .iter()
            .zip(cast_slice::<_, u8>(lower));
        for (byte, (&upper, &lower)) in cast_slice_mut(&mut self.line).iter_mut().zip(sources) {
            let sum = u16::from(upper) * upper_weight + u16::from(lower) * lower_weight;
            *byte = (sum / WHOLE) as u8;
        }
        &self.line
    }

    fn widen(&mut self, row: usize) {
        let (held, widened) = &mut self.widened[row % 2];
        if *held != Some(row) {
            *held = Some(row);
            let source = &self.toned[row * self.size[0]..];
            widened.clear();
            widened.extend(self.column_taps.iter().map(|&tap| sample(source, tap)));
        }
    }

    /// Brings up to date the rows of `toned` that the new picture changes, or all of them.
    fn tone(&mut self, is_all_new: bool) {
        let [width, height] = self.size;
        let [new, previous, oldest] = &self.pictures;
        // Two frames in equal parts cancel the flicker of programs that draw on alternate ones.
        let (glowing, replaced) = if self.look.persists() {
            (previous, oldest)
        } else {
            (new, previous)
        };
        let tones = self.look.tones();
        self.changed_rows.resize(height, true);
        for row in 0..height {
            let span = row * width..(row + 1) * width;
            if is_all_new || new[span.clone()] != replaced[span.clone()] {
                self.changed_rows[row] = true;
                let sources = new[span.clone()].iter().zip(&glowing[span.clone()]);
                for (pixel, (&new, &glowing)) in self.toned[span].iter_mut().zip(sources) {
                    *pixel = toned(mix(new, glowing, WHOLE / 2), tones);
                }
            }
        }
        self.widened.iter_mut().for_each(|(row, _)| *row = None);
    }

    fn measure(&mut self) {
        self.column_taps = self.look.taps(0, self.size[0], self.area.columns.len());
        self.row_taps = self.look.taps(1, self.size[1], self.area.rows.len());
        self.line = vec![0; self.column_taps.len()];
        self.widened = Default::default();
    }
}

fn sample(row: &[u32], Tap { index, spill, .. }: Tap) -> u32 {
    // A branch here would be mispredicted at every few pixels.
    mix(row[index], row[index + usize::from(spill != 0)], spill)
}

/// Moves each of a pixel's channels into the range from one colour's to another's.
fn toned(pixel: u32, [black, white]: [u32; 2]) -> u32 {
    let channel = |shift: u32| {
        let [level, low, high] = [pixel, black, white].map(|colour| colour >> shift & 0xFF);
        (low + (high - low + 1) * level / 256) << shift
    };
    channel(16) | channel(8) | channel(0)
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

    #[test]
    fn the_television_has_scan_lines_and_calms_flicker() {
        const WHITE: u32 = 0xFF_FFFF;
        let mut scaler = Scaler::default();
        scaler.set_look(Look::Television);
        scaler.place(Area {
            columns: 0..8,
            rows: 0..8,
        });
        let mut column_after = |colour| {
            scaler.show([2, 2], |pixels| pixels.fill(colour));
            let column: Vec<u32> = (0..8).map(|y| scaler.line(y)[0]).collect();
            (column, scaler.is_fading())
        };
        let (white, _) = column_after(WHITE);
        assert!(white[3] < white[1] && white[3] < white[5]);
        let (grey, is_fading) = column_after(0);
        assert!(grey[1] < white[1] && is_fading);
        assert_eq!(column_after(WHITE), (grey, true));
        assert_eq!(column_after(WHITE), (white, false));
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
