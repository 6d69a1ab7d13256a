//! Pictures of the 256 x 192 dots of text, for use inside a pane.

use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use zeddy_basic::{DisplayFile, charset};
use zeddy_machine::{Machine, Picture, View};

use crate::glyphs::{FONT_ADDRESS, GLYPH_COUNT, SIDE};

const ZX80_FONT_ADDRESS: usize = 0x0E00;

pub(super) fn of_television(picture: &Picture, machine: &Machine) -> ColorImage {
    let view = View::text(machine.config().standard);
    let mut pixels = vec![0; view.width * view.height];
    picture.render(view, &mut pixels);
    let colour = |pixel: u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    };
    let pixels = pixels.into_iter().map(colour).collect();
    ColorImage::new([view.width, view.height], pixels)
}

/// The display file in the running firmware's font, without running anything.
pub(super) fn of_display_file(machine: &Machine) -> ColorImage {
    let size = [DisplayFile::COLUMNS * SIDE, DisplayFile::ROWS * SIDE];
    let mut image = ColorImage::filled(size, Color32::WHITE);
    let font = if machine.rom().is_4k() {
        ZX80_FONT_ADDRESS
    } else {
        FONT_ADDRESS
    };
    let file = zeddy_session::memory_of(machine).display_file();
    for y in 0..image.height() {
        for (column, &code) in file.rows()[y / SIDE].codes.iter().enumerate() {
            let glyph = font + usize::from(code) % GLYPH_COUNT * SIDE;
            let pattern = machine.memory()[glyph + y % SIDE];
            let dots = if code & charset::INVERSE == 0 {
                pattern
            } else {
                !pattern
            };
            for x in (0..SIDE).filter(|x| dots << x & 0x80 != 0) {
                image[(column * SIDE + x, y)] = Color32::BLACK;
            }
        }
    }
    image
}

pub(super) fn texture(context: &Context, image: ColorImage) -> TextureHandle {
    context.load_texture("picture", image, TextureOptions::LINEAR)
}
