//! A television frame: one bit a pixel, expanded to colours only for display.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Standard;
use crate::chroma::{self, MONOCHROME};
use crate::ink::Ink;
use crate::television::nominal_lines;

/// Room for the longest line that the television allows.
const WIDTH: usize = 512;
pub(crate) const HEIGHT: usize = 320;
/// Later lines, which no view shows, all land here. The row after takes a beam's overrun.
const LAST_ROW: usize = HEIGHT - 2;
pub(crate) const ROW_BYTES: usize = WIDTH / 8;
/// A colour holds for one T-state, which is two pixels.
const ROW_CELLS: usize = WIDTH / 2;
/// Pixels further left fall in the flyback.
pub(crate) const FIRST_VISIBLE: usize = 64;

/// The attributes of one character's pixels.
pub(crate) type Cells = [u8; 4];

const TEXT_LEFT: usize = 112;
const TEXT_WIDTH: usize = 256;
const TEXT_HEIGHT: usize = 192;
const UNSCANNED: u32 = 0x00_0000;

/// The pixels for each byte of ink, in a picture with no colour.
static BLACK_AND_WHITE: [[u32; 8]; 256] = {
    let (mut table, mut ink) = ([[0; 8]; 256], 0);
    while ink < table.len() {
        table[ink] = coloured(ink as u8, [MONOCHROME; 4]);
        ink += 1;
    }
    table
};

#[inline(always)]
const fn coloured(ink: u8, cells: Cells) -> [u32; 8] {
    let (mut pixels, mut x) = ([0; 8], 0);
    while x < pixels.len() {
        pixels[x] = chroma::rgb(cells[x / 2], ink << x & 0x80 != 0);
        x += 1;
    }
    pixels
}

/// A rectangle of the raster, in pixels from the start of line sync and lines from frame sync.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The first column.
    pub left: usize,
    /// The first line.
    pub top: usize,
    /// How many columns.
    pub width: usize,
    /// How many lines.
    pub height: usize,
}

impl View {
    /// The 256 x 192 pixels of the firmware's 32 x 24 characters.
    pub fn text(standard: Standard) -> Self {
        Self::around_text(standard, 0, 0)
    }

    /// The text and its border, 320 x 240.
    pub fn bordered(standard: Standard) -> Self {
        Self::around_text(standard, 32, 24)
    }

    /// All that a set can show: 352 x 288 at 50 Hz, 352 x 240 at 60 Hz.
    pub fn overscan(standard: Standard) -> Self {
        let lines = match standard {
            Standard::Hz50 => 48,
            Standard::Hz60 => 24,
        };
        Self::around_text(standard, TEXT_LEFT - FIRST_VISIBLE, lines)
    }

    /// The whole raster: every line, from the end of line sync to the next. It is 384 x 312 at
    /// 50 Hz and 384 x 262 at 60 Hz.
    pub fn full(standard: Standard) -> Self {
        Self {
            left: 32,
            top: 0,
            width: 384,
            height: nominal_lines(standard),
        }
    }

    fn around_text(standard: Standard, columns: usize, lines: usize) -> Self {
        let text_top = match standard {
            Standard::Hz50 => 61,
            Standard::Hz60 => 37,
        };
        Self {
            left: TEXT_LEFT - columns,
            top: text_top - lines,
            width: TEXT_WIDTH + 2 * columns,
            height: TEXT_HEIGHT + 2 * lines,
        }
    }
}

/// One frame of television.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    /// How many lines the beam scanned.
    lines: usize,
    pub(crate) ink: Ink,
    /// A Chroma attribute for each cell, or nothing in a frame without colour.
    #[serde(with = "serde_bytes")]
    attributes: Vec<u8>,
}

impl Picture {
    pub(crate) fn blank() -> Self {
        Self {
            lines: HEIGHT,
            ink: Ink::blank(),
            attributes: Vec::new(),
        }
    }

    /// One pixel as `0x00RRGGBB`. Where the beam did not go, it is black.
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        if x >= WIDTH || y >= self.lines {
            return UNSCANNED;
        }
        let attribute = self.attributes.get(y * ROW_CELLS + x / 2);
        let is_ink = self.ink.bytes()[y * ROW_BYTES + x / 8] << (x % 8) & 0x80 != 0;
        chroma::rgb(attribute.copied().unwrap_or(MONOCHROME), is_ink)
    }

    /// Writes a view's pixels as `0x00RRGGBB`, row by row, for as many rows as `pixels` holds.
    pub fn render(&self, view: View, pixels: &mut [u32]) {
        let ink = self.ink.bytes();
        let rows = pixels.chunks_exact_mut(view.width.max(1)).take(view.height);
        for (row, y) in rows.zip(view.top..) {
            let start = y * ROW_BYTES + view.left / 8;
            let (groups, rest) = row.as_chunks_mut::<8>();
            // Every usual view is whole bytes of the raster.
            let is_in_bytes = view.left.is_multiple_of(8) && rest.is_empty();
            if !is_in_bytes || view.left + view.width > WIDTH || y >= self.lines {
                for (pixel, x) in row.iter_mut().zip(view.left..) {
                    *pixel = self.pixel(x, y);
                }
            } else if self.has_colour() {
                let (cells, _) = self.attributes[y * ROW_CELLS + view.left / 2..].as_chunks();
                for ((group, &ink), &cells) in groups.iter_mut().zip(&ink[start..]).zip(cells) {
                    *group = coloured(ink, cells);
                }
            } else {
                for (group, &ink) in groups.iter_mut().zip(&ink[start..]) {
                    *group = BLACK_AND_WHITE[usize::from(ink)];
                }
            }
        }
    }

    /// The part of a view that holds every line in which another picture may differ, if it may.
    pub fn changes_from(&self, other: &Self, view: View) -> Option<View> {
        let row = |y: usize| {
            [self, other].map(|picture| {
                let ink = picture.ink.bytes().as_chunks::<ROW_BYTES>().0.get(y);
                let cells = picture.attributes.as_chunks::<ROW_CELLS>().0.get(y);
                (y < picture.lines).then_some((ink, cells))
            })
        };
        let differs = |&y: &usize| matches!(row(y), [this, other] if this != other);
        let end = view.top + view.height;
        let top = (view.top..end).find(differs)?;
        let height = (top..end).rfind(differs)? + 1 - top;
        Some(View {
            top,
            height,
            ..view
        })
    }

    /// Wipes the ink. Old colours stay, as the border paints over each line that is scanned.
    pub(crate) fn clear(&mut self, coloured: bool) {
        self.ink.clear();
        if coloured {
            self.allow_colour()
        } else {
            self.attributes.clear()
        }
    }

    pub(crate) fn end_at(&mut self, lines: usize) {
        self.lines = lines.min(LAST_ROW);
        if let Some(unscanned) = self.attributes.get_mut(self.lines * ROW_CELLS..) {
            unscanned.fill(MONOCHROME);
        }
    }

    #[inline(always)]
    pub(crate) fn has_colour(&self) -> bool {
        !self.attributes.is_empty()
    }

    pub(crate) fn allow_colour(&mut self) {
        self.attributes.resize(ROW_CELLS * HEIGHT, MONOCHROME);
    }

    /// Colours a line from `x` to its end.
    #[inline(always)]
    pub(crate) fn colour(&mut self, x: usize, line: usize, attribute: u8) {
        self.attributes[row_start(line, ROW_CELLS)..][..ROW_CELLS][x / 2..].fill(attribute);
    }

    #[inline(always)]
    pub(crate) fn cells(&mut self, x: usize, characters: usize, line: usize) -> &mut [Cells] {
        let (cells, _) = self.attributes[row_start(line, ROW_CELLS) + x / 2..].as_chunks_mut();
        &mut cells[..characters]
    }

    /// Whether the buffers have the sizes that drawing relies on.
    pub(crate) fn is_valid(&self) -> bool {
        self.lines <= HEIGHT
            && self.ink.is_valid()
            && [0, ROW_CELLS * HEIGHT].contains(&self.attributes.len())
    }
}

#[inline(always)]
pub(crate) fn row_start(line: usize, stride: usize) -> usize {
    line.min(LAST_ROW) * stride
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ink: u32 = self.ink.so_far().iter().map(|byte| byte.count_ones()).sum();
        write!(f, "Picture({} lines, {ink} pixels of ink)", self.lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn speckled(has_colour: bool) -> Picture {
        let mut picture = Picture::blank();
        picture.clear(has_colour);
        let mut ink = vec![0; ROW_BYTES * HEIGHT];
        let bytes = ink.iter_mut().chain(&mut picture.attributes);
        bytes
            .zip(0u32..)
            .for_each(|(byte, place)| *byte = (place.wrapping_mul(2_654_435_761) >> 24) as u8);
        picture.ink = Ink::of(ink);
        picture.end_at(250);
        picture
    }

    #[test]
    fn a_view_has_the_pictures_pixels_wherever_it_lies() {
        for picture in [speckled(false), speckled(true)] {
            for (left, width) in [(80, 320), (83, 320), (80, 317), (400, 120)] {
                let view = View {
                    left,
                    top: 240,
                    width,
                    height: 90,
                };
                let mut pixels = vec![1; width * view.height];
                picture.render(view, &mut pixels);
                let one_by_one =
                    (0..pixels.len()).map(|at| picture.pixel(left + at % width, 240 + at / width));
                assert!(one_by_one.eq(pixels), "{view:?}");
            }
        }
    }

    #[test]
    fn changes_are_the_lines_that_differ() {
        let (view, before) = (View::bordered(Standard::Hz50), speckled(true));
        let changes = |now: &Picture| {
            now.changes_from(&before, view)
                .map(|it| (it.top, it.height))
        };
        let mut now = before.clone();
        assert_eq!(changes(&now), None);
        now.ink.blacken(100..200, 70);
        assert_eq!(changes(&now), Some((70, 1)));
        now.colour(100, 79, 0x12);
        assert_eq!(changes(&now), Some((70, 10)));
        now.end_at(240);
        assert_eq!(changes(&now), Some((70, 180)));
    }
}
