//! How an opcode fetch from the display file becomes eight pixels.

use crate::CharacterBoard;
use crate::board::Board;
use crate::memory::{LOW_RAM, Memory, QUICKSILVA_RAM};
use crate::patterns::{
    A9, Codes, SET_SIZE, codes_of, count_characters, draw_bitmap, draw_set_of_64, draw_set_of_128,
};

/// T-states in an opcode fetch, and so in a character.
pub(crate) const FETCH: u64 = 4;
/// How far into a fetch the refresh reads the pattern.
pub(crate) const PATTERN_READ: u64 = 2;
/// The opcode that ends a row of text.
pub(crate) const HALT: u8 = 0x76;
/// A batch of characters stays within an aligned 16K, as fetches above it read elsewhere.
const QUARTER: usize = 0x4000;
/// With patterns at 8-16K, where its codes show what hardware it wants, it stays within this much.
const BLOCK: usize = 256;

/// The I register that selects the firmware's font.
const FONT_PAGE: u8 = 0x1E;
/// Where a 4K ROM has its font.
const ZX80_FONT: u16 = 0x0E00;
/// The bits of R that count.
const R_COUNTER: u16 = 0x7F;
const FLOATING_BUS: Codes = [[0xFF; _]; _];

/// The bytes that fetches read from `address` to the end of its block.
#[inline(always)]
pub(crate) fn rest_of_block(memory: &Memory, address: u16) -> &[u8] {
    let first = usize::from(Memory::opcode_address(address));
    &memory.bytes()[first..][..BLOCK - first % BLOCK]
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

impl Board {
    /// Shows the characters that are fetched one after another from `address`, starting at `now`, and
    /// returns how many. It stops at an opcode, after `most`, or where their addresses or R go round.
    ///
    /// They must lie within one line. Each is on screen during the fetch after its own.
    #[inline(always)]
    pub(crate) fn show_characters(
        &mut self,
        now: u64,
        address: u16,
        most: usize,
        refresh: u16,
    ) -> usize {
        let source = self.pattern_source(address, refresh);
        let (memory, television) = (&self.memory, &mut self.television);
        let codes = codes_of(memory.onwards(Memory::opcode_address(address)));
        let is_judged = LOW_RAM.contains(&refresh.into());
        let limit = if is_judged { BLOCK } else { QUARTER };
        let most = most.min(limit - usize::from(address) % limit);
        let mut count = count_characters(codes).min(most);
        let (place, line) = (
            television.place(now + FETCH),
            u16::from(self.ula.line_counter),
        );
        let ink = television.ink();
        match source {
            Source::Set64(set) if count > 1 && Memory::is_as_in(&self.rom, set, SET_SIZE) => {
                ink.note(place, codes, count, (&self.rom, set | line));
            }
            Source::Set64(set) => {
                draw_set_of_64(ink.beam(place), codes, count, memory.onwards(set | line));
            }
            Source::Set128(set) => {
                draw_set_of_128(ink.beam(place), codes, count, memory.onwards(set | line));
            }
            Source::Bitmap(refresh) => {
                count = count.min(usize::from(!refresh & R_COUNTER) + 1);
                let bitmap = codes_of(memory.onwards(refresh));
                draw_bitmap(ink.beam(place), codes, count, bitmap);
            }
            Source::Nothing => draw_bitmap(ink.beam(place), codes, count, &FLOATING_BUS),
        }
        if self.chroma.is_on() {
            self.colour_characters(now, address, count);
        }
        count
    }

    #[inline(never)]
    fn colour_characters(&mut self, now: u64, address: u16, count: usize) {
        let cells = self.television.cells(now + FETCH, count);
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

    #[inline(always)]
    fn unusual_pattern_source(&mut self, address: u16, refresh: u16) -> Source {
        let page = (refresh >> 8) as u8;
        let set = u16::from(page & !1) << 8;
        if usize::from(set) < LOW_RAM.start {
            if !(set == ZX80_FONT && self.rom.is_4k()) {
                self.pattern_page = Some(page);
            }
            return Source::Set64(set);
        }
        self.notice_patterns(address, page);
        let config = &self.config;
        if usize::from(set) >= LOW_RAM.end {
            if config.answers_refresh() {
                Source::Bitmap(refresh)
            } else {
                Source::Nothing
            }
        } else if !self.memory.is_ram(set) {
            if !self.memory.vacant().contains(&set) {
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
