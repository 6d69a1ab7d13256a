//! The television's picture and the printer's paper as PNG files.

use png::{BitDepth, ColorType, Encoder};
use zeddy_machine::{Picture, View};

const DOTS_PER_BYTE: usize = 8;

/// Part of a picture as the contents of a PNG file.
pub fn picture_png(picture: &Picture, view: View) -> Vec<u8> {
    let mut pixels = vec![0; view.width * view.height];
    picture.render(view, &mut pixels);
    let rgb = |pixel: u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        [red, green, blue]
    };
    let data: Vec<u8> = pixels.into_iter().flat_map(rgb).collect();
    encode(
        (view.width, view.height),
        ColorType::Rgb,
        BitDepth::Eight,
        &data,
    )
}

/// Rows of printer dots as the contents of a PNG file. No rows give one blank row.
pub fn paper_png(rows: &[[u8; 32]]) -> Vec<u8> {
    let rows = if rows.is_empty() { &[[0; 32]] } else { rows };
    let data: Vec<u8> = rows.as_flattened().iter().map(|dots| !dots).collect();
    let size = (rows[0].len() * DOTS_PER_BYTE, rows.len());
    encode(size, ColorType::Grayscale, BitDepth::One, &data)
}

fn encode(
    (width, height): (usize, usize),
    colour: ColorType,
    depth: BitDepth,
    data: &[u8],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(data).and_then(|()| writer.finish()))
        .expect("the data fits its header, and memory takes any write");
    file
}
