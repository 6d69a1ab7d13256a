//! The window's pixels, and which of them the host has yet to see.

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use super::look::Look;
use super::pixels::{Area, fade};
use super::scaler::Scaler;

/// An 8K screen. The rasteriser goes no further, and a larger window stays black beyond it.
const LARGEST: [usize; 2] = [7680, 4320];
/// Rows are compared in runs of this many pixels.
const RUN: usize = 32;
const CLEAR: [u32; RUN] = [0; RUN];
const ALPHA_SHIFT: u32 = 24;
/// After a change of more pixels than this, the television look skips a frame, to save time.
const LARGE_CHANGE: usize = 500_000;

/// The workbench's pixels after a tick.
pub struct Screen {
    /// The width and the height. They are the host's own, within limits that no screen reaches.
    pub size: [usize; 2],
    /// Row by row, as 0x00RRGGBB. The top byte means nothing.
    pub pixels: Rc<Vec<u32>>,
    /// The parts that differ from the last tick's. With none, the host has nothing to show.
    pub changed: Vec<Area>,
}

impl Screen {
    /// One row of pixels, counting from the top.
    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.size[0]..][..self.size[0]]
    }
}

#[derive(Default)]
pub(crate) struct Canvas {
    size: [usize; 2],
    /// egui's drawing, as premultiplied 0xAARRGGBB.
    layer: Vec<u32>,
    pixels: Rc<Vec<u32>>,
    damage: Vec<Area>,
    line: Vec<u32>,
    /// For each row, whether egui has left the picture's part of it clear.
    is_uncovered: Vec<bool>,
    skips_next_frame: bool,
}

impl Canvas {
    /// Returns whether the size changed, after which everything must be drawn again.
    pub(crate) fn resize(&mut self, window: [usize; 2]) -> bool {
        let size = [0, 1].map(|axis| window[axis].clamp(1, LARGEST[axis]));
        let has_changed = size != self.size;
        if has_changed {
            self.size = size;
            self.layer = vec![0; size[0] * size[1]];
            self.pixels = Rc::new(vec![0; size[0] * size[1]]);
            self.damage_all();
        }
        has_changed
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.size
    }

    pub(crate) fn damage_all(&mut self) {
        self.damage = vec![Area {
            columns: 0..self.size[0],
            rows: 0..self.size[1],
        }];
    }

    pub(crate) fn take_screen(&mut self) -> Screen {
        Screen {
            size: self.size,
            pixels: self.pixels.clone(),
            changed: mem::take(&mut self.damage),
        }
    }

    /// The whole layer, with `area` cleared.
    pub(super) fn layer_cleared_in(&mut self, area: &Area) -> &mut [[u8; 4]] {
        for y in area.rows.clone() {
            let row = self.span(y);
            bytemuck::fill_zeroes(&mut self.layer[row][area.columns.clone()]);
        }
        bytemuck::cast_slice_mut(&mut self.layer)
    }

    /// Brings the pixels up to date with the picture, and with egui's layer if that is new.
    pub(crate) fn compose(&mut self, scaler: &mut Scaler, is_layer_new: bool) {
        if mem::take(&mut self.skips_next_frame) && !is_layer_new {
            return;
        }
        let hole = scaler.area().clone();
        let fits = hole.columns.end <= self.size[0];
        self.is_uncovered.resize(self.size[1], false);
        let mut line = mem::take(&mut self.line);
        for y in 0..self.size[1] {
            let is_in_hole = fits && hole.rows.contains(&y);
            if !(is_layer_new || is_in_hole && scaler.has_changed_at(y)) {
                continue;
            }
            if self.is_uncovered[y] && !is_layer_new {
                self.store(y, hole.columns.start, scaler.line(y));
                continue;
            }
            line.clear();
            line.extend_from_slice(&self.layer[self.span(y)]);
            self.is_uncovered[y] =
                is_in_hole && underlay(&mut line[hole.columns.clone()], scaler.line(y));
            self.store(y, 0, &line);
        }
        self.line = line;
        scaler.forget_changes();
        let changed: usize = self.damage.iter().map(Area::size).sum();
        self.skips_next_frame = scaler.look() == Look::Television && changed > LARGE_CHANGE;
    }

    fn span(&self, y: usize) -> Range<usize> {
        y * self.size[0]..(y + 1) * self.size[0]
    }

    /// Puts pixels in a row, from the column `left` on.
    fn store(&mut self, y: usize, left: usize, new: &[u32]) {
        let start = self.span(y).start + left;
        let old = &mut Rc::make_mut(&mut self.pixels)[start..][..new.len()];
        if let Some(columns) = difference(old, new) {
            old[columns.clone()].copy_from_slice(&new[columns.clone()]);
            self.add_damage(y, left + columns.start..left + columns.end);
        }
    }

    fn add_damage(&mut self, y: usize, columns: Range<usize>) {
        match self.damage.last_mut() {
            Some(area) if (area.rows.start..=area.rows.end).contains(&y) => {
                area.rows.end = area.rows.end.max(y + 1);
                area.columns.start = area.columns.start.min(columns.start);
                area.columns.end = area.columns.end.max(columns.end);
            }
            _ => self.damage.push(Area {
                columns,
                rows: y..y + 1,
            }),
        }
    }
}

/// Puts the picture behind whatever egui has drawn over it, which is seldom anything. Returns
/// whether it is nothing.
fn underlay(layer: &mut [u32], picture: &[u32]) -> bool {
    let mut is_uncovered = true;
    for (layer, picture) in layer.chunks_mut(RUN).zip(picture.chunks(RUN)) {
        if *layer == CLEAR[..layer.len()] {
            layer.copy_from_slice(picture);
        } else {
            is_uncovered = false;
            for (over, &under) in layer.iter_mut().zip(picture) {
                let alpha = *over >> ALPHA_SHIFT;
                let transparency = if alpha == 0 { 256 } else { 255 - alpha };
                *over = over.wrapping_add(fade(under, transparency));
            }
        }
    }
    is_uncovered
}

fn difference(old: &[u32], new: &[u32]) -> Option<Range<usize>> {
    if old == new {
        return None;
    }
    let runs = || old.chunks(RUN).zip(new.chunks(RUN));
    let first = runs().position(|(old, new)| old != new)?;
    let last = runs().rposition(|(old, new)| old != new)?;
    Some(first * RUN..new.len().min((last + 1) * RUN))
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHITE: u32 = 0x00FF_FFFF;

    #[test]
    fn only_what_changed_is_damaged() {
        let (mut canvas, mut scaler) = (Canvas::default(), Scaler::default());
        canvas.resize([300, 100]);
        scaler.show([100, 20], |pixels| pixels.fill(WHITE));
        scaler.place(Area {
            columns: 64..264,
            rows: 10..50,
        });
        canvas.compose(&mut scaler, true);
        canvas.take_screen();

        scaler.show([100, 20], |pixels| pixels.fill(WHITE));
        canvas.compose(&mut scaler, true);
        assert_eq!(canvas.take_screen().changed, []);

        scaler.show([100, 20], |pixels| {
            pixels.fill(WHITE);
            pixels[5 * 100 + 20] = 0;
        });
        canvas.compose(&mut scaler, false);
        let (columns, rows) = (96..128, 20..22);
        let screen = canvas.take_screen();
        assert_eq!(screen.changed, [Area { columns, rows }]);
        assert_eq!(screen.row(21)[103..107], [WHITE, 0, 0, WHITE]);
    }
}
