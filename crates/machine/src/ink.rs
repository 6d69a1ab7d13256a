//! A frame's ink, one bit a pixel.
//!
//! Many frames are never looked at. The ROM cannot change, so rows that take their patterns from it
//! are only noted, and are drawn if someone asks for the pixels.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Rom;
use crate::patterns::{Codes, GROUP, draw_set_of_64};
use crate::picture::{HEIGHT, ROW_BYTES, row_start};

/// Characters that have yet to be drawn.
struct NotedRow {
    codes: Codes,
    count: u8,
    /// The address in the ROM of the wanted line of the space.
    patterns: u16,
    x: u16,
    line: u16,
}

pub(crate) struct Ink {
    /// 1 for ink, with the leftmost pixel in bit 7.
    drawn: Vec<u8>,
    noted: Vec<NotedRow>,
    rom: Option<Rom>,
    /// Both together, once a finished frame has been looked at.
    whole: OnceLock<Vec<u8>>,
}

impl Ink {
    pub(crate) fn blank() -> Self {
        Self::of(vec![0; ROW_BYTES * HEIGHT])
    }

    pub(crate) fn of(drawn: Vec<u8>) -> Self {
        Self {
            drawn,
            noted: Vec::new(),
            rom: None,
            whole: OnceLock::new(),
        }
    }

    /// The pixels of a frame that is finished, and will not be drawn on until it is cleared.
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        if self.noted.is_empty() {
            &self.drawn
        } else {
            self.whole.get_or_init(|| self.so_far().into_owned())
        }
    }

    /// The pixels of any frame.
    pub(crate) fn so_far(&self) -> Cow<'_, [u8]> {
        let mut bytes = Cow::from(&self.drawn);
        let rom = self.rom.as_ref().map_or(&[][..], Rom::bytes);
        for row in &self.noted {
            let beam = Beam::new(bytes.to_mut(), row.x.into(), row.line.into());
            draw_set_of_64(
                beam,
                &row.codes,
                row.count.into(),
                &rom[row.patterns.into()..],
            );
        }
        bytes
    }

    pub(crate) fn clear(&mut self) {
        self.drawn.fill(0);
        self.noted.clear();
        self.whole.take();
    }

    /// Notes `count` characters at a column and line, with patterns from an address in the ROM.
    #[inline(always)]
    pub(crate) fn note(
        &mut self,
        (x, line): (usize, usize),
        codes: &Codes,
        count: usize,
        (rom, patterns): (&Rom, u16),
    ) {
        self.rom.get_or_insert_with(|| rom.clone());
        let row = NotedRow {
            codes: Codes::default(),
            count: count as u8,
            patterns,
            x: x as u16,
            line: line as u16,
        };
        // Pushed with the rest, they would be copied twice.
        self.noted.push_mut(row).codes = *codes;
    }

    #[inline(always)]
    pub(crate) fn beam(&mut self, (x, line): (usize, usize)) -> Beam<'_> {
        Beam::new(&mut self.drawn, x, line)
    }

    pub(crate) fn blacken(&mut self, columns: Range<usize>, line: usize) {
        let row = &mut self.drawn[row_start(line, ROW_BYTES)..][..ROW_BYTES];
        let (first, last) = (columns.start / 8, columns.end / 8);
        let (from_start, before_end) = (0xFF >> (columns.start % 8), !(0xFF >> (columns.end % 8)));
        if first == last {
            row[first] |= from_start & before_end;
        } else {
            row[first] |= from_start;
            row[first + 1..last].fill(0xFF);
            row[last] |= before_end;
        }
    }

    /// Whether it has the size that drawing relies on.
    pub(crate) fn is_valid(&self) -> bool {
        self.drawn.len() == ROW_BYTES * HEIGHT
    }
}

/// A copy has everything drawn, so that those in a history are all one size.
impl Clone for Ink {
    fn clone(&self) -> Self {
        Self::of(
            self.whole
                .get()
                .cloned()
                .unwrap_or_else(|| self.so_far().into_owned()),
        )
    }
}

impl PartialEq for Ink {
    fn eq(&self, other: &Self) -> bool {
        self.so_far() == other.so_far()
    }
}

impl Eq for Ink {}

impl Serialize for Ink {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.so_far())
    }
}

impl<'de> Deserialize<'de> for Ink {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_bytes::deserialize(deserializer).map(Self::of)
    }
}

/// Draws along a line.
pub(crate) struct Beam<'a> {
    ink: &'a mut [u8; ROW_BYTES + 1],
    /// How many pixels into the first byte it starts.
    shift: u32,
}

impl<'a> Beam<'a> {
    #[inline(always)]
    fn new(bytes: &'a mut [u8], x: usize, line: usize) -> Self {
        let ink = bytes[row_start(line, ROW_BYTES) + x / 8..].first_chunk_mut();
        Self {
            ink: ink.expect("a row follows the last"),
            shift: x as u32 % 8,
        }
    }

    /// Adds the ink of 64 pixels, with the leftmost eight in the lowest byte, that come after `group`
    /// such groups.
    #[inline(always)]
    pub(crate) fn draw(&mut self, group: usize, pixels: u64) {
        let Some((word, [overhang, ..])) = self.ink[group * GROUP..].split_first_chunk_mut() else {
            return;
        };
        // Text is on a byte boundary.
        if self.shift == 0 {
            *word = (u64::from_le_bytes(*word) | pixels).to_le_bytes();
        } else {
            let pixels = pixels.swap_bytes();
            *word = (u64::from_be_bytes(*word) | pixels >> self.shift).to_be_bytes();
            *overhang |= (pixels << (8 - self.shift)) as u8;
        }
    }
}
