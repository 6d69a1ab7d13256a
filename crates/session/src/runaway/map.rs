//! What is where in memory, for judging where a program has got to.

use std::ops::Range;

use zeddy_basic::{DisplayFile, charset, sysvar};
use zeddy_machine::{Annex, Machine};

use crate::Firmware;
use crate::state::{FittedHardware, SessionState};

/// Where most crashes end up.
pub(crate) const RESTART: u16 = 0x0000;
/// From here on, the ULA takes what is executed for the picture.
pub(crate) const ECHO: u16 = 0x8000;
/// The firmware has its font from here on, which programs may read freely.
pub(super) const FONT: u16 = 0x1E00;
/// RAM comes in multiples of this.
const PAGE: usize = 1024;

/// Where a Sinclair ROM has its display routines, which IX points into in SLOW.
pub(crate) const DISPLAY_ROUTINES: Range<u16> = 0x0207..0x02BB;
/// The bit of CDFLAG that is set in SLOW.
pub(crate) const IN_SLOW: u8 = 0x80;
/// BASIC's stack is seldom deeper than this. A program with SP further down has its own.
pub(crate) const DEEPEST_STACK: u16 = 128;
/// No program waits with this many NOPs in a row.
pub(super) const LONGEST_SLIDE: u16 = 512;

/// Whether an address in RAM is blank, or holds only what the stack has left there.
pub(crate) fn holds_no_code(machine: &Machine, address: u16) -> bool {
    const STACK_LEAVINGS: u16 = 16;
    let is_blank = (0..LONGEST_SLIDE).all(|offset| machine.peek(address.wrapping_add(offset)) == 0);
    machine.is_ram(address)
        && (is_blank || machine.cpu().sp.wrapping_sub(address) <= STACK_LEAVINGS)
}

pub(super) struct Map {
    bytes: Vec<u8>,
    /// Whether each page is RAM that can hold code.
    holds_code: [bool; 0x1_0000 / PAGE],
    pub(super) firmware: Firmware,
    /// The address of each BASIC line's NEWLINE, and its number.
    line_ends: Vec<(u16, u16)>,
    pub(super) display_file: Range<u16>,
    pub(super) fitted: FittedHardware,
}

impl Map {
    pub(super) fn of(state: &SessionState) -> Self {
        let (machine, memory) = (&state.machine, state.memory());
        let holds_code = |page: usize| {
            let address = (page * PAGE) as u16;
            machine.is_ram(address) && (address < ECHO || machine.cell(address) == address)
        };
        let lines = memory
            .lines()
            .filter(|line| line.body.ends_with(&[charset::NEWLINE]));
        Self {
            bytes: machine.memory().to_vec(),
            holds_code: std::array::from_fn(holds_code),
            firmware: state.firmware.clone(),
            line_ends: lines.map(|line| (line.end() - 1, line.number)).collect(),
            display_file: memory.word(sysvar::D_FILE)..memory.word(sysvar::VARS),
            fitted: FittedHardware::of(machine),
        }
    }

    pub(super) fn byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    pub(super) fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    pub(super) fn write(&mut self, address: u16, value: u8) {
        if self.is_ram(address) {
            self.bytes[usize::from(address)] = value;
        }
    }

    pub(super) fn is_ram(&self, address: u16) -> bool {
        self.holds_code[usize::from(address) / PAGE]
    }

    pub(super) fn is_firmware(&self, address: u16) -> bool {
        usize::from(address) < self.firmware.rom().bytes().len()
    }

    /// Whether a program may go to an address outside RAM, or be sent there by the annex.
    pub(super) fn is_entry(&self, address: u16) -> bool {
        let is_rare_routine = |annex: &Annex| annex.entries.iter().any(|it| it.1 == address);
        self.is_firmware(address) && self.firmware.serves(address)
            || self.firmware.rom().annex().is_some_and(is_rare_routine)
    }

    /// The number of the BASIC line that ends at an address.
    pub(super) fn line_ending_at(&self, address: u16) -> Option<u16> {
        let index = self.line_ends.binary_search_by_key(&address, |it| it.0);
        Some(self.line_ends[index.ok()?].1)
    }

    /// Whether an address is in the display file, with only characters from there to the end of its row.
    pub(super) fn is_text_on_screen(&self, address: u16) -> bool {
        const NOT_A_CHARACTER: u8 = 0x40;
        let row = self.bytes[address.into()..]
            .iter()
            .take(DisplayFile::COLUMNS + 1);
        let mut others = row.filter(|&code| code & NOT_A_CHARACTER != 0);
        self.display_file.contains(&address) && others.next() == Some(&charset::NEWLINE)
    }

    /// Whether the display file lies across 32768, so that its echo runs off the end of memory.
    pub(super) fn is_straddling(&self) -> bool {
        const LARGEST: usize = 1024;
        let Range { start, end } = self.display_file;
        start < ECHO && end > ECHO && self.display_file.len() <= LARGEST
    }
}
