//! How an opcode fetch from the display file becomes eight pixels.

use crate::CharacterBoard;
use crate::board::Board;
use crate::memory::{A15, LOW_RAM, Memory, QUICKSILVA_RAM, TOP_RAM};
use crate::picture::{Beam, MOST_GROUPS};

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

/// The bytes in a set of 128 characters.
const SET_SIZE: usize = 1024;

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

/// The bytes that fetches read from `address` on, for longer than any line.
#[inline(always)]
fn groups_at(memory: &Memory, address: u16) -> &[[u8; GROUP]; MOST_GROUPS] {
    let groups = memory.bytes()[Memory::opcode_address(address).into()..].as_chunks();
    groups.0.first_chunk().expect("no fetch reads the top 16K")
}

/// Characters that are fetched one after another.
pub(crate) struct Batch {
    pub(crate) count: usize,
    /// The byte after them.
    pub(crate) next: u8,
}

impl Batch {
    /// Those from `address` to the next opcode, up to `most` and within a block.
    #[inline(always)]
    pub(crate) fn at(memory: &Memory, address: u16, most: usize) -> Self {
        let most = most.min(BLOCK - usize::from(address) % BLOCK);
        let first_opcode = (0..)
            .zip(groups_at(memory, address))
            .find_map(|(number, group)| {
                let opcodes = u64::from_le_bytes(*group) & in_each_byte(IS_OPCODE);
                (opcodes != 0).then(|| number * GROUP + opcodes.trailing_zeros() as usize / 8)
            });
        let count = first_opcode.map_or(most, |first| first.min(most));
        let next = Memory::opcode_address(address.wrapping_add(count as u16));
        Self {
            count,
            next: memory.read(next),
        }
    }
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

/// Draws `count` characters, with the patterns that `patterns` gives for each numbered group,
/// leftmost on top.
#[inline(always)]
fn draw_groups(
    mut beam: Beam,
    groups: &[[u8; GROUP]; MOST_GROUPS],
    count: usize,
    has_white_space: bool,
    patterns: impl Fn(usize, &[u8; GROUP]) -> u64,
) {
    for (number, group) in groups.iter().enumerate() {
        let Some(left @ 1..) = count.checked_sub(number * GROUP) else {
            break;
        };
        // Most of most screens is blank.
        if *group == [0; GROUP] && has_white_space {
            continue;
        }
        let inverse = u64::from_be_bytes(*group) & in_each_byte(INVERSE);
        let mut pixels = patterns(number, group) ^ ((inverse >> 7) * 0xFF);
        if left < GROUP {
            pixels &= !(u64::MAX >> (8 * left));
        }
        beam.draw(number, pixels);
    }
}

/// Draws characters from a set, of which `line` is the wanted line of the space.
#[inline(always)]
fn draw_glyphs(
    beam: Beam,
    groups: &[[u8; GROUP]; MOST_GROUPS],
    count: usize,
    (memory, line): (&Memory, u16),
    offset: impl Fn(u8) -> u16,
) {
    let set: &[u8; SET_SIZE] = memory.bytes()[line.into()..]
        .first_chunk()
        .expect("no set is at the top of memory");
    draw_groups(beam, groups, count, set[0] == 0, |_, group| {
        u64::from_be_bytes(group.map(|code| set[usize::from(offset(code))]))
    });
}

/// The bytes at the refresh addresses of a group's fetches, of which the first is `refresh`.
#[inline(always)]
fn bitmap_patterns(memory: &Memory, refresh: u16) -> u64 {
    let round = usize::from(R_COUNTER) + 1;
    let bytes = &memory.bytes()[usize::from(refresh & !R_COUNTER)..][..round];
    let first = usize::from(refresh & R_COUNTER);
    u64::from_be_bytes(match bytes[first..].first_chunk() {
        Some(&patterns) => patterns,
        None => std::array::from_fn(|i| bytes[(first + i) % round]),
    })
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
        let (memory, line) = (&self.memory, u16::from(self.ula.line_counter));
        let groups = groups_at(memory, address);
        let beam = self.television.beam(self.clock + FETCH);
        match source {
            Source::Set64(set) => {
                draw_glyphs(beam, groups, count, (memory, set | line), glyph_of_64)
            }
            Source::Set128(set) => {
                draw_glyphs(beam, groups, count, (memory, set | line), glyph_of_128)
            }
            Source::Bitmap(refresh) => draw_groups(beam, groups, count, false, |number, _| {
                let counted = refresh.wrapping_add((number * GROUP) as u16);
                bitmap_patterns(memory, refresh & !R_COUNTER | counted & R_COUNTER)
            }),
            Source::Nothing => draw_groups(beam, groups, count, false, |_, _| u64::MAX),
        }
        if self.chroma.is_on() {
            self.colour_characters(address, count);
        }
    }

    #[inline(never)]
    fn colour_characters(&mut self, address: u16, count: usize) {
        let cells = self.television.cells(self.clock + FETCH, count);
        self.chroma
            .colour(&self.memory, address, self.ula.line_counter, cells);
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
