//! A keyboard over the picture, to be worked with a pad.

use serde::{Deserialize, Serialize};
use zeddy_basic::charset;
use zeddy_machine::{Key, Keys};
use zeddy_session::{Legends, SessionState};

use crate::Button;

const COLUMNS: usize = 10;
const ROWS: usize = 4;
/// A direction that is held moves again after so many frames, and then at every so many.
const REPEAT: [u32; 2] = [18, 6];

const GLYPH: usize = 8;
const KEY: [usize; 2] = [32, 15];
/// Over the keys are a line on the chosen one, and a line on the buttons.
const LINE: usize = 11;
const HEIGHT: usize = 2 * LINE + ROWS * KEY[1] + 1;
const HINT: &str = "B PRESS  A RUBOUT  Y SHIFT  X MOVE";

const CASE: u32 = 0x12_1316;
const KEY_TOP: u32 = 0xE4_E6EA;
const CHOSEN: u32 = 0xFF_C14D;
const RED: u32 = 0xC0_2018;
const WEAK: u32 = 0x9E_A4B0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OnScreenKeyboard {
    pub(crate) is_shown: bool,
    /// It starts at the top, as the line that is being typed is at the bottom.
    is_at_bottom: bool,
    row: u8,
    column: u8,
    /// SHIFT stays down until the next key.
    is_shifted: bool,
    pressed: Option<Keys>,
}

impl OnScreenKeyboard {
    /// Takes a frame of the pad, as how long each button has been down. Returns the chords to hold.
    pub(crate) fn work(&mut self, held_for: impl Fn(Button) -> u32) -> Vec<Keys> {
        let is_new = |button| held_for(button) == 1;
        self.is_shown ^= is_new(Button::Select);
        self.pressed.take_if(|_| held_for(Button::B) == 0);
        if !self.is_shown {
            return Vec::new();
        }
        let moves = |button| {
            let repeating = held_for(button).checked_sub(REPEAT[0]);
            usize::from(is_new(button) || repeating.is_some_and(|it| it % REPEAT[1] == 0))
        };
        let step = |at: u8, back, on, count| {
            ((usize::from(at) + count + moves(on) - moves(back)) % count) as u8
        };
        self.column = step(self.column, Button::Left, Button::Right, COLUMNS);
        self.row = step(self.row, Button::Up, Button::Down, ROWS);
        self.is_at_bottom ^= is_new(Button::X);
        self.is_shifted ^= is_new(Button::Y);
        match self.chosen() {
            _ if !is_new(Button::B) => {}
            Key::SHIFT => self.is_shifted ^= true,
            key if std::mem::take(&mut self.is_shifted) => self.pressed = Some(key.shifted()),
            key => self.pressed = Some(key.into()),
        }
        let rubout = "0"
            .parse()
            .ok()
            .map(Key::shifted)
            .filter(|_| held_for(Button::A) > 0);
        let newline = Some(Key::NEWLINE.into()).filter(|_| held_for(Button::Start) > 0);
        [self.pressed, rubout, newline]
            .into_iter()
            .flatten()
            .collect()
    }

    fn chosen(&self) -> Key {
        Key::rows()[usize::from(self.row) % ROWS][usize::from(self.column) % COLUMNS]
    }

    /// The picture must be at least as large as the keyboard.
    pub(crate) fn draw(&self, pixels: &mut [u32], width: usize, now: &SessionState) {
        if !self.is_shown {
            return;
        }
        let top = if self.is_at_bottom {
            pixels.len() / width - HEIGHT
        } else {
            0
        };
        let mut canvas = Canvas {
            pixels: &mut pixels[top * width..][..HEIGHT * width],
            width,
        };
        canvas.pixels.fill(CASE);
        canvas.write(HINT, [4, 2], WEAK);
        canvas.write(
            &description(now.legends_of(self.chosen())),
            [4, LINE + 2],
            CHOSEN,
        );
        for (row, keys) in Key::rows().into_iter().enumerate() {
            for (column, key) in keys.into_iter().enumerate() {
                let corner = [column * KEY[0] + 1, 2 * LINE + row * KEY[1] + 1];
                let is_stuck = key == Key::SHIFT && self.is_shifted;
                let (paper, ink) = match (key == self.chosen(), is_stuck) {
                    (true, _) => (CHOSEN, if self.is_shifted { RED } else { CASE }),
                    (_, true) => (RED, KEY_TOP),
                    _ => (KEY_TOP, if self.is_shifted { RED } else { CASE }),
                };
                canvas.fill(corner, [KEY[0] - 2, KEY[1] - 1], paper);
                let label = label(key, now.legends_of(key), self.is_shifted);
                let indent = (KEY[0] - 2 - label.chars().count() * GLYPH) / 2;
                canvas.write(&label, [corner[0] + indent, corner[1] + 3], ink);
            }
        }
    }
}

/// What a key types in each way.
fn description(legends: Legends) -> String {
    let shifted = spelled(legends.shifted);
    let parts = [
        ("", legends.plain),
        ("", legends.keyword),
        ("SHIFT:", shifted),
        ("F:", legends.function),
    ];
    let parts = parts.iter().filter(|it| !it.1.is_empty());
    Vec::from_iter(parts.map(|(how, what)| format!("{how}{what}"))).join("  ")
}

/// A key has room for three characters.
fn label(key: Key, legends: Legends, is_shifted: bool) -> String {
    let legend = match key {
        Key::SHIFT => "SH",
        _ if is_shifted => spelled(legends.shifted),
        Key::NEWLINE => "N/L",
        Key::SPACE => "SPC",
        _ => legends.plain,
    };
    legend.chars().take(3).collect()
}

/// The font has no arrows.
fn spelled(legend: &str) -> &str {
    match legend {
        "←" => "LEFT",
        "↓" => "DOWN",
        "↑" => "UP",
        "→" => "RIGHT",
        _ => legend,
    }
}

struct Canvas<'a> {
    pixels: &'a mut [u32],
    width: usize,
}

impl Canvas<'_> {
    fn fill(&mut self, [left, top]: [usize; 2], [width, height]: [usize; 2], colour: u32) {
        for row in self.pixels.chunks_mut(self.width).skip(top).take(height) {
            row.iter_mut()
                .skip(left)
                .take(width)
                .for_each(|pixel| *pixel = colour);
        }
    }

    /// In the built-in firmware's font, since another ROM's may be anywhere.
    fn write(&mut self, text: &str, [left, top]: [usize; 2], ink: u32) {
        for (place, code) in text.chars().filter_map(charset::from_char).enumerate() {
            for (y, pattern) in zeddy_roms::shape(code).iter().enumerate() {
                for x in (0..GLYPH).filter(|x| pattern << x & 0x80 != 0) {
                    self.fill([left + place * GLYPH + x, top + y], [1, 1], ink);
                }
            }
        }
    }
}
