//! ROM, RAM and their mirrors.

use std::ops::Range;

use crate::annex::ANNEX;
use crate::picture::ROW_BYTES;
use crate::traps::{LATER_FETCHES, Stretches};
use crate::zxpand::Zxpand;
use crate::{CharacterBoard, Config, Model, Ram, Rom, quicksilva};

pub(crate) const SIZE: usize = 0x1_0000;
pub(crate) const A15: u16 = 0x8000;

pub(crate) const LOW_RAM: Range<usize> = 0x2000..0x4000;
const MAIN_RAM: Range<usize> = 0x4000..0x8000;
pub(crate) const UPPER_RAM: Range<usize> = 0x8000..0xC000;
pub(crate) const TOP_RAM: Range<usize> = 0xC000..SIZE;
pub(crate) const QUICKSILVA_RAM: Range<usize> = 0x8400..0x8800;
/// A ZXpand always has RAM here, and has either this or `LOW_RAM` too.
const ZXPAND_RAM: Range<usize> = 0x8000..0xA000;
pub(crate) const ZXPAND_HIGH_RAM: Range<usize> = 0xA000..0xC000;
/// Programs find a ZXpand by the version of its overlay, which is here, where a ROM has FF.
const OVERLAY_VERSION: (usize, u8) = (0x1DFF, 0x48);

/// The smallest block that any model decodes.
pub(crate) const PAGE: usize = 0x400;
const READ_ONLY: u16 = u16::MAX;
const UNANSWERED: u8 = 0xFF;

/// The address space. Every mirror holds its own copy, so that a read is a plain look-up.
#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Memory {
    /// It has a row's worth to spare, of which the first byte is the ROM's, for a word that wraps round.
    bytes: [u8; SIZE + ROW_BYTES],
    /// For each page, the address lines that its RAM ignores, or `READ_ONLY`.
    ignored_lines: [u16; SIZE / PAGE],
    /// For each page, the address below which a write only goes to RAM and its mirror across A15.
    plain_ends: [u32; SIZE / PAGE],
    /// What lies between the ROM and the first RAM: nothing, or a mirror of the ROM.
    vacant: Range<u16>,
    /// The lowest address from which the ULA takes fetches.
    pub(crate) display_start: u16,
    /// Where an instruction draws nothing and needs nothing of the run loop.
    pub(crate) plain_rom: Stretches,
    pub(crate) plain_ram: Stretches,
    /// Whether the CPU is where the ROM's annex takes the place of its font.
    pub(crate) shows_annex: bool,
}

impl Memory {
    /// The memory of a machine just switched on.
    pub(crate) fn new(config: &Config, zxpand: &Zxpand, rom: &Rom) -> Self {
        let has_overlay = config.zxpand && !zxpand.is_overlay_off && !rom.is_4k();
        let rom = &rom.bytes().repeat(if rom.is_4k() { 2 } else { 1 });
        let has_low_card_ram = config.zxpand && !zxpand.is_high;
        let rom_end = rom.len().next_multiple_of(PAGE);
        let ram_start = if config.has_low_ram() || has_low_card_ram {
            rom_end
        } else {
            MAIN_RAM.start
        };
        let vacant = rom_end as u16..ram_start as u16;
        let display_start = if config.m1not {
            TOP_RAM.start as u16
        } else {
            A15
        };
        let mut memory = Self {
            bytes: [UNANSWERED; SIZE + ROW_BYTES],
            ignored_lines: [READ_ONLY; SIZE / PAGE],
            plain_ends: [0; SIZE / PAGE],
            plain_rom: Stretches::of(0..ANNEX.start).union(Stretches::of(ANNEX.end..vacant.start)),
            plain_ram: Stretches::of(vacant.end..display_start - LATER_FETCHES),
            vacant,
            display_start,
            shows_annex: false,
        };
        if config.model != Model::Ts1500 {
            for mirror in [
                LOW_RAM.start,
                UPPER_RAM.start,
                UPPER_RAM.start + LOW_RAM.start,
            ] {
                memory.bytes[mirror..][..LOW_RAM.start].copy_from_slice(&rom[..LOW_RAM.start]);
            }
            memory.bytes[UPPER_RAM.start..][..rom.len()].copy_from_slice(rom);
        }
        memory.bytes[..rom.len()].copy_from_slice(rom);
        memory.bytes[SIZE] = rom[0];
        if has_overlay && rom[OVERLAY_VERSION.0] == UNANSWERED {
            memory.bytes[OVERLAY_VERSION.0] = OVERLAY_VERSION.1;
        }
        memory.map_ram(config, rom_end);
        if has_low_card_ram {
            memory.map(ZXPAND_RAM, 0);
            if !config.has_low_ram() {
                memory.map(rom_end..LOW_RAM.end, 0);
            }
        } else if config.zxpand {
            memory.map(UPPER_RAM, 0);
            if config.has_low_ram() {
                memory.map(rom_end..LOW_RAM.end, 0);
            }
        }
        // The sound board is watched for even where it is not fitted, at no cost to other writes.
        let end = &mut memory.plain_ends[usize::from(quicksilva::DATA) / PAGE];
        *end = u32::from(quicksilva::DATA).min(*end);
        memory
    }

    fn map_ram(&mut self, config: &Config, rom_end: usize) {
        let has_upper = config.ram >= Ram::K32;
        let has_top = config.ram >= Ram::K48 || config.chroma;
        let main_mirrors = match config.ram {
            Ram::K1 => 0x3C00,
            Ram::K2 => 0x3800,
            _ => 0,
        };
        self.map(MAIN_RAM, main_mirrors | if has_top { 0 } else { A15 });
        if config.has_low_ram() {
            self.map(rom_end..LOW_RAM.end, if has_upper { 0 } else { A15 });
        }
        if has_upper {
            self.map(UPPER_RAM, 0);
        }
        if has_top {
            self.map(TOP_RAM, 0);
        }
        if config.character_board == CharacterBoard::Quicksilva {
            self.map(QUICKSILVA_RAM, 0);
        }
    }

    fn map(&mut self, addresses: Range<usize>, ignored_lines: u16) {
        for offset in [0, usize::from(ignored_lines & A15)] {
            let (start, end) = (addresses.start + offset, addresses.end + offset);
            self.bytes[start..end].fill(0);
            self.ignored_lines[start / PAGE..end / PAGE].fill(ignored_lines);
            let is_plain = ignored_lines & !A15 == 0;
            self.plain_ends[start / PAGE..end / PAGE].fill(if is_plain { end as u32 } else { 0 });
        }
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8; SIZE] {
        self.bytes.first_chunk().expect("it has bytes to spare")
    }

    /// The bytes from an address on, of which there are at least a row's.
    #[inline(always)]
    pub(crate) fn onwards(&self, address: u16) -> &[u8] {
        &self.bytes[address.into()..]
    }

    /// Whether some addresses are sure to hold what the ROM's image does, while the annex is hidden.
    #[inline(always)]
    pub(crate) fn is_as_in(rom: &Rom, start: u16, length: usize) -> bool {
        let addresses = usize::from(start)..usize::from(start) + length;
        addresses.end <= rom.bytes().len() && !addresses.contains(&OVERLAY_VERSION.0)
    }

    #[inline(always)]
    pub(crate) fn vacant(&self) -> Range<u16> {
        self.vacant.clone()
    }

    #[inline(always)]
    pub(crate) fn read(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    #[inline(always)]
    pub(crate) fn read_word(&self, address: u16) -> u16 {
        let at = usize::from(address);
        u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]])
    }

    /// Puts other bytes in place of some of the ROM's.
    pub(crate) fn overlay_rom(&mut self, start: u16, bytes: &[u8]) {
        self.bytes[start.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Where an opcode fetch reads. RAM at C000 is for data alone, so that the display still works.
    #[inline(always)]
    pub(crate) fn opcode_address(address: u16) -> u16 {
        if TOP_RAM.contains(&address.into()) {
            address & !A15
        } else {
            address
        }
    }

    /// Writes to RAM whose only mirror, if any, is across A15. Returns false for any other address,
    /// and for the Quicksilva sound board's.
    #[inline(always)]
    pub(crate) fn write_plain(&mut self, address: u16, value: u8) -> bool {
        let is_plain = u32::from(address) < self.plain_ends[usize::from(address) / PAGE];
        if is_plain {
            let ignored = self.ignored_at(address);
            self.bytes[usize::from(address)] = value;
            self.bytes[usize::from(address ^ ignored)] = value;
        }
        is_plain
    }

    /// Whether that would take both bytes of a word.
    #[inline(always)]
    pub(crate) fn is_plain_word(&self, address: u16) -> bool {
        u32::from(address) + 1 < self.plain_ends[usize::from(address) / PAGE]
    }

    /// Writes such a word.
    #[inline(always)]
    pub(crate) fn write_plain_word(&mut self, address: u16, value: u16) {
        for at in [address, address ^ self.ignored_at(address)] {
            self.bytes[at.into()..][..2].copy_from_slice(&value.to_le_bytes());
        }
    }

    /// Writes to an address and all its mirrors, unless it is read-only.
    pub(crate) fn write(&mut self, address: u16, value: u8) {
        if !self.is_ram(address) {
            return;
        }
        let ignored = self.ignored_at(address);
        let mut flipped = ignored;
        loop {
            self.bytes[usize::from(address ^ flipped)] = value;
            if flipped == 0 {
                return;
            }
            // The next smaller subset of the ignored lines.
            flipped = (flipped - 1) & ignored;
        }
    }

    #[inline(always)]
    pub(crate) fn is_ram(&self, address: u16) -> bool {
        self.ignored_at(address) != READ_ONLY
    }

    /// The lowest address of the RAM cell that an address reaches.
    pub(crate) fn cell(&self, address: u16) -> u16 {
        if self.is_ram(address) {
            address & !self.ignored_at(address)
        } else {
            address
        }
    }

    /// The address space with each RAM cell at its lowest address, and zeros elsewhere.
    pub(crate) fn ram_image(&self) -> Vec<u8> {
        let own = |address| {
            if self.holds_cell(address) {
                self.read(address)
            } else {
                0
            }
        };
        (0..=u16::MAX).map(own).collect()
    }

    /// Fills the RAM from a [`Memory::ram_image`].
    pub(crate) fn load_ram(&mut self, image: &[u8]) {
        for (address, &value) in (0..=u16::MAX).zip(image) {
            if self.holds_cell(address) {
                self.write(address, value);
            }
        }
    }

    fn holds_cell(&self, address: u16) -> bool {
        self.is_ram(address) && self.cell(address) == address
    }

    #[inline(always)]
    fn ignored_at(&self, address: u16) -> u16 {
        self.ignored_lines[usize::from(address) / PAGE]
    }
}
