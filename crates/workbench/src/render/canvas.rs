//! The window's pixels, and which of them the host has yet to see.

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use super::pixels::Area;
use super::scaler::Scaler;
use super::scene::{Scene, TILE, Tile};

/// An 8K screen. A larger window stays black beyond it.
const LARGEST: [usize; 2] = [7680, 4320];
/// Rows are compared in runs of this many pixels.
const RUN: usize = 32;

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
    pub(super) scene: Scene,
    pixels: Rc<Vec<u32>>,
    damage: Vec<Area>,
    /// Where a row of tiles is painted. It is small enough to stay in the processor's cache.
    band: Vec<u32>,
}

impl Canvas {
    /// Returns whether the size changed, after which everything must be drawn again.
    pub(crate) fn resize(&mut self, window: [usize; 2]) -> bool {
        let size = [0, 1].map(|axis| window[axis].clamp(1, LARGEST[axis]));
        let has_changed = size != self.size;
        if has_changed {
            self.size = size;
            self.scene.resize(self.whole());
            self.band = vec![0; size[0] * TILE[1]];
            self.pixels = Rc::new(vec![0; size[0] * size[1]]);
            self.damage_all();
        }
        has_changed
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.size
    }

    pub(crate) fn damage_all(&mut self) {
        self.damage = vec![self.whole()];
    }

    fn whole(&self) -> Area {
        Area {
            columns: 0..self.size[0],
            rows: 0..self.size[1],
        }
    }

    pub(crate) fn take_screen(&mut self) -> Screen {
        Screen {
            size: self.size,
            pixels: self.pixels.clone(),
            changed: mem::take(&mut self.damage),
        }
    }

    /// Brings the pixels up to date with the picture and the layout.
    pub(crate) fn compose(&mut self, scaler: &mut Scaler) {
        let mut tiles = mem::take(&mut self.scene.tiles);
        for row in tiles.chunks_mut(self.scene.tiles_across().max(1)) {
            self.compose_row(row, scaler);
        }
        self.scene.tiles = tiles;
        scaler.forget_changes();
    }

    fn compose_row(&mut self, tiles: &mut [Tile], scaler: &mut Scaler) {
        let (width, mut rows) = (self.size[0], tiles[0].area.rows.clone());
        let hole = scaler.area().within(&Area {
            columns: 0..width,
            rows: rows.clone(),
        });
        let mut changed = hole.rows.clone().filter(|&y| scaler.has_changed_at(y));
        let changed = (changed.next()).map(|first| first..changed.next_back().unwrap_or(first) + 1);
        let has_picture_changed = changed.is_some();
        if !tiles.iter().any(Tile::is_stale) {
            let Some(changed) = changed else { return };
            rows = changed;
        }
        let shows_picture = |tile: &Tile| !tile.is_covered && !tile.area.within(&hole).is_empty();
        let is_due = |tile: &Tile| tile.is_stale() || has_picture_changed && shows_picture(tile);
        let part_of = |tile: &Tile| Area {
            columns: tile.area.columns.clone(),
            rows: rows.clone(),
        };

        let mut has_picture = false;
        for tile in tiles.iter().filter(|it| is_due(it) && !it.is_covered) {
            has_picture |= shows_picture(tile);
            if tile.area.within(&hole) != tile.area {
                let lines = self.band.chunks_mut(width).take(rows.len());
                lines.for_each(|line| line[tile.area.columns.clone()].fill(0));
            }
        }
        for (y, line) in rows.clone().zip(self.band.chunks_mut(width)) {
            if has_picture && hole.rows.contains(&y) {
                line[hole.columns.clone()].copy_from_slice(&scaler.line(y)[..hole.columns.len()]);
            }
        }
        let runs = tiles.chunk_by_mut(|one, next| is_due(one) == is_due(next));
        for run in runs.filter(|run| is_due(&run[0])) {
            let mut area = part_of(&run[0]);
            for tile in run {
                tile.paint(&self.scene.pieces, &part_of(tile), &mut self.band, width);
                area.columns.end = tile.area.columns.end;
            }
            self.store(&area);
        }
    }

    /// Copies from the band, which starts with the area's first row, and notes what that changes.
    fn store(&mut self, area: &Area) {
        let (width, left) = (self.size[0], area.columns.start);
        let pixels = Rc::make_mut(&mut self.pixels);
        let mut damage: Option<Area> = None;
        for (y, line) in area.rows.clone().zip(self.band.chunks(width)) {
            let old = &mut pixels[y * width..][area.columns.clone()];
            let new = &line[area.columns.clone()];
            let Some(changed) = difference(old, new) else {
                continue;
            };
            old[changed.clone()].copy_from_slice(&new[changed.clone()]);
            let columns = left + changed.start..left + changed.end;
            let all = damage.get_or_insert(Area {
                columns: columns.clone(),
                rows: y..y,
            });
            all.columns = all.columns.start.min(columns.start)..all.columns.end.max(columns.end);
            all.rows.end = y + 1;
        }
        self.damage.extend(damage);
    }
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
