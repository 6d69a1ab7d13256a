//! Draws ZX81 characters in panes, in the built-in firmware's font.

use egui::emath::GuiRounding;
use egui::{
    Color32, ColorImage, Id, Mesh, Painter, Rect, TextureHandle, TextureOptions, pos2, vec2,
};

pub(crate) const GLYPH_COUNT: usize = 64;
/// A glyph's width and height in dots.
pub(crate) const SIDE: usize = 8;
const INVERSE: u8 = 0x80;

/// Paints the character `code` over `rect`, crisply if its side is a multiple of 8 pixels.
/// Bit 6, which no displayable code has, is ignored.
pub(crate) fn paint(painter: &Painter, rect: Rect, code: u8, ink: Color32, paper: Color32) {
    let mut glyphs = Glyphs::new(painter);
    painter.rect_filled(rect.round_to_pixels(glyphs.zoom), 0.0, paper);
    glyphs.add(rect, code, ink);
    glyphs.paint(painter);
}

/// Characters that are painted together, which is much quicker than one by one.
pub(crate) struct Glyphs {
    mesh: Mesh,
    zoom: f32,
}

impl Glyphs {
    pub(crate) fn new(painter: &Painter) -> Self {
        Self {
            mesh: Mesh::with_texture(atlas(painter.ctx()).id()),
            zoom: painter.pixels_per_point(),
        }
    }

    /// As [`paint`], with no paper.
    pub(crate) fn add(&mut self, rect: Rect, code: u8, ink: Color32) {
        let column = usize::from(code) % GLYPH_COUNT;
        let row = usize::from(code & INVERSE != 0);
        let cell = vec2(1.0 / GLYPH_COUNT as f32, 0.5);
        let corner = pos2(column as f32 * cell.x, row as f32 * cell.y);
        let source = Rect::from_min_size(corner, cell);
        self.mesh
            .add_rect_with_uv(rect.round_to_pixels(self.zoom), source, ink);
    }

    /// Paints those that have been added since the last time.
    pub(crate) fn paint(&mut self, painter: &Painter) {
        let empty = Mesh::with_texture(self.mesh.texture_id);
        painter.add(std::mem::replace(&mut self.mesh, empty));
    }
}

fn atlas(context: &egui::Context) -> TextureHandle {
    let id = Id::new("glyph atlas");
    context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let texture = context.load_texture("glyphs", atlas_image(), TextureOptions::NEAREST);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}

/// The 64 glyphs side by side, over their inverses.
fn atlas_image() -> ColorImage {
    let mut image = ColorImage::filled([GLYPH_COUNT * SIDE, 2 * SIDE], Color32::TRANSPARENT);
    let font = (0..GLYPH_COUNT as u8).flat_map(zeddy_roms::shape);
    for (index, pattern) in font.enumerate() {
        let (left, y) = (index / SIDE * SIDE, index % SIDE);
        for x in 0..SIDE {
            let is_ink = pattern << x & 0x80 != 0;
            image[(left + x, if is_ink { y } else { y + SIDE })] = Color32::WHITE;
        }
    }
    image
}
