//! The whole computer, and what a host can do to it between runs.

use std::fmt;

use crate::board::Board;
use crate::chroma::Chroma;
use crate::memory::Memory;
use crate::patterns::is_character;
use crate::ula::ROWS_IN_A_CHARACTER;
use crate::{Cassette, Config, Cpu, Demand, Keys, Picture, Rom, SoundEvent};

/// A ZX81 or ZX80 with its television, cassette player and add-ons.
///
/// Looking never changes it: everything that takes `&self` is free of side effects.
#[derive(Clone, PartialEq)]
pub struct Machine {
    pub(crate) cpu: Cpu,
    pub(crate) board: Box<Board>,
}

impl Machine {
    /// A machine just switched on.
    pub fn new(config: Config, rom: Rom) -> Self {
        Self {
            cpu: Cpu::new(),
            board: Box::new(Board::new(config, rom)),
        }
    }

    /// Switches the computer off and on. The clock, the frame count, the tape and the paper go on.
    pub fn reset(&mut self) {
        self.cpu = Cpu::new();
        self.board.power_cycle();
    }

    /// The hardware that is fitted, including any fitted on demand.
    pub fn config(&self) -> Config {
        self.board.config
    }

    /// The hardware that programs have reached for while it was not fitted, in order.
    pub fn demands(&self) -> &[Demand] {
        &self.board.demands
    }

    /// The ROM.
    pub fn rom(&self) -> &Rom {
        &self.board.rom
    }

    /// T-states since the machine was made.
    pub fn clock(&self) -> u64 {
        self.board.clock
    }

    /// The CPU.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// The CPU, to change its registers.
    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    /// Whether the ULA's NMI generator is on, as it is during the margins of a SLOW frame.
    pub fn nmi_enabled(&self) -> bool {
        self.board.ula.nmi_on
    }

    /// Sets the NMI generator, VSYNC and the line counter, as another emulator's snapshot has them.
    pub fn set_display_state(&mut self, nmi_on: bool, vsync: bool, line_counter: u8) {
        let (now, board) = (self.board.clock, &mut self.board);
        board.ula.switch_nmi(nmi_on, now);
        board.ula.line_counter = line_counter % ROWS_IN_A_CHARACTER;
        if vsync {
            board.start_vsync(now)
        } else {
            board.end_vsync(now)
        }
    }

    /// Sets the Chroma 81's mode and border, as a write to its port would.
    pub fn set_chroma(&mut self, value: u8) {
        if self.board.config.chroma {
            self.board.set_chroma(self.board.clock, Chroma(value));
        }
    }

    /// The address space as the CPU reads it, mirrors included.
    pub fn memory(&self) -> &[u8; 0x1_0000] {
        self.board.memory.bytes()
    }

    /// The byte at an address.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    /// The little-endian word at an address.
    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Writes a byte. ROM ignores it.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board.memory.write(address, value);
    }

    /// Whether a write to an address has any effect.
    pub fn is_ram(&self, address: u16) -> bool {
        self.board.memory.is_ram(address)
    }

    /// Whether the ULA would take an opcode fetched from an address as a character, and give the CPU a NOP.
    pub fn is_drawn(&self, address: u16) -> bool {
        address >= self.board.memory.display_start
            && is_character(self.peek(Memory::opcode_address(address)))
    }

    /// The lowest address of the RAM cell that an address or its mirror reaches.
    pub fn cell(&self, address: u16) -> u16 {
        self.board.memory.cell(address)
    }

    /// The keys that are down.
    pub fn keys(&self) -> Keys {
        self.board.keys
    }

    /// Holds these keys down, and no others.
    pub fn set_keys(&mut self, keys: Keys) {
        self.board.keys = keys;
    }

    /// How many frames the television has finished. Without frame sync they go on, blank.
    pub fn frames(&self) -> u64 {
        self.board.television.frames()
    }

    /// The last whole frame.
    pub fn picture(&self) -> &Picture {
        self.board.television.picture()
    }

    /// The frame being scanned, down to the beam's line.
    pub fn picture_so_far(&self) -> Picture {
        self.board.television.picture_so_far()
    }

    /// If patterns have come from the ROM outside its font since the last reset, as in pseudo
    /// hi-res: the last I register that pointed there.
    pub fn pattern_page(&self) -> Option<u8> {
        self.board.pattern_page
    }

    /// The tape in the player.
    pub fn cassette(&self) -> &Cassette {
        &self.board.cassette
    }

    /// Starts the tape.
    pub fn play_tape(&mut self) {
        self.board.cassette.play(self.board.clock);
    }

    /// Stops the tape.
    pub fn stop_tape(&mut self) {
        self.board.cassette.stop();
    }

    /// Winds the tape to a position, in T-states from its start.
    pub fn seek_tape(&mut self, position: u64) {
        self.board.cassette.seek(position);
    }

    /// Where the tape is, in T-states from its start.
    pub fn tape_position(&self) -> u64 {
        self.board.cassette.position()
    }

    /// Starts or stops noting sounds. A listener must collect them with [`Machine::take_sounds`].
    pub fn set_listening(&mut self, listening: bool) {
        self.board.sounds.set_listening(listening);
    }

    /// The sounds since the last call, in order of time.
    pub fn take_sounds(&mut self) -> Vec<SoundEvent> {
        self.board.sounds.take()
    }

    /// The AY chip's registers, from which a synthesiser can resume after a jump in time.
    pub fn ay_registers(&self) -> [u8; 16] {
        self.board.zonx.registers
    }

    /// The same for the Quicksilva sound board's chip.
    pub fn qs_registers(&self) -> [u8; 16] {
        if self.board.config.qs_sound {
            self.board.qs_sound.registers
        } else {
            [0; 16]
        }
    }

    /// The printed rows of 256 dots, oldest first. Bit 7 of the first byte is leftmost, and 1 is black.
    pub fn paper(&self) -> &[[u8; 32]] {
        self.board.printer.paper()
    }

    /// Throws the printed paper away.
    pub fn tear_off_paper(&mut self) {
        self.board.printer.tear_off();
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine")
            .field("clock", &self.board.clock)
            .field("cpu", &self.cpu)
            .field("ula", &self.board.ula)
            .field("television", &self.board.television)
            .finish_non_exhaustive()
    }
}
