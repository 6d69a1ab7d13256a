//! The bus for stretches with no display fetch, wait state or interrupt, where it only counts time.

use zeddy_z80::Bus;

use super::exact_bus::ACCESS;
use crate::board::Board;
use crate::graphics::FETCH;

pub(super) struct FastBus<'a> {
    pub(super) board: &'a mut Board,
    /// The board's clock, kept here so that it can live in a register.
    pub(super) clock: u64,
    /// No instruction starts at or after this time. A port access makes it 0.
    pub(super) limit: u64,
}

impl FastBus<'_> {
    #[inline(always)]
    fn port_cycle<T>(&mut self, cycle: impl FnOnce(&mut Board) -> T) -> T {
        self.board.clock = self.clock;
        let result = cycle(self.board);
        (self.clock, self.limit) = (self.board.clock, 0);
        result
    }
}

impl Bus for FastBus<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.clock += FETCH;
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.clock += ACCESS;
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.clock += ACCESS;
        self.board.write(self.clock, address, value);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.port_cycle(|board| board.input(port))
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.port_cycle(|board| board.output(port, value));
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u32) {
        self.clock += u64::from(t_states);
    }
}
