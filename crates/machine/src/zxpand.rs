//! The ZXpand as the Z80 sees it: its ports, its buffer, its joystick and its RAM.
//!
//! The card is the host's. A command that needs it stops the run, and the board reads as busy
//! until the host has answered.

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::memory::{LOW_RAM, ZXPAND_HIGH_RAM};
use crate::{Feature, Joystick, Machine};

/// The low byte of all its ports. A13-A15 choose the function of a write.
pub(crate) const PORT: u8 = 0x07;
/// Bit 7 of this port says whether the board is busy.
const BUSY_PORT: u8 = 0x17;

const BUFFER_SIZE: usize = 512;
/// What a count of 0 stands for.
const BLOCK: usize = 256;
const BUSY: u8 = 0x80;

const REWIND: u16 = 0x0007;
const DATA: u16 = 0x4007;
const FOLDER: u16 = 0x6007;
const FILE: u16 = 0x8007;
const READ: u16 = 0xA007;
const WRITE: u16 = 0xC007;
const CONTROL: u16 = 0xE007;

/// In a command to open a file: it is a ZX80's.
const FOR_ZX80: u8 = 0x02;
/// The identity of a ZXpand+.
const PLUS: u8 = 0x03;

/// What a program has asked of the card. Names are in the ZX81's codes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CardCommand {
    /// Start to list a folder.
    OpenFolder(Vec<u8>),
    /// Give its next entry.
    NextEntry,
    /// Open a file.
    Open {
        /// Its name, with any options after it.
        name: Vec<u8>,
        /// Whether to make it, for writing.
        creates: bool,
        /// Whether it is a ZX80's program unless the name says otherwise.
        for_zx80: bool,
    },
    /// Close it.
    Close,
    /// Go to a place in it.
    Seek(u32),
    /// Give so many bytes from it.
    Read(usize),
    /// Write these bytes to it.
    Write(Vec<u8>),
    /// Rename a file, from `OLD;NEW`.
    Rename(Vec<u8>),
    /// Delete a file.
    Delete(Vec<u8>),
    /// Change a setting, as BASIC's CONFIG does.
    Configure(Vec<u8>),
    /// Obey a command, as BASIC's ZXPAND does.
    Verb(Vec<u8>),
    /// Answer with the code of the key that the joystick stands for.
    JoystickKey,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Zxpand {
    /// As much as has been used. The rest reads as zeros.
    #[serde(with = "serde_bytes")]
    buffer: Vec<u8>,
    write_at: u16,
    /// Set while each read brings the next byte of the buffer into `answer`.
    read_at: Option<u16>,
    answer: u8,
    /// The port and value of the write that awaits the card.
    pending: Option<(u16, u8)>,
    /// That write came in this run.
    #[serde(skip)]
    pub(crate) has_asked: bool,
    /// Its RAM is at 16-48K, and not at 8-40K.
    pub(crate) is_high: bool,
    pub(crate) is_overlay_off: bool,
}

impl Zxpand {
    fn byte(&self, index: usize) -> u8 {
        self.buffer.get(index).copied().unwrap_or(0)
    }

    fn store(&mut self, index: usize, value: u8) {
        self.buffer.resize(self.buffer.len().max(index + 1), 0);
        self.buffer[index] = value;
    }

    /// What the board puts on the bus when a port is read, if it is one of its own.
    pub(crate) fn read(&mut self, port: u16) -> Option<u8> {
        match port as u8 {
            PORT => Some(self.take_answer()),
            BUSY_PORT => Some(self.pending.map_or(0, |_| BUSY)),
            _ => None,
        }
    }

    fn take_answer(&mut self) -> u8 {
        let answer = self.answer;
        if let Some(index) = self.read_at {
            let index = usize::from(index) % BUFFER_SIZE;
            (self.answer, self.read_at) = (self.byte(index), Some(index as u16 + 1));
        }
        answer
    }

    /// The command that a write to a port is, if it needs the card.
    fn command(&self, port: u16, value: u8) -> Option<CardCommand> {
        let text = || {
            let codes = self.buffer.iter().copied();
            codes.take_while(|&code| code != 0).collect()
        };
        let count = if value == 0 { BLOCK } else { value.into() };
        Some(match (port, value) {
            (FOLDER, 0) => CardCommand::OpenFolder(text()),
            (FOLDER, _) => CardCommand::NextEntry,
            (FILE, _) => match value & !FOR_ZX80 {
                mode @ (0x00 | 0x01) => CardCommand::Open {
                    name: text(),
                    creates: mode != 0,
                    for_zx80: value & FOR_ZX80 != 0,
                },
                0x80 => CardCommand::Close,
                0xD0 => CardCommand::Seek(u32::from_le_bytes([0, 1, 2, 3].map(|i| self.byte(i)))),
                0xE0 => CardCommand::Rename(text()),
                0xF0 => CardCommand::Delete(text()),
                _ => return None,
            },
            (READ, _) => CardCommand::Read(count),
            (WRITE, _) => CardCommand::Write((0..count).map(|index| self.byte(index)).collect()),
            (CONTROL, 0x00) => CardCommand::Configure(text()),
            // Its words have spaces between them, which are zeros too.
            (CONTROL, 0x01) => {
                CardCommand::Verb((0..self.write_at.into()).map(|i| self.byte(i)).collect())
            }
            (CONTROL, 0xA1) => CardCommand::JoystickKey,
            _ => return None,
        })
    }
}

impl Board {
    /// The CPU writes to a port whose low byte is the ZXpand's.
    pub(crate) fn write_zxpand(&mut self, port: u16, value: u8) {
        let (zxpand, port) = (&mut self.zxpand, port & CONTROL);
        (zxpand.read_at, zxpand.pending) = (None, None);
        match (port, value) {
            (REWIND, 0) => (zxpand.answer, zxpand.read_at) = (zxpand.byte(0), Some(1)),
            (REWIND, _) => zxpand.write_at = 0,
            (DATA, _) => {
                let index = usize::from(zxpand.write_at) % BUFFER_SIZE;
                zxpand.store(index, value);
                zxpand.write_at = index as u16 + 1;
            }
            (CONTROL, 0xA0) => zxpand.answer = self.joystick.port_value(),
            (CONTROL, 0xA2) => zxpand.answer = self.joystick.decoded_value(),
            // The two answers by which programs find the board.
            (CONTROL, 0xAA) => zxpand.answer = 0xF0,
            (CONTROL, 0x55) => zxpand.answer = 0x0F,
            (CONTROL, 0x1D) => zxpand.answer = PLUS,
            // There is a card.
            (CONTROL, 0xAF) => zxpand.answer = 1,
            (CONTROL, 0xB0 | 0xB1 | 0xF0) => self.switch_overlay(value == 0xB1),
            (CONTROL, 0xB2 | 0xB3) => self.move_zxpand_ram(value == 0xB3),
            _ if zxpand.command(port, value).is_some() => {
                (zxpand.answer, zxpand.pending) = (BUSY, Some((port, value)));
                zxpand.has_asked = true;
            }
            _ => {}
        }
    }

    fn switch_overlay(&mut self, is_on: bool) {
        if self.zxpand.is_overlay_off == is_on {
            self.zxpand.is_overlay_off = !is_on;
            self.rewire_memory(self.memory.ram_image());
        }
    }

    /// The same 8K of RAM is at one end or the other.
    fn move_zxpand_ram(&mut self, is_high: bool) {
        if std::mem::replace(&mut self.zxpand.is_high, is_high) == is_high {
            return;
        }
        let (from, to) = if is_high {
            (LOW_RAM, ZXPAND_HIGH_RAM)
        } else {
            (ZXPAND_HIGH_RAM, LOW_RAM)
        };
        let mut ram = self.memory.ram_image();
        if self.memory.cell(to.start as u16) != to.start as u16
            || !self.memory.is_ram(to.start as u16)
        {
            ram.copy_within(from, to.start);
        }
        self.rewire_memory(ram);
    }
}

/// The host's side of a ZXpand: the card, and the work that the board's overlay ROM would do.
impl Machine {
    /// What the ZXpand is waiting for its card to do.
    pub fn card_command(&self) -> Option<CardCommand> {
        let (port, value) = self.board.zxpand.pending?;
        self.board.zxpand.command(port, value)
    }

    /// Ends the wait. The program reads `status`, and then the buffer, which now starts with `data`.
    pub fn answer_card(&mut self, status: u8, data: &[u8]) {
        let zxpand = &mut self.board.zxpand;
        for (index, &byte) in data.iter().enumerate().take(BUFFER_SIZE) {
            zxpand.store(index, byte);
        }
        (zxpand.answer, zxpand.pending) = (status, None);
        zxpand.read_at = (!data.is_empty()).then_some(0);
    }

    /// Notes that a program has reached for a ZXpand in a way that only the host can see, and fits
    /// one if the [`Config`](crate::Config) allows. `address` is the routine that it called, or 0.
    pub fn demand_zxpand(&mut self, address: u16) {
        if !self.board.config.zxpand {
            self.board.demand(Feature::Zxpand, address);
        }
    }

    /// Whether there is a ZXpand whose additions to BASIC and the ROM have not been switched off.
    pub fn has_overlay(&self) -> bool {
        self.board.config.zxpand && !self.board.zxpand.is_overlay_off
    }

    /// Writes to one of the ZXpand's ports, if there is one. No time passes.
    pub fn write_zxpand(&mut self, port: u16, value: u8) {
        if self.board.config.zxpand {
            self.board.write_zxpand(port, value);
            self.board.zxpand.has_asked = false;
        }
    }

    /// Reads the ZXpand's answer. No time passes.
    pub fn read_zxpand(&mut self) -> u8 {
        self.board.zxpand.take_answer()
    }

    /// The joystick's position.
    pub fn joystick(&self) -> Joystick {
        self.board.joystick
    }

    /// Moves the joystick, which only a ZXpand can read.
    pub fn set_joystick(&mut self, joystick: Joystick) {
        self.board.joystick = joystick;
    }
}
