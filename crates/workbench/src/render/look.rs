//! The ways in which the picture can be drawn.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Look {
    #[default]
    Sharp,
    Television,
    Paper,
    Inverse,
}

impl Look {
    pub(crate) const ALL: [Self; 4] = [Self::Sharp, Self::Television, Self::Paper, Self::Inverse];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sharp => "Sharp",
            Self::Television => "1981 television",
            Self::Paper => "Paper",
            Self::Inverse => "White on black",
        }
    }

    /// The one so many places on, round the list.
    pub(crate) fn next(self, step: isize) -> Self {
        let count = Self::ALL.len();
        Self::ALL[(self as usize + count).wrapping_add_signed(step) % count]
    }

    /// Gives a row of the picture this look's colours.
    pub(super) fn tone(self, row: &mut [u32]) {
        let tones = match self {
            Self::Sharp => return,
            Self::Television => [0x08_090C, 0xF2_FBFF],
            Self::Paper => [0x2B_2722, 0xF2_EBD9],
            // A row with no border is no signal, and FAST would flash white if that were inverted.
            Self::Inverse if row.iter().all(|&pixel| pixel == 0) => return,
            Self::Inverse => return row.iter_mut().for_each(|it| *it = inverted(*it)),
        };
        row.iter_mut()
            .for_each(|pixel| *pixel = toned(*pixel, tones));
    }
}

/// Moves each of a pixel's channels into the range from one colour's to another's.
fn toned(pixel: u32, [black, white]: [u32; 2]) -> u32 {
    let channel = |shift: u32| {
        let [level, low, high] = [pixel, black, white].map(|colour| colour >> shift & 0xFF);
        (low + (high - low + 1) * level / 256) << shift
    };
    channel(16) | channel(8) | channel(0)
}

/// Swaps light and dark, and keeps the hue.
fn inverted(pixel: u32) -> u32 {
    let [_, red, green, blue] = pixel.to_be_bytes();
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let [red, green, blue] = [red, green, blue].map(|it| it - least + (u8::MAX - most));
    u32::from_be_bytes([0, red, green, blue])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_on_black_keeps_colours_and_a_blank_screen() {
        let inverse = |mut row: [u32; 3]| {
            Look::Inverse.tone(&mut row);
            row
        };
        assert_eq!(
            inverse([0xFF_FFFF, 0, 0xFF_0000]),
            [0, 0xFF_FFFF, 0xFF_0000]
        );
        assert_eq!(inverse([0; 3]), [0; 3]);
    }
}
