//! Notices the first moment at which a program reaches for hardware that is not there, and plugs it
//! in if the [`Config`] allows.
//!
//! This happens within the very bus cycle, so the program never sees the hardware missing, and a
//! replay fits the same things at the same times.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::graphics::{HALT, is_blank, is_character, rest_of_block};
use crate::memory::{LOW_RAM, Memory, QUICKSILVA_RAM, TOP_RAM, UPPER_RAM};
use crate::sound::ZonX;
use crate::{CharacterBoard, Cpu, Ram, chroma};

const PRINTER_PORT: u8 = 0xFB;
/// The ZXpand has a register for each multiple of $20 in the high byte, where the Sweet Talker's
/// programs have an allophone, which is below $40.
const ZXPAND_OR_SWEET_TALKER_PORT: u8 = 0x07;
const FIRST_ZXPAND_ONLY_PORT: u16 = 0x4000;
const SPEECH_PORTS: [u8; 2] = [0x03, 0x3F];

/// Hardware that a program can turn out to need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Feature {
    /// RAM at 8-16K.
    LowRam,
    /// RAM above 32K.
    UpperRam,
    /// Code at 32-48K.
    M1Not,
    /// WRX hi-res.
    Wrx,
    /// 64 characters in RAM at 8-16K.
    Udg,
    /// 128 characters in RAM at 8-16K.
    Chr128,
    /// The Quicksilva character board.
    Quicksilva,
    /// Chroma 81 colour.
    Chroma,
    /// ZON X-81 sound.
    ZonX,
    /// A printer.
    Printer,
    /// The ZXpand card reader, which is not emulated.
    Zxpand,
    /// A speech synthesiser, which is not emulated.
    Speech,
    /// A board with its own ROM at 8-16K, for hi-res or for characters, which is not emulated.
    ExtraRom,
}

impl Feature {
    /// Every feature that can be fitted.
    pub const EMULATED: &[Self] = &[
        Self::LowRam,
        Self::UpperRam,
        Self::M1Not,
        Self::Wrx,
        Self::Udg,
        Self::Chr128,
        Self::Quicksilva,
        Self::Chroma,
        Self::ZonX,
        Self::Printer,
    ];
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LowRam => "RAM at 8-16K",
            Self::UpperRam => "RAM above 32K",
            Self::M1Not => "M1NOT",
            Self::Wrx => "WRX hi-res",
            Self::Udg => "UDG characters",
            Self::Chr128 => "CHR$128 characters",
            Self::Quicksilva => "a QS character board",
            Self::Chroma => "Chroma 81 colour",
            Self::ZonX => "ZON X-81 sound",
            Self::Printer => "a printer",
            Self::Zxpand => "a ZXpand",
            Self::Speech => "a speech synthesiser",
            Self::ExtraRom => "an add-on's ROM",
        })
    }
}

/// A set of the features that can be fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeSet<Feature>", into = "BTreeSet<Feature>")]
pub struct Features(u32);

impl Features {
    /// Whether a feature is in the set.
    pub fn contains(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    /// Adds a feature or takes it out. One that is not emulated stays out.
    pub fn set(&mut self, feature: Feature, included: bool) {
        let included = included && Feature::EMULATED.contains(&feature);
        self.0 = self.0 & !(1 << feature as u32) | u32::from(included) << feature as u32;
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        let mut set = Self::default();
        features
            .into_iter()
            .for_each(|feature| set.set(feature, true));
        set
    }
}

impl From<BTreeSet<Feature>> for Features {
    fn from(features: BTreeSet<Feature>) -> Self {
        features.into_iter().collect()
    }
}

impl From<Features> for BTreeSet<Feature> {
    fn from(set: Features) -> Self {
        Feature::EMULATED
            .iter()
            .copied()
            .filter(|&feature| set.contains(feature))
            .collect()
    }
}

/// The first time that a program reached for a feature that was not fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Demand {
    /// What it reached for.
    pub feature: Feature,
    /// The address or port that it used.
    pub address: u16,
    /// Whether the feature was then fitted.
    pub met: bool,
}

impl Demand {
    /// What the program did, as a phrase: `writes to $2000`.
    pub fn evidence(&self) -> String {
        let deed = match self.feature {
            Feature::LowRam | Feature::UpperRam | Feature::Quicksilva => "writes to",
            Feature::M1Not => "runs code at",
            Feature::Wrx => "draws a bitmap from",
            Feature::Udg | Feature::Chr128 => "draws characters from",
            Feature::Chroma => "uses port",
            Feature::ExtraRom => "looks for code or characters at",
            Feature::ZonX | Feature::Printer | Feature::Zxpand | Feature::Speech => {
                return format!("uses port ${:02X}", self.address as u8);
            }
        };
        format!("{deed} ${:04X}", self.address)
    }
}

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
            && self.config.ram >= Ram::K32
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
            ZXPAND_OR_SWEET_TALKER_PORT if port >= FIRST_ZXPAND_ONLY_PORT => Feature::Zxpand,
            ZXPAND_OR_SWEET_TALKER_PORT if port >> 8 & 0x1F != 0 => Feature::Speech,
            low if SPEECH_PORTS.contains(&low) => Feature::Speech,
            _ if port == chroma::PORT && !self.config.chroma => Feature::Chroma,
            _ if ZonX::decodes(port) && !self.config.zonx => Feature::ZonX,
            _ => return,
        };
        self.demand(feature, port);
    }

    /// The ULA is about to draw the row at `row` with I pointing outside the font.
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
            Row::Blank if !self.config.wrx => self.demand(Feature::Wrx, patterns),
            _ => {}
        }
    }

    #[cold]
    fn demand(&mut self, feature: Feature, address: u16) {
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
            Feature::LowRam => config.low_ram = true,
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
            Feature::M1Not => config.m1not = true,
            Feature::Wrx => config.wrx = true,
            Feature::Udg => config.character_board = CharacterBoard::Udg,
            Feature::Chr128 => config.character_board = CharacterBoard::Chr128,
            Feature::Quicksilva => config.character_board = CharacterBoard::Quicksilva,
            Feature::Chroma => config.chroma = true,
            Feature::ZonX => config.zonx = true,
            Feature::Printer => config.printer = true,
            Feature::Zxpand | Feature::Speech | Feature::ExtraRom => {}
        }
        // New RAM at C000 starts as the mirror that it replaces, which the program may still be reading.
        let mut ram = self.memory.ram_image();
        ram[TOP_RAM].copy_from_slice(&self.memory.bytes()[TOP_RAM]);
        self.memory = Memory::new(&self.config, &self.rom);
        self.memory.load_ram(&ram);
    }
}
