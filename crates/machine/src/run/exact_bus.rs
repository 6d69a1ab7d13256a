//! The bus as the hardware has it, cycle by cycle.

use zeddy_z80::Bus;

use crate::Probe;
use crate::board::Board;
use crate::graphics::{FETCH, PATTERN_READ, is_character};
use crate::memory::Memory;
use crate::ports::CYCLE as PORT_CYCLE;
use crate::ula::NMI_SETUP;

/// T-states in a memory read or write.
pub(super) const ACCESS: u64 = 3;
/// How far into a fetch, read or write the CPU samples WAIT.
pub(super) const WAIT_SAMPLE: u64 = 1;
/// An interrupt acknowledge, without and with its refresh.
const ACKNOWLEDGE: u64 = 4;
const ACKNOWLEDGE_CYCLE: u64 = 6;

/// INT is wired to this address line, and is low when it is.
pub(super) const A6: u16 = 0x40;
const NOP: u8 = 0x00;
const UNANSWERED: u8 = 0xFF;

pub(super) struct ExactBus<'a, P: ?Sized> {
    pub(super) board: &'a mut Board,
    pub(super) probe: &'a mut P,
    pub(super) probe_hit: bool,
    /// The run can neither end nor finish a frame before this time. A port access, which may start
    /// VSYNC, cancels it.
    pub(super) deadline: u64,
    /// What the address lines hold.
    pub(super) address: u16,
}

impl<'a, P: Probe + ?Sized> ExactBus<'a, P> {
    pub(super) fn new(board: &'a mut Board, probe: &'a mut P, deadline: u64) -> Self {
        Self {
            board,
            probe,
            probe_hit: false,
            deadline,
            address: 0,
        }
    }

    #[inline(always)]
    fn wait(&mut self, delay: u64) {
        let before = self.board.clock;
        self.board.wait(delay);
        self.probe.waited(self.board.clock - before);
    }

    #[inline(always)]
    fn access(&mut self, address: u16) {
        self.address = address;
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
        self.board.show_characters(address, 1, refresh);
        NOP
    }
}

impl<P: Probe + ?Sized> Bus for ExactBus<'_, P> {
    #[inline]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.address = refresh;
        self.wait(WAIT_SAMPLE);
        let opcode = if address < self.board.display_start() {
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
        self.probe_hit |= self.probe.read(address, value);
        value
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.access(address);
        self.probe_hit |= self
            .probe
            .write(address, self.board.memory.read(address), value);
        self.board.write(self.board.clock, address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        (self.address, self.deadline) = (port, 0);
        let unhindered = self.board.clock + PORT_CYCLE;
        let value = self.board.input(port);
        self.probe.waited(self.board.clock - unhindered);
        self.probe_hit |= self.probe.input(port, value);
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        (self.address, self.deadline) = (port, 0);
        let unhindered = self.board.clock + PORT_CYCLE;
        self.board.output(port, value);
        self.probe.waited(self.board.clock - unhindered);
        self.probe_hit |= self.probe.output(port, value);
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u32) {
        self.board.clock += u64::from(t_states);
    }

    #[inline(always)]
    fn halted_fetch(&mut self, _address: u16, refresh: u16) {
        self.address = refresh;
        self.board.clock += FETCH;
    }

    #[inline(always)]
    fn acknowledge(&mut self, _address: u16, refresh: u16) -> u8 {
        self.address = refresh;
        self.wait(ACKNOWLEDGE - 1);
        self.board.catch_up(self.board.clock + ACKNOWLEDGE - 1);
        self.board.ula.restart_line(self.board.clock + ACKNOWLEDGE);
        self.board.clock += ACKNOWLEDGE_CYCLE;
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
        self.address & A6 == 0
    }
}
