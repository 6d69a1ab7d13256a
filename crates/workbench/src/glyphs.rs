//! Draws ZX81 characters in panes, in the built-in firmware's font.

use egui::{Color32, ColorImage, Id, Painter, Rect, TextureHandle, TextureOptions, pos2, vec2};

pub(crate) const GLYPH_COUNT: usize = 64;
/// A glyph's width and height in dots.
pub(crate) const SIDE: usize = 8;
const INVERSE: u8 = 0x80;

/// Paints the character `code` over `rect`, crisply if its side is a multiple of 8 pixels.
/// Bit 6, which no displayable code has, is ignored.
pub(crate) fn paint(painter: &Painter, rect: Rect, code: u8, ink: Color32, paper: Color32) {
    let column = usize::from(code) % GLYPH_COUNT;
    let row = usize::from(code & INVERSE != 0);
    let cell = vec2(1.0 / GLYPH_COUNT as f32, 0.5);
    let corner = pos2(column as f32 * cell.x, row as f32 * cell.y);
    let rect = egui::emath::GuiRounding::round_to_pixels(rect, painter.pixels_per_point());
    if paper != Color32::TRANSPARENT {
        painter.rect_filled(rect, 0.0, paper);
    }
    let source = Rect::from_min_size(corner, cell);
    painter.image(atlas(painter.ctx()).id(), rect, source, ink);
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
