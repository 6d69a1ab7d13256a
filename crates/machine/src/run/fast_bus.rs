//! The bus of a burst, which only counts time.
//!
//! It does not look at WAIT in each cycle. It remembers when the present instruction sampled it,
//! and the one instruction in a line that meets the NMI pulse pays for that afterwards.

use std::ops::Range;

use zeddy_z80::{Bus, Order};

use super::Progress;
use super::exact_bus::{ACCESS, UNANSWERED, WAIT_SAMPLE};
use crate::board::Board;
use crate::graphics::FETCH;
use crate::ports::CYCLE as PORT_CYCLE;
use crate::ula::NMI_SETUP;
use crate::{Cpu, Executed, Follower};

pub(super) struct FastBus<'a, F> {
    pub(super) board: &'a mut Board,
    pub(super) progress: &'a mut Progress,
    pub(super) follower: &'a mut F,
    /// The board's clock, kept here so that it can live in a register.
    pub(super) clock: u64,
    /// Bit n is set if WAIT was sampled n T-states ago. As it is cleared before each instruction,
    /// it compiles to a constant for each.
    samples: u32,
}

impl<'a, F: Follower> FastBus<'a, F> {
    #[inline(always)]
    pub(super) fn new(
        board: &'a mut Board,
        progress: &'a mut Progress,
        follower: &'a mut F,
    ) -> Self {
        (progress.end, progress.has_used_port) = (progress.deadline, false);
        let mut bus = Self {
            clock: board.clock,
            samples: 0,
            board,
            progress,
            follower,
        };
        bus.await_nmi();
        bus
    }

    /// Hands the step that is under way back to the run loop.
    #[inline(always)]
    pub(super) fn finish(self) {
        self.board.clock = self.clock;
        if self.progress.has_used_port {
            self.progress.deadline = 0;
        }
    }

    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.clock >= self.progress.end
    }

    /// Whether the burst is not over, and no NMI is due.
    #[inline(always)]
    pub(super) fn has_time(&self) -> bool {
        self.clock < self.progress.limit
    }

    /// Tells the follower of a step that is finished, and begins the next.
    #[inline(always)]
    pub(super) fn next_step(&mut self, cpu: &Cpu) {
        let step = self.progress.step(self.clock);
        self.pass(step, cpu.pc, cpu.sp);
        (self.progress.is_halted, self.progress.interrupt) = (false, None);
    }

    /// The same after an instruction with no interrupt.
    #[inline(always)]
    pub(super) fn next_instruction(&mut self, pc: u16, sp: u16) {
        let step = Executed {
            is_halted: false,
            interrupt: None,
            ..self.progress.step(self.clock)
        };
        self.pass(step, pc, sp);
        self.begin_instruction();
    }

    #[inline(always)]
    fn pass(&mut self, step: Executed, next: u16, sp: u16) {
        if F::SEES_STEPS {
            self.follower.passed(&step, next, sp);
            self.progress.start = self.clock;
        }
        self.progress.pc = next;
    }

    #[inline(always)]
    pub(super) fn begin_instruction(&mut self) {
        self.samples = 0;
    }

    /// Adds the wait states of the present instruction's cycles so far. The first to sample WAIT in
    /// the pulse is held until its end.
    #[inline(always)]
    pub(super) fn pay_waits(&mut self) {
        if !self.has_time() {
            self.wait(owed_waits(self.board, self.samples, self.clock));
        }
        self.samples = 0;
    }

    #[inline(always)]
    fn wait(&mut self, t_states: u64) {
        self.clock += t_states;
        self.follower.waited(t_states);
    }

    /// Makes the pulse whose NMI is due, and adds the wait states of the response.
    #[inline(always)]
    pub(super) fn take_nmi_pulse(&mut self) {
        self.board.start_line();
        self.board.ula.nmi_edge = None;
        let pulse_end = self.board.ula.hsync_end;
        self.wait(pulse_end.saturating_sub(self.clock + WAIT_SAMPLE));
        self.await_nmi();
    }

    #[inline(always)]
    fn await_nmi(&mut self) {
        let due = self.board.ula.next_nmi_pulse().start + NMI_SETUP;
        self.progress.limit = due.min(self.progress.end);
    }

    #[inline(always)]
    fn cycle(&mut self, length: u64) {
        self.idle(length as u32);
        self.samples |= 1 << (length - WAIT_SAMPLE);
    }

    /// All of a write but its effect.
    #[inline(always)]
    fn write_cycle(&mut self, (address, value): (u16, u8)) {
        self.cycle(ACCESS);
        let old = self.board.memory.read(address);
        let is_hit = self.follower.write(address, old, value);
        self.heed(is_hit);
    }

    /// Ends the burst with this step, if the follower has asked to stop.
    #[inline(always)]
    fn heed(&mut self, is_hit: bool) {
        if is_hit {
            std::hint::cold_path();
            self.progress.probe_hit = true;
            (self.progress.end, self.progress.limit) = (0, 0);
        }
    }

    /// A port can start frame sync, or switch NMI on, or remap a ZXpand.
    #[inline(always)]
    fn port_cycle<T>(&mut self, cycle: impl FnOnce(&mut Board) -> T) -> T {
        self.pay_waits();
        self.board.clock = self.clock;
        let result = cycle(self.board);
        self.clock += PORT_CYCLE;
        self.wait(self.board.clock - self.clock);
        let Board { ula, config, .. } = &*self.board;
        let end = if self.is_over() || ula.nmi_on || ula.nmi_edge.is_some() || config.zxpand {
            0
        } else {
            // A VSYNC that ends in time gives the deadline back, as in each line of pseudo hi-res.
            let frame_sync = self.board.television.next_frame_sync();
            frame_sync.min(self.progress.deadline)
        };
        (self.progress.end, self.progress.limit) = (end, end);
        self.progress.has_used_port = true;
        result
    }
}

/// The wait states that an instruction's cycles owe, if they have met the NMI pulse.
#[inline(always)]
fn owed_waits(board: &Board, samples: u32, now: u64) -> u64 {
    let pulse = board.ula.next_nmi_pulse();
    if now > pulse.start {
        wait_states(samples, now, pulse)
    } else {
        0
    }
}

#[inline(always)]
fn wait_states(samples: u32, now: u64, pulse: Range<u64>) -> u64 {
    let since_pulse = u64::from(samples) & ((2 << (now - pulse.start)) - 1);
    since_pulse
        .checked_ilog2()
        .map_or(0, |age| pulse.end.saturating_sub(now - u64::from(age)))
}

impl<F: Follower> Bus for FastBus<'_, F> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        // Only after a prefix. Without it, what follows would not be constant.
        if self.samples != 0 {
            self.pay_waits();
        }
        self.cycle(FETCH);
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(ACCESS);
        let value = self.board.memory.read(address);
        let is_hit = self.follower.read(address, value);
        self.heed(is_hit);
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.write_cycle((address, value));
        if !self.board.memory.write_plain(address, value) {
            write_unusual(self.board, self.samples, self.clock, (address, value));
        }
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        self.read(address);
        self.read(address.wrapping_add(1));
        self.board.memory.read_word(address)
    }

    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16, order: Order) {
        let [first, second] = order.writes(address, value);
        self.write_cycle(first);
        if self.board.memory.is_plain_word(address) {
            self.write_cycle(second);
            self.board.memory.write_plain_word(address, value);
        } else {
            write_unusual(self.board, self.samples, self.clock, first);
            self.write_cycle(second);
            write_unusual(self.board, self.samples, self.clock, second);
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value = self.port_cycle(|board| board.input(port));
        let is_hit = self.follower.input(port, value);
        self.heed(is_hit);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.port_cycle(|board| board.output(port, value));
        let is_hit = self.follower.output(port, value);
        self.heed(is_hit);
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u32) {
        self.clock += u64::from(t_states);
        self.samples <<= t_states;
    }

    /// A burst takes INT only while NMI is off, so there are no wait states.
    #[inline(always)]
    fn acknowledge(&mut self, _address: u16, _refresh: u16) -> u8 {
        self.clock = self.board.acknowledge(self.clock);
        UNANSWERED
    }
}

/// The write that ends at `now`. A sound board needs its true time.
#[cold]
#[inline(never)]
fn write_unusual(board: &mut Board, samples: u32, now: u64, (address, value): (u16, u8)) {
    board.write(now + owed_waits(board, samples, now), address, value);
}
