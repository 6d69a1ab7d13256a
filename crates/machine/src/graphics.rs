//! How an opcode fetch from the display file becomes eight pixels.

use crate::CharacterBoard;
use crate::board::Board;
use crate::memory::{A15, LOW_RAM, Memory, QUICKSILVA_RAM, TOP_RAM};

/// T-states in an opcode fetch, and so in a character.
pub(crate) const FETCH: u64 = 4;
/// How far into a fetch the refresh reads the pattern.
pub(crate) const PATTERN_READ: u64 = 2;
/// More characters than fit on a line.
pub(crate) const LONGEST_ROW: usize = 56;

/// The I register that selects the firmware's font.
const FONT_PAGE: u8 = 0x1E;
const INVERSE: u8 = 0x80;
const IS_OPCODE: u8 = 0x40;
const GLYPH: u8 = 0x3F;
/// The address line that tells the two halves of a 128-character set apart.
const A9: u16 = 0x200;

/// Whether the ULA takes a fetched byte for itself and gives the CPU a NOP.
#[inline(always)]
pub(crate) fn is_character(byte: u8) -> bool {
    byte & IS_OPCODE == 0
}

/// Whether a byte is a space, plain or inverse.
pub(crate) fn is_blank(byte: u8) -> bool {
    byte & !INVERSE == 0
}

/// The offset of a character's pattern in a set of 64.
#[inline(always)]
fn glyph_of_64(code: u8) -> u16 {
    u16::from(code & GLYPH) << 3
}

/// The offset of a character's pattern in a set of 128.
#[inline(always)]
pub(crate) fn glyph_of_128(code: u8) -> u16 {
    glyph_of_64(code) | if code & INVERSE == 0 { 0 } else { A9 }
}

/// What answers the refresh read.
#[derive(Clone, Copy)]
enum Source {
    /// The ULA addresses a set of 64 characters there.
    Set64(u16),
    /// The same, with bit 7 of the character as one more address line.
    Set128(u16),
    /// RAM on the CPU's side of the bus sees plain I and R: WRX.
    Bitmap,
    /// Nothing, so the bus floats high.
    Nothing,
}

impl Board {
    /// The lowest address from which the ULA takes fetches.
    #[inline(always)]
    pub(crate) fn display_start(&self) -> u16 {
        if self.config.m1not {
            TOP_RAM.start as u16
        } else {
            A15
        }
    }

    /// Shows the `count` characters that are fetched one after another from `address`, starting now.
    ///
    /// They must lie within one line. Each is on screen during the fetch after its own.
    #[inline(always)]
    pub(crate) fn show_characters(&mut self, address: u16, count: usize, refresh: u16) {
        let source = self.pattern_source(address, refresh);
        let codes = &self.memory.bytes()[Memory::opcode_address(address).into()..][..count];
        let row = self.ula.line_counter;
        let at = |address: u16| self.memory.read(address);

        let mut patterns = [0; LONGEST_ROW];
        let patterns = &mut patterns[..count];
        match source {
            Source::Set64(set) => shape(patterns, codes, |_, code| {
                at(set | glyph_of_64(code) | u16::from(row))
            }),
            Source::Set128(set) => shape(patterns, codes, |_, code| {
                at(set | glyph_of_128(code) | u16::from(row))
            }),
            // R counts in seven bits.
            Source::Bitmap => shape(patterns, codes, |column, _| {
                at(refresh & !0x7F | refresh.wrapping_add(column) & 0x7F)
            }),
            Source::Nothing => shape(patterns, codes, |_, _| 0xFF),
        }
        self.television.draw(self.clock + FETCH, patterns);

        if self.chroma.is_on() {
            for (column, &code) in (0..).zip(codes) {
                let attribute = self
                    .chroma
                    .attribute(&self.memory, address + column, code, row);
                self.television
                    .colour(self.clock + FETCH * (u64::from(column) + 1), attribute);
            }
        }
    }

    #[inline(always)]
    fn pattern_source(&mut self, address: u16, refresh: u16) -> Source {
        let page = (refresh >> 8) as u8;
        if page & !1 != FONT_PAGE {
            self.unusual_pattern_source(address, page)
        } else if self.config.character_board == CharacterBoard::Quicksilva {
            Source::Set128(QUICKSILVA_RAM.start as u16)
        } else {
            Source::Set64(u16::from(FONT_PAGE) << 8)
        }
    }

    fn unusual_pattern_source(&mut self, address: u16, page: u8) -> Source {
        self.notice_patterns(address, page);
        let config = &self.config;
        let set = u16::from(page & !1) << 8;
        if usize::from(set) >= LOW_RAM.end {
            if config.answers_refresh() {
                Source::Bitmap
            } else {
                Source::Nothing
            }
        } else if !self.memory.is_ram(set) {
            self.pattern_page = Some(page);
            Source::Set64(set)
        } else if config.wrx && !config.has_low_characters() {
            Source::Bitmap
        } else if config.character_board == CharacterBoard::Chr128 && page & 1 != 0 {
            Source::Set128(set & !A9)
        } else {
            Source::Set64(set)
        }
    }
}

/// Looks up each character's pattern, and inverts it if the character has bit 7 set.
#[inline(always)]
fn shape(patterns: &mut [u8], codes: &[u8], look_up: impl Fn(u16, u8) -> u8) {
    for (column, (pattern, &code)) in patterns.iter_mut().zip(codes).enumerate() {
        *pattern = look_up(column as u16, code) ^ (code.cast_signed() >> 7).cast_unsigned();
    }
}
