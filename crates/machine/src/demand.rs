//! Notices the first moment at which a program reaches for hardware that is not there, and plugs it
//! in if the [`Config`](crate::Config) allows.
//!
//! This happens within the very bus cycle, so the program never sees the hardware missing, and a
//! replay fits the same things at the same times.

use crate::board::Board;
use crate::graphics::{HALT, rest_of_block};
use crate::memory::{LOW_RAM, Memory, QUICKSILVA_RAM, TOP_RAM, UPPER_RAM};
use crate::patterns::{is_blank, is_character};
use crate::sound::ZonX;
use crate::{AddOn, CharacterBoard, Cpu, Demand, Feature, Ram, chroma, zxpand};

const PRINTER_PORT: u8 = 0xFB;
/// The ZXpand shares its port with the Sweet Talker. It has a register for each multiple of $20 in
/// the high byte, where the other's programs have an allophone, which is below $40.
const FIRST_ZXPAND_ONLY_PORT: u16 = 0x4000;
const SPEECH_PORTS: [u8; 2] = [0x03, 0x3F];

/// What the rest of a row of display bytes looks like.
enum Row {
    /// It ends in the firmware's HALT.
    Text,
    /// A program's own driver draws it, and its codes matter.
    Tiles,
    /// A program's own driver draws it only to trigger the ULA, as WRX does.
    Blank,
}

impl Row {
    /// Looks no further than a batch of characters goes, so that both paths judge alike.
    #[inline(never)]
    fn at(memory: &Memory, address: u16) -> Option<Self> {
        let bytes = rest_of_block(memory, address);
        let length = bytes.iter().position(|&byte| !is_character(byte))?;
        Some(if bytes[length] == HALT {
            Self::Text
        } else if bytes[..length].iter().all(|&byte| is_blank(byte)) {
            Self::Blank
        } else {
            Self::Tiles
        })
    }
}

impl Board {
    /// The CPU is about to write to an address that has no RAM.
    pub(crate) fn notice_write(&mut self, address: u16) {
        let at = usize::from(address);
        if self.memory.vacant().contains(&address) {
            self.demand(Feature::LowRam, address);
        } else if QUICKSILVA_RAM.contains(&at) {
            self.demand(Feature::Quicksilva, address);
        } else if UPPER_RAM.contains(&at) {
            self.demand(Feature::UpperRam, address);
        }
    }

    /// The CPU is about to take a step. Rows of text run with interrupts enabled, and code does not.
    #[inline(always)]
    pub(crate) fn notice_step(&mut self, cpu: &Cpu) {
        if self.memory.vacant().contains(&cpu.pc) {
            self.demand(Feature::ExtraRom, cpu.pc);
        } else if UPPER_RAM.contains(&cpu.pc.into())
            && (self.config.ram >= Ram::K32 || self.config.zxpand)
            && !(self.config.m1not || cpu.iff1 || cpu.halted)
        {
            self.demand(Feature::M1Not, cpu.pc);
        }
    }

    /// The CPU is about to use a port.
    #[inline(always)]
    pub(crate) fn notice_port(&mut self, port: u16) {
        let feature = match port as u8 {
            PRINTER_PORT if !self.config.printer => Feature::Printer,
            zxpand::PORT if self.config.zxpand => return,
            zxpand::PORT if port >= FIRST_ZXPAND_ONLY_PORT => Feature::Zxpand,
            zxpand::PORT if port >> 8 & 0x1F != 0 => Feature::Speech,
            low if SPEECH_PORTS.contains(&low) => Feature::Speech,
            _ if port == chroma::PORT && !self.config.chroma => Feature::Chroma,
            _ => return,
        };
        self.demand(feature, port);
    }

    /// The CPU is about to write to a port. The ZON X-81 cannot be read, and a program that reads
    /// port 1F is looking for a joystick.
    #[inline(always)]
    pub(crate) fn notice_output(&mut self, port: u16) {
        self.notice_port(port);
        if ZonX::decodes(port) && !self.config.has_zonx() {
            self.demand(Feature::ZonX, port);
        }
    }

    /// The ULA is about to draw the row at `row` with I pointing outside the font.
    #[inline(always)]
    pub(crate) fn notice_patterns(&mut self, row: u16, page: u8) {
        let patterns = u16::from(page) << 8;
        if usize::from(patterns) >= LOW_RAM.end {
            if !self.config.answers_refresh() {
                self.demand(Feature::Wrx, patterns);
            }
        } else if self.memory.is_ram(patterns) {
            self.notice_low_patterns(row, patterns, page & 1 != 0);
        } else if self.memory.vacant().contains(&patterns)
            && matches!(Row::at(&self.memory, row), Some(Row::Text))
        {
            self.demand(Feature::ExtraRom, patterns);
        }
    }

    /// RAM at 8-16K can hold characters or a bitmap, and the rows drawn from it show which.
    #[inline(never)]
    fn notice_low_patterns(&mut self, row: u16, patterns: u16, is_odd: bool) {
        let characters = if is_odd {
            Feature::Chr128
        } else {
            Feature::Udg
        };
        if self.config.has_low_characters() {
            if is_odd && self.config.character_board == CharacterBoard::Udg {
                self.demand(characters, patterns);
            }
            return;
        }
        let Some(kind) = Row::at(&self.memory, row) else {
            return;
        };
        let is_first = !std::mem::replace(&mut self.low_patterns_judged, true);
        match kind {
            // A WRX program may show a frame of text before it has put I back.
            Row::Text if is_first => self.demand(characters, patterns),
            Row::Tiles => self.demand(characters, patterns),
            Row::Blank if !(self.config.wrx || self.config.zxpand) => {
                self.demand(Feature::Wrx, patterns)
            }
            _ => {}
        }
    }

    #[cold]
    pub(crate) fn demand(&mut self, feature: Feature, address: u16) {
        if self.demands.iter().any(|demand| demand.feature == feature) {
            return;
        }
        let met = self.config.on_demand.contains(feature);
        if met {
            self.fit(feature, address);
        }
        self.demands.push(Demand {
            feature,
            address,
            met,
        });
    }

    fn fit(&mut self, feature: Feature, address: u16) {
        let config = &mut self.config;
        match feature {
            Feature::UpperRam => {
                // A program that means to use this RAM starts at the edge of a page, and may go on
                // above C000 unnoticed. One that only strays here may need the mirror there.
                let is_deliberate = matches!(address as u8, 0x00 | 0xFF);
                config.ram = config
                    .ram
                    .max(if is_deliberate { Ram::K48 } else { Ram::K32 });
                // What looked like the character board was the first use of plain RAM.
                if self
                    .demands
                    .iter()
                    .any(|d| d.feature == Feature::Quicksilva && d.met)
                {
                    config.character_board = CharacterBoard::None;
                }
            }
            Feature::Udg => config.character_board = CharacterBoard::Udg,
            Feature::Chr128 => config.character_board = CharacterBoard::Chr128,
            Feature::Quicksilva => config.character_board = CharacterBoard::Quicksilva,
            _ => {
                let add_ons = AddOn::ALL.iter().filter(|it| it.feature == feature);
                add_ons.for_each(|add_on| *(add_on.switch)(config) = true);
            }
        }
        // New RAM at C000 starts as the mirror that it replaces, which the program may still be reading.
        let mut ram = self.memory.ram_image();
        ram[TOP_RAM].copy_from_slice(&self.memory.bytes()[TOP_RAM]);
        self.rewire_memory(ram);
    }
}
