//! Finds the television in a screenshot, and reads it. The real window's tests use this too.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use zeddy_basic::charset;
use zeddy_machine::{Standard, View};

/// The bits of a pixel that count.
const COLOUR: u32 = 0x00FF_FFFF;
const PAPER: u32 = 0x00FF_FFFF;
const BEZEL: u32 = 0x002B_2E35;
/// No other run of the bezel's colour is this long.
const LEAST_GLASS: usize = 150;
/// A small television shows only this much border.
const THIN_BORDER: usize = 8;
const FONT_ADDRESS: usize = 0x1E00;
const SIDE: usize = 8;
pub(crate) const ROWS: usize = 24;
pub(crate) const COLUMNS: usize = 32;

/// The window's pixels, as 0x00RRGGBB.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Shot {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<u32>,
}

impl Shot {
    pub(crate) fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x] & COLOUR
    }

    /// The left, top, width and height of the box around every pixel of this colour.
    pub(crate) fn bounds_of(&self, colour: u32) -> Option<[usize; 4]> {
        let indices = (0..self.pixels.len()).filter(|&index| self.pixels[index] & COLOUR == colour);
        let indices: Vec<_> = indices.collect();
        let columns = indices.iter().map(|index| index % self.width);
        let (left, right) = (columns.clone().min()?, columns.max()?);
        let (top, bottom) = (indices.first()? / self.width, indices.last()? / self.width);
        Some([left, top, right - left + 1, bottom - top + 1])
    }

    /// Saves it under the name of the test that is running, and returns where.
    pub(crate) fn save(&self) -> PathBuf {
        let name = thread::current().name().unwrap_or("shot").replace(':', "-");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name + ".png");
        let file = fs::File::create(&path).unwrap();
        let mut encoder = png::Encoder::new(file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let channels = |pixel: &u32| pixel.to_be_bytes().into_iter().skip(1);
        let bytes: Vec<u8> = self.pixels.iter().flat_map(channels).collect();
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(&bytes).unwrap();
        path
    }
}

/// A character's rows of dots.
pub(crate) type Pattern = [u8; SIDE];

/// How the built-in firmware's font draws a displayable code.
pub(crate) fn pattern_of(code: u8) -> Pattern {
    let start = FONT_ADDRESS + usize::from(code & !charset::INVERSE) * SIDE;
    let inversion = if code & charset::INVERSE == 0 {
        0
    } else {
        u8::MAX
    };
    std::array::from_fn(|row| zeddy_roms::IMAGE[start + row] ^ inversion)
}

/// Where the 32 x 24 characters are.
#[derive(Clone, Copy)]
pub(crate) struct Text {
    corner: (f32, f32),
    /// The window's pixels to one of the ZX81's.
    pub(crate) scale: f32,
}

impl Text {
    /// The window's pixel in the middle of one of the ZX81's.
    pub(crate) fn dot(self, x: usize, y: usize) -> (usize, usize) {
        let along = |start: f32, at: usize| (start + (at as f32 + 0.5) * self.scale) as usize;
        (along(self.corner.0, x), along(self.corner.1, y))
    }

    pub(crate) fn cell(self, row: usize, column: usize) -> (usize, usize) {
        self.dot(column * SIDE + SIDE / 2, row * SIDE + SIDE / 2)
    }
}

impl Shot {
    /// The left, top, width and height of the picture, found from the bezel round it.
    fn glass(&self) -> Option<[usize; 4]> {
        let mut runs = self.pixels.chunks_exact(LEAST_GLASS / 2);
        let index = runs.position(|run| run.iter().all(|&pixel| pixel & COLOUR == BEZEL))?
            * (LEAST_GLASS / 2);
        let (x, y) = (index % self.width + LEAST_GLASS / 2, index / self.width);
        let is_bezel = |x, y| self.at(x, y) == BEZEL;
        let top = (y..self.height).find(|&y| !is_bezel(x, y))?;
        let bottom = (top..self.height).find(|&y| is_bezel(x, y))?;
        let middle = top.midpoint(bottom);
        let left = (0..x).rfind(|&x| is_bezel(x, middle))? + 1;
        let right = (x..self.width).find(|&x| is_bezel(x, middle))?;
        Some([left, top, right - left, bottom - top])
    }

    /// None unless the border is white, and nothing dims it.
    pub(crate) fn text(&self) -> Option<Text> {
        let [left, top, width, height] = self.glass()?;
        let (border, text) = (View::bordered(Standard::Hz50), View::text(Standard::Hz50));
        let is_whole = (width * border.height).abs_diff(height * border.width) < 2 * border.width;
        let dots = if is_whole {
            border.width
        } else {
            text.width + 2 * THIN_BORDER
        };
        let scale = width as f32 / dots as f32;
        let start = |edge, length, dots| edge as f32 + (length as f32 - dots as f32 * scale) / 2.0;
        let corner = (
            start(left, width, text.width),
            start(top, height, text.height),
        );
        (self.at(left + 3, top + height / 2) == PAPER).then_some(Text { corner, scale })
    }

    /// The window's pixel at the top left of the 32 x 24 characters.
    pub(crate) fn text_corner(&self) -> Option<(usize, usize)> {
        let (left, top) = self.text()?.corner;
        Some((left as usize, top as usize))
    }

    /// Each character's dots, row by row. At a whole multiple, it is None unless every dot is a
    /// crisp black or white square.
    pub(crate) fn patterns(&self) -> Option<Vec<Pattern>> {
        let (text, (left, top)) = (self.text()?, self.text_corner()?);
        let whole = Some(text.scale as usize).filter(|_| text.scale.fract() == 0.0);
        let mut patterns = vec![[0; SIDE]; ROWS * COLUMNS];
        for (x, y) in (0..ROWS * SIDE).flat_map(|y| (0..COLUMNS * SIDE).map(move |x| (x, y))) {
            let middle = text.dot(x, y);
            let dot = self.at(middle.0, middle.1);
            if let Some(scale) = whole {
                let pixel =
                    |at| self.at(left + x * scale + at % scale, top + y * scale + at / scale);
                if dot != PAPER && dot != 0 || (0..scale * scale).any(|at| pixel(at) != dot) {
                    return None;
                }
            }
            let pattern = &mut patterns[y / SIDE * COLUMNS + x / SIDE];
            pattern[y % SIDE] |= u8::from(dot < PAPER / 2) << (SIDE - 1 - x % SIDE);
        }
        Some(patterns)
    }
}

impl Shot {
    /// The 24 lines on the television, read from its pixels. Inverse letters read as plain ones.
    /// It is empty while the picture holds anything but characters.
    pub(crate) fn television(&self) -> String {
        // Between whole multiples, a dot's middle can fall on a seam.
        let most_misses = if self.text().is_some_and(|text| text.scale.fract() > 0.0) {
            4
        } else {
            0
        };
        let codes = (0..=u8::MAX).filter(|&code| charset::glyph(code).is_some());
        let font: Vec<_> = codes.map(|code| (pattern_of(code), code)).collect();
        let read = |pattern: &Pattern| {
            let misses = |known: &Pattern| -> u32 {
                known
                    .iter()
                    .zip(pattern)
                    .map(|(a, b)| (a ^ b).count_ones())
                    .sum()
            };
            let exact = font.iter().find(|(known, _)| known == pattern);
            let (known, code) =
                exact.or_else(|| font.iter().min_by_key(|(known, _)| misses(known)))?;
            (misses(known) <= most_misses).then(|| charset::to_char(*code))
        };
        let line = |row: &[Pattern]| Some(row.iter().map(read).collect::<Option<String>>()? + "\n");
        let patterns = self.patterns().unwrap_or_default();
        let lines: Option<String> = patterns.chunks(COLUMNS).map(line).collect();
        lines.unwrap_or_default()
    }
}

/// Checkers prints square 1 at row 6, column 8, and ten squares to a row.
pub(crate) fn square(screen: &str, number: usize) -> char {
    let row = screen.lines().nth(6 + (number - 1) / 10).unwrap();
    row.chars().nth(8 + (number - 1) % 10).unwrap()
}
