//! Finds the television in a screenshot, and reads it.

use zeddy_basic::charset;
use zeddy_machine::{Standard, View};

use crate::harness::{Shot, Window};

const PAPER: u32 = 0x00FF_FFFF;
const INK: u32 = 0;
/// The window's pixels to one of the ZX81's, at the window's usual size.
const SCALE: usize = 2;
const FONT_ADDRESS: usize = 0x1E00;
const SIDE: usize = 8;
pub(crate) const ROWS: usize = 24;
pub(crate) const COLUMNS: usize = 32;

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

impl Shot {
    /// The window's pixel at the top left of the 32 x 24 characters, found from the white border.
    pub(crate) fn text_corner(&self) -> Option<(usize, usize)> {
        let (border, text) = (View::bordered(Standard::Hz50), View::text(Standard::Hz50));
        let (inset_x, inset_y) = (
            (text.left - border.left) * SCALE,
            (text.top - border.top) * SCALE,
        );
        let paper_at = |y| (0..self.width).position(|x| self.at(x, y) == PAPER);
        let is_border = |y| {
            let run = |left| (left..self.width).take_while(|&x| self.at(x, y) == PAPER);
            paper_at(y).is_some_and(|left| run(left).count() > text.width * SCALE)
        };
        let top = (0..self.height / 2).find(|&y| is_border(y))?;
        // Further down, the glass's rounded corner is out of the way.
        Some((paper_at(top + inset_y / 2)? + inset_x, top + inset_y))
    }

    /// Each character's dots, row by row. None unless every dot is a crisp black or white square.
    pub(crate) fn patterns(&self) -> Option<Vec<Pattern>> {
        let (left, top) = self.text_corner()?;
        let mut patterns = vec![[0; SIDE]; ROWS * COLUMNS];
        for y in 0..ROWS * SIDE * SCALE {
            for x in 0..COLUMNS * SIDE * SCALE {
                let dot = self.at(left + x - x % SCALE, top + y - y % SCALE);
                if self.at(left + x, top + y) != dot || dot != PAPER && dot != INK {
                    return None;
                }
                let (x, y) = (x / SCALE, y / SCALE);
                let pattern = &mut patterns[y / SIDE * COLUMNS + x / SIDE];
                pattern[y % SIDE] |= u8::from(dot == INK) << (SIDE - 1 - x % SIDE);
            }
        }
        Some(patterns)
    }
}

impl Window {
    /// The 24 lines on the television, read from its pixels. Inverse letters read as plain ones.
    /// It is empty while the picture holds anything but characters.
    pub(crate) fn television(&self) -> String {
        let codes = (0..=u8::MAX).filter(|&code| charset::glyph(code).is_some());
        let font: Vec<_> = codes.map(|code| (pattern_of(code), code)).collect();
        let read = |pattern: &Pattern| {
            let (_, code) = font.iter().find(|(known, _)| known == pattern)?;
            Some(charset::to_char(*code))
        };
        let line = |row: &[Pattern]| Some(row.iter().map(read).collect::<Option<String>>()? + "\n");
        let patterns = self.shot().patterns().unwrap_or_default();
        let lines: Option<String> = patterns.chunks(COLUMNS).map(line).collect();
        lines.unwrap_or_default()
    }

    /// Waits until the television shows `text`, and returns all that it shows.
    pub(crate) fn wait_for_text(&self, text: &str) -> String {
        self.wait_for(text, |window| {
            Some(window.television()).filter(|all| all.contains(text))
        })
    }
}

/// Checkers prints square 1 at row 6, column 8, and ten squares to a row.
pub(crate) fn square(screen: &str, number: usize) -> char {
    let row = screen.lines().nth(6 + (number - 1) / 10).unwrap();
    row.chars().nth(8 + (number - 1) % 10).unwrap()
}
