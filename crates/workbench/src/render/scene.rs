//! A layout's pieces, sorted into tiles so that only the tiles that change are painted again.

use egui::TexturesDelta;
use egui::epaint::ClippedShape;

use super::cutting::cut;
use super::piece::{Piece, stir};
use super::pixels::Area;
use super::textures::Textures;

/// A tile's width and height in pixels.
pub(super) const TILE: [usize; 2] = [64, 32];

#[derive(Default)]
pub(super) struct Tile {
    pub(super) area: Area,
    /// The places of the pieces that show in it, from the back.
    pieces: Vec<u32>,
    /// Whether the first of them hides all that is behind.
    pub(super) is_covered: bool,
    /// A hash of how they look within it.
    fingerprint: u64,
    /// The fingerprint when it was last painted.
    painted: Option<u64>,
}

impl Tile {
    pub(super) fn is_stale(&self) -> bool {
        self.painted != Some(self.fingerprint)
    }

    /// Paints the pieces on some of its rows. `pixels` start with the first of those.
    pub(super) fn paint(
        &mut self,
        pieces: &[Piece],
        part: &Area,
        pixels: &mut [u32],
        width: usize,
    ) {
        for piece in self.pieces.iter().map(|&it| &pieces[it as usize]) {
            let area = piece.area.within(part);
            if !area.is_empty() {
                let start = (area.rows.start - part.rows.start) * width;
                piece.paint(&area, &mut pixels[start..], width);
            }
        }
        self.painted = Some(self.fingerprint);
    }
}

#[derive(Default)]
pub(super) struct Scene {
    window: Area,
    textures: Textures,
    pub(super) pieces: Vec<Piece>,
    /// Row by row.
    pub(super) tiles: Vec<Tile>,
}

impl Scene {
    /// Leaves it empty.
    pub(super) fn resize(&mut self, window: Area) {
        self.tiles.clear();
        for top in window.rows.clone().step_by(TILE[1]) {
            for left in window.columns.clone().step_by(TILE[0]) {
                let (columns, rows) = (left..left + TILE[0], top..top + TILE[1]);
                let area = Area { columns, rows }.within(&window);
                self.tiles.push(Tile {
                    area,
                    ..Tile::default()
                });
            }
        }
        self.window = window;
    }

    pub(super) fn tiles_across(&self) -> usize {
        self.window.columns.len().div_ceil(TILE[0])
    }

    /// Takes a new layout, which has the picture behind it in `hole`.
    pub(super) fn set(
        &mut self,
        shapes: Vec<ClippedShape>,
        changes: TexturesDelta,
        zoom: f32,
        hole: &Area,
    ) {
        // A texture that pieces still held would have to be copied.
        self.pieces.clear();
        self.textures.update(changes);
        cut(shapes, zoom, &self.window, &self.textures, &mut self.pieces);
        for tile in &mut self.tiles {
            tile.pieces.clear();
            tile.is_covered = false;
            tile.fingerprint = if tile.area.within(hole).is_empty() {
                0
            } else {
                packed(hole)
            };
        }
        let across = self.tiles_across();
        for (piece, place) in self.pieces.iter().zip(0..) {
            let (Area { columns, rows }, fingerprint) = (&piece.area, piece.fingerprint());
            for row in rows.start / TILE[1]..rows.end.div_ceil(TILE[1]) {
                let tiles = &mut self.tiles[row * across..];
                for tile in &mut tiles[columns.start / TILE[0]..columns.end.div_ceil(TILE[0])] {
                    let part = piece.area.within(&tile.area);
                    if part == tile.area && piece.is_solid() {
                        tile.pieces.clear();
                        (tile.is_covered, tile.fingerprint) = (true, 0);
                    }
                    tile.pieces.push(place);
                    tile.fingerprint = stir(stir(tile.fingerprint, fingerprint), packed(&part));
                }
            }
        }
    }
}

fn packed(Area { columns, rows }: &Area) -> u64 {
    let edges = [columns.start, columns.end, rows.start, rows.end];
    edges.into_iter().fold(0, |all, it| all << 16 | it as u64)
}
