//! A program's picture, or its listing on a screen if it showed nothing.

use zeddy_basic::DisplayFile;
use zeddy_basic::charset::{self, Glyph, INVERSE};
use zeddy_machine::{Config, View};
use zeddy_session::Thumbnail;
use zeddy_tape::Program;

use crate::best_picture::{CELL, UPPER_ROWS};

const WIDTH: usize = Thumbnail::SIZE[0];
/// The pixels to the left of the text, and above it.
const BORDER: [usize; 2] = [32, 24];
const WHITE: u32 = 0xFF_FFFF;

/// Whether a picture has more than a report or a cursor.
pub(super) fn has_drawing(picture: &Thumbnail) -> bool {
    let pixels = picture.pixels();
    let upper = &pixels[WIDTH * BORDER[1]..][..WIDTH * UPPER_ROWS * CELL];
    upper.iter().any(|&pixel| pixel != upper[0])
}

/// The contents of a PNG file.
pub(super) fn png(picture: Option<&Thumbnail>, program: &Program) -> Vec<u8> {
    let pixels = picture.map_or_else(|| listed(program), Thumbnail::pixels);
    zeddy_monitor::pixels_png(&pixels, View::bordered(Config::default().standard))
}

fn listed(program: &Program) -> Vec<u32> {
    let code = |glyph: Glyph| {
        let shape = charset::from_char(glyph.character).unwrap_or_default();
        shape | if glyph.inverse { INVERSE } else { 0 }
    };
    let codes_of = |text: String| Vec::from_iter(text.chars().filter_map(charset::from_char));
    let lines = program.memory().lines().take(UPPER_ROWS).map(|line| {
        let mut codes = codes_of(format!("{:4} ", line.number));
        codes.extend(line.glyphs().into_iter().map(code));
        codes
    });
    let mut lines: Vec<Vec<u8>> = lines.collect();
    if lines.is_empty() {
        lines.push(codes_of("NO BASIC LINES".to_owned()));
    }
    let rows = lines
        .iter()
        .flat_map(|line| line.chunks(DisplayFile::COLUMNS));
    let mut pixels = vec![WHITE; WIDTH * Thumbnail::SIZE[1]];
    for (row, codes) in rows.take(UPPER_ROWS).enumerate() {
        for (column, &code) in codes.iter().enumerate() {
            let corner = WIDTH * (BORDER[1] + row * CELL) + BORDER[0] + column * CELL;
            draw(code, &mut pixels[corner..]);
        }
    }
    pixels
}

fn draw(code: u8, pixels: &mut [u32]) {
    let shape = zeddy_roms::shape(code);
    for (&ink, line) in shape.iter().zip(pixels.chunks_mut(WIDTH)) {
        for (x, pixel) in line[..CELL].iter_mut().enumerate() {
            let is_black = (ink << x ^ code) & INVERSE != 0;
            *pixel = if is_black { 0 } else { WHITE };
        }
    }
}
