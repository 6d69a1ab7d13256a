//! The bus for stretches with no display fetch or interrupt, where it only counts time.
//!
//! It does not look at WAIT in each cycle. It remembers when the present instruction sampled it,
//! and the one instruction in a line that meets the NMI pulse pays for that afterwards.

use std::cell::Cell;
use std::ops::Range;

use zeddy_z80::Bus;

use super::exact_bus::{ACCESS, WAIT_SAMPLE};
use crate::board::Board;
use crate::graphics::FETCH;

pub(super) struct FastBus<'a> {
    pub(super) board: &'a mut Board,
    /// The board's clock, kept here so that it can live in a register.
    pub(super) clock: u64,
    /// No instruction starts at or after this time.
    pub(super) limit: u64,
    pub(super) has_used_port: bool,
    /// Bit n is set if WAIT was sampled n T-states ago. As it is cleared before each instruction,
    /// it compiles to a constant for each.
    samples: Cell<u32>,
    /// When WAIT is next low.
    pulse: Range<u64>,
}

impl<'a> FastBus<'a> {
    #[inline(always)]
    pub(super) fn new(board: &'a mut Board, limit: u64) -> Self {
        Self {
            clock: board.clock,
            limit,
            has_used_port: false,
            samples: Cell::new(0),
            pulse: board.ula.next_nmi_pulse(),
            board,
        }
    }

    #[inline(always)]
    pub(super) fn begin_instruction(&self) {
        self.samples.set(0);
    }

    /// Adds the wait states of the present instruction's cycles so far. The first to sample WAIT in
    /// the pulse is held until its end.
    #[inline(always)]
    pub(super) fn pay_waits(&mut self) {
        if self.clock > self.pulse.start {
            std::hint::cold_path();
            self.clock += wait_states(self.samples.take(), self.clock, self.pulse.clone());
        }
    }

    #[inline(always)]
    fn cycle(&mut self, length: u64) {
        self.idle(length as u32);
        self.samples.update(|it| it | 1 << (length - WAIT_SAMPLE));
    }

    /// A port can start VSYNC, which may end the frame sooner, or switch NMI on, or remap a ZXpand.
    #[inline(always)]
    fn port_cycle<T>(&mut self, cycle: impl FnOnce(&mut Board) -> T) -> T {
        self.pay_waits();
        self.samples.set(0);
        self.board.clock = self.clock;
        let result = cycle(self.board);
        let Board { ula, config, .. } = &*self.board;
        self.limit = if ula.nmi_on || ula.nmi_edge.is_some() || config.zxpand {
            0
        } else {
            self.limit.min(self.board.television.earliest_frame_end())
        };
        self.pulse = ula.next_nmi_pulse();
        (self.clock, self.has_used_port) = (self.board.clock, true);
        result
    }
}

#[inline(always)]
fn wait_states(samples: u32, now: u64, pulse: Range<u64>) -> u64 {
    let since_pulse = u64::from(samples) & ((2 << (now - pulse.start)) - 1);
    since_pulse
        .checked_ilog2()
        .map_or(0, |age| pulse.end.saturating_sub(now - u64::from(age)))
}

impl Bus for FastBus<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        // Only after a prefix. Without it, what follows would not be constant.
        if self.samples.get() != 0 {
            self.pay_waits();
            self.samples.set(0);
        }
        self.cycle(FETCH);
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(ACCESS);
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(ACCESS);
        if !self.board.memory.write_plain(address, value) {
            let (samples, pulse) = (self.samples.get(), self.pulse.clone());
            write_unusual(self.board, samples, self.clock, pulse, address, value);
        }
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
        self.samples.update(|it| it << t_states);
    }
}

/// A sound board needs the true time of the write.
#[cold]
fn write_unusual(board: &mut Board, samples: u32, now: u64, pulse: Range<u64>, at: u16, value: u8) {
    let owed = if now > pulse.start {
        wait_states(samples, now, pulse)
    } else {
        0
    };
    board.write(now + owed, at, value);
}
