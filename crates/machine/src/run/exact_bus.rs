//! The bus as the hardware has it, cycle by cycle.

use zeddy_z80::Bus;

use super::Progress;
use crate::Probe;
use crate::board::Board;
use crate::graphics::{FETCH, PATTERN_READ};
use crate::memory::Memory;
use crate::patterns::is_character;
use crate::ports::CYCLE as PORT_CYCLE;
use crate::ula::{ACKNOWLEDGE, NMI_SETUP};

/// T-states in a memory read or write.
pub(super) const ACCESS: u64 = 3;
/// How far into a fetch, read or write the CPU samples WAIT.
pub(super) const WAIT_SAMPLE: u64 = 1;

/// INT is wired to this address line, and is low when it is.
pub(super) const A6: u16 = 0x40;
const NOP: u8 = 0x00;
pub(super) const UNANSWERED: u8 = 0xFF;

#[inline(always)]
pub(super) fn is_int(address: u16) -> bool {
    address & A6 == 0
}

/// Its probe has no type of its own, so that there is one copy of the CPU for all.
pub(super) struct ExactBus<'a> {
    pub(super) board: &'a mut Board,
    pub(super) progress: &'a mut Progress,
    pub(super) probe: &'a mut dyn Probe,
}

impl ExactBus<'_> {
    #[inline(always)]
    fn wait(&mut self, delay: u64) {
        let before = self.board.clock;
        self.board.wait(delay);
        if self.board.clock != before {
            self.probe.waited(self.board.clock - before);
        }
    }

    #[inline(always)]
    fn access(&mut self, address: u16) {
        self.progress.address = address;
        self.wait(WAIT_SAMPLE);
        self.board.clock += ACCESS;
    }

    #[inline(never)]
    fn fetch_from_display(&mut self, address: u16, refresh: u16) -> u8 {
        let byte = self.board.memory.read(Memory::opcode_address(address));
        if !is_character(byte) {
            return byte;
        }
        self.board.catch_up_picture(self.board.clock + PATTERN_READ);
        self.board
            .show_characters(self.board.clock, address, 1, refresh);
        NOP
    }
}

impl Bus for ExactBus<'_> {
    #[inline]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.progress.address = refresh;
        self.wait(WAIT_SAMPLE);
        let opcode = if address < self.board.memory.display_start {
            self.board.memory.read(address)
        } else {
            self.fetch_from_display(address, refresh)
        };
        self.board.clock += FETCH;
        opcode
    }

    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.access(address);
        let value = self.board.memory.read(address);
        self.progress.probe_hit |= self.probe.read(address, value);
        value
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.access(address);
        self.progress.probe_hit |=
            self.probe
                .write(address, self.board.memory.read(address), value);
        self.board.write(self.board.clock, address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        (self.progress.address, self.progress.deadline) = (port, 0);
        let unhindered = self.board.clock + PORT_CYCLE;
        let value = self.board.input(port);
        self.probe.waited(self.board.clock - unhindered);
        self.progress.probe_hit |= self.probe.input(port, value);
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        (self.progress.address, self.progress.deadline) = (port, 0);
        let unhindered = self.board.clock + PORT_CYCLE;
        self.board.output(port, value);
        self.probe.waited(self.board.clock - unhindered);
        self.progress.probe_hit |= self.probe.output(port, value);
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u32) {
        self.board.clock += u64::from(t_states);
    }

    #[inline(always)]
    fn halted_fetch(&mut self, _address: u16, refresh: u16) {
        self.progress.address = refresh;
        self.board.clock += FETCH;
    }

    #[inline(always)]
    fn acknowledge(&mut self, _address: u16, refresh: u16) -> u8 {
        self.progress.address = refresh;
        self.wait(ACKNOWLEDGE - 1);
        self.board.clock = self.board.acknowledge(self.board.clock);
        UNANSWERED
    }

    #[inline(always)]
    fn take_nmi(&mut self) -> bool {
        let now = self.board.clock;
        if self.board.ula.nmi_on {
            self.board.catch_up(now);
        }
        self.board
            .ula
            .nmi_edge
            .take_if(|edge| *edge + NMI_SETUP <= now)
            .is_some()
    }

    #[inline(always)]
    fn int(&self) -> bool {
        is_int(self.progress.address)
    }
}
