//! The television's picture and the printer's paper as PNG files.

use std::io::Cursor;
use std::iter::repeat_n;

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, Transformations};
use zeddy_machine::{Picture, View};

const DOTS_PER_BYTE: usize = 8;

pub(crate) const LARGEST_SCALE: usize = 8;

pub(crate) fn rendered(picture: &Picture, view: View) -> Vec<u32> {
    let mut pixels = vec![0; view.width * view.height];
    picture.render(view, &mut pixels);
    pixels
}

/// Part of a picture as the contents of a PNG file.
pub fn picture_png(picture: &Picture, view: View) -> Vec<u8> {
    pixels_png(&rendered(picture, view), view)
}

/// A view's pixels, as `0x00RRGGBB`, as the contents of a PNG file.
pub fn pixels_png(pixels: &[u32], view: View) -> Vec<u8> {
    scaled_png(pixels, view, 1)
}

/// The same, with each pixel as a square of `scale` a side.
pub(crate) fn scaled_png(pixels: &[u32], view: View, scale: usize) -> Vec<u8> {
    let rgb = |pixel: &u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        repeat_n([red, green, blue], scale).flatten()
    };
    let row = |row: &[u32]| row.iter().flat_map(rgb).collect::<Vec<u8>>().repeat(scale);
    let rows: Vec<_> = pixels.chunks(view.width).map(row).collect();
    let size = (view.width * scale, view.height * scale);
    encode(size, ColorType::Rgb, BitDepth::Eight, &rows.concat())
}

/// Rows of printer dots as the contents of a PNG file. No rows give one blank row.
pub fn paper_png(rows: &[[u8; 32]]) -> Vec<u8> {
    let rows = if rows.is_empty() { &[[0; 32]] } else { rows };
    let data: Vec<u8> = rows.as_flattened().iter().map(|dots| !dots).collect();
    let size = (rows[0].len() * DOTS_PER_BYTE, rows.len());
    encode(size, ColorType::Grayscale, BitDepth::One, &data)
}

/// The pixels of a PNG file that is the usual view or the full one at some scale, and that view.
pub(crate) fn read_png(file: &[u8], views: [View; 2]) -> Result<(View, Vec<u32>), String> {
    let damaged = |cause: DecodingError| format!("not a whole PNG picture: {cause}");
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let fits = |view: &View| {
        (1..=LARGEST_SCALE).any(|it| (view.width * it, view.height * it) == (width, height))
    };
    let view = views.into_iter().find(fits).ok_or_else(|| {
        let [usual, full] = views.map(|it| format!("{} x {}", it.width, it.height));
        format!("it is {width} x {height}, but a screenshot is {usual}, or {full} in full")
    })?;
    let samples = reader.output_color_type().0.samples();
    let mut data = vec![0; width * height * samples];
    reader.next_frame(&mut data).map_err(damaged)?;
    let pixel = |samples: &[u8]| match *samples {
        [red, green, blue, ..] => u32::from_be_bytes([0, red, green, blue]),
        _ => u32::from_be_bytes([0, samples[0], samples[0], samples[0]]),
    };
    let scale = width / view.width;
    let rows = data.chunks(width * samples).step_by(scale);
    let pixels = rows.flat_map(|row| row.chunks(samples).step_by(scale));
    Ok((view, pixels.map(pixel).collect()))
}

fn encode(size: (usize, usize), colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, size.0 as u32, size.1 as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(data).and_then(|()| writer.finish()))
        .expect("the data fits its header, and memory takes any write");
    file
}
