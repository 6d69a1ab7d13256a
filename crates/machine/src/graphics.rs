//! How an opcode fetch from the display file becomes eight pixels.

use std::array;

use crate::CharacterBoard;
use crate::board::Board;
use crate::memory::{A15, LOW_RAM, Memory, QUICKSILVA_RAM, TOP_RAM};

/// T-states in an opcode fetch, and so in a character.
pub(crate) const FETCH: u64 = 4;
/// How far into a fetch the refresh reads the pattern.
pub(crate) const PATTERN_READ: u64 = 2;
/// The opcode that ends a row of text.
pub(crate) const HALT: u8 = 0x76;
/// A batch of characters stays within an aligned block of this size.
const BLOCK: usize = 256;

/// The I register that selects the firmware's font.
const FONT_PAGE: u8 = 0x1E;
/// Where a 4K ROM has its font.
const ZX80_FONT: u16 = 0x0E00;
const INVERSE: u8 = 0x80;
const IS_OPCODE: u8 = 0x40;
const GLYPH: u8 = 0x3F;
/// The address line that tells the two halves of a 128-character set apart.
const A9: u16 = 0x200;

/// The bits of R that count.
const R_COUNTER: u16 = 0x7F;
/// Characters are dealt with this many at a time, as the bytes of a `u64`.
const GROUP: usize = 8;

const fn in_each_byte(bits: u8) -> u64 {
    u64::from_be_bytes([bits; GROUP])
}

/// The bytes that fetches read from `address` to the end of its block.
#[inline(always)]
pub(crate) fn rest_of_block(memory: &Memory, address: u16) -> &[u8] {
    let first = usize::from(Memory::opcode_address(address));
    &memory.bytes()[first..][..BLOCK - first % BLOCK]
}

/// How many characters, up to `most` and within a block, are fetched from `address` before an opcode.
#[inline(always)]
pub(crate) fn count_characters(memory: &Memory, address: u16, most: usize) -> usize {
    let most = most.min(rest_of_block(memory, address).len());
    let bytes = &memory.bytes()[Memory::opcode_address(address).into()..];
    for (group, first) in bytes.as_chunks().0.iter().zip((0..most).step_by(GROUP)) {
        let opcodes = u64::from_le_bytes(*group) & in_each_byte(IS_OPCODE);
        if opcodes != 0 {
            return most.min(first + opcodes.trailing_zeros() as usize / 8);
        }
    }
    most
}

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
    /// RAM on the CPU's side of the bus sees plain I and R, which start as this: WRX.
    Bitmap(u16),
    /// Nothing, so the bus floats high.
    Nothing,
}

impl Source {
    /// Whether a space is sure to leave no ink on a row.
    #[inline(always)]
    fn has_white_space(self, memory: &Memory, row: u8) -> bool {
        matches!(self, Self::Set64(set) | Self::Set128(set) if memory.read(set | u16::from(row)) == 0)
    }

    /// The patterns of a group of characters that starts `column` fetches into a row, leftmost on top.
    #[inline(always)]
    fn patterns(self, memory: &Memory, codes: &[u8; GROUP], row: u8, column: u16) -> u64 {
        let glyph_row = |glyph: u16| memory.read(glyph | u16::from(row));
        u64::from_be_bytes(match self {
            Self::Set64(set) => array::from_fn(|i| glyph_row(set | glyph_of_64(codes[i]))),
            Self::Set128(set) => array::from_fn(|i| glyph_row(set | glyph_of_128(codes[i]))),
            Self::Bitmap(refresh) => array::from_fn(|i| {
                let counted = refresh.wrapping_add(column + i as u16);
                memory.read(refresh & !R_COUNTER | counted & R_COUNTER)
            }),
            Self::Nothing => [0xFF; GROUP],
        })
    }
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
        let (memory, row) = (&self.memory, self.ula.line_counter);
        let codes = &memory.bytes()[Memory::opcode_address(address).into()..];
        let mut beam = self.television.beam(self.clock + FETCH);
        let spaces_are_white = source.has_white_space(memory, row);
        let groups = codes.as_chunks().0.iter().take(count.div_ceil(GROUP));
        for (number, group) in groups.enumerate() {
            // Most of most screens is blank.
            if *group == [0; GROUP] && spaces_are_white {
                continue;
            }
            let first = number * GROUP;
            let patterns = source.patterns(memory, group, row, first as u16);
            let inversion = ((u64::from_be_bytes(*group) & in_each_byte(INVERSE)) >> 7) * 0xFF;
            let beyond_count = u64::MAX.unbounded_shr(8 * (count - first) as u32);
            beam.draw(number, (patterns ^ inversion) & !beyond_count);
        }
        if self.chroma.is_on() {
            self.colour_characters(address, count);
        }
    }

    fn colour_characters(&mut self, address: u16, count: usize) {
        for column in 0..count as u16 {
            let (address, row) = (address + column, self.ula.line_counter);
            let code = self.memory.read(Memory::opcode_address(address));
            let attribute = self.chroma.attribute(&self.memory, address, code, row);
            self.television
                .colour(self.clock + FETCH * (u64::from(column) + 1), attribute);
        }
    }

    #[inline(always)]
    fn pattern_source(&mut self, address: u16, refresh: u16) -> Source {
        let page = (refresh >> 8) as u8;
        if page & !1 != FONT_PAGE {
            self.unusual_pattern_source(address, refresh)
        } else if self.config.character_board == CharacterBoard::Quicksilva {
            Source::Set128(QUICKSILVA_RAM.start as u16)
        } else {
            Source::Set64(u16::from(FONT_PAGE) << 8)
        }
    }

    fn unusual_pattern_source(&mut self, address: u16, refresh: u16) -> Source {
        let page = (refresh >> 8) as u8;
        self.notice_patterns(address, page);
        let config = &self.config;
        let set = u16::from(page & !1) << 8;
        if usize::from(set) >= LOW_RAM.end {
            if config.answers_refresh() {
                Source::Bitmap(refresh)
            } else {
                Source::Nothing
            }
        } else if !self.memory.is_ram(set) {
            if !(self.memory.vacant().contains(&set) || set == ZX80_FONT && self.rom.is_4k()) {
                self.pattern_page = Some(page);
            }
            Source::Set64(set)
        } else if (config.wrx || config.zxpand) && !config.has_low_characters() {
            Source::Bitmap(refresh)
        } else if config.character_board == CharacterBoard::Chr128 && page & 1 != 0 {
            Source::Set128(set & !A9)
        } else {
            Source::Set64(set)
        }
    }
}
