//! Stepping, running and interrupts.

use crate::alu::PARITY;
use crate::cycles::read_word;
use crate::opcodes::{Flow, PREFIX_IX, PREFIX_IY};
use crate::registers::word;
use crate::{Aftermath, Bus, Cpu, Interrupt};

const NMI_HANDLER: u16 = 0x0066;
const MODE_1_HANDLER: u16 = 0x0038;

impl Cpu {
    /// Executes one instruction, then responds to any interrupt.
    pub fn step(&mut self, bus: &mut impl Bus) -> Option<Interrupt> {
        self.execute(bus);
        self.respond(bus)
    }

    /// Executes one instruction or one halted cycle, and does not look for an interrupt.
    ///
    /// A run of DD and FD prefixes is cut into several calls, so that each is bounded.
    #[inline]
    pub fn execute(&mut self, bus: &mut impl Bus) {
        let aftermath = std::mem::replace(&mut self.aftermath, Aftermath::None);
        let opcode = match aftermath {
            Aftermath::PrefixIx => PREFIX_IX,
            Aftermath::PrefixIy => PREFIX_IY,
            _ if self.halted => return bus.halted_fetch(self.pc, self.refresh()),
            _ => self.next_opcode(bus),
        };
        self.execute_fetched(bus, opcode);
    }

    /// Executes instructions for as long as `go_on`, given the bus and the next address, returns true.
    ///
    /// This is the fast way to run: it never looks for an interrupt. It executes at least one
    /// instruction, and also stops after any that halts or has an [`Aftermath`].
    /// It does nothing unless [`Cpu::is_at_instruction`].
    #[inline(always)]
    pub fn run<B: Bus>(&mut self, bus: &mut B, mut go_on: impl FnMut(&B, u16) -> bool) {
        if !self.is_at_instruction() {
            return;
        }
        self.aftermath = Aftermath::None;
        let mut pc = self.pc;
        loop {
            let opcode = bus.fetch(pc, self.refresh());
            self.pc = pc.wrapping_add(1);
            match self.dispatch(bus, opcode) {
                Flow::Next(next) if go_on(bus, next) => pc = next,
                _ => return,
            }
        }
    }

    /// Whether the next cycle starts the instruction at `pc`: the CPU is neither halted nor among prefixes.
    #[inline(always)]
    pub fn is_at_instruction(&self) -> bool {
        !self.halted && !self.is_among_prefixes()
    }

    /// Takes the effect of `count` NOPs or halted cycles, at least one, whose bus activity the
    /// caller has dealt with in bulk.
    #[inline(always)]
    pub fn skip_cycles(&mut self, count: u64) {
        if !self.halted {
            self.pc = self.pc.wrapping_add(count as u16);
        }
        self.count_refreshes(count as u8);
        self.q = 0;
        self.aftermath = Aftermath::None;
    }

    /// Responds to NMI or INT, if the bus has one that the CPU accepts now.
    #[inline(always)]
    pub fn respond(&mut self, bus: &mut impl Bus) -> Option<Interrupt> {
        if !self.is_among_prefixes() && bus.take_nmi() {
            self.respond_to_nmi(bus);
            Some(Interrupt::Nmi)
        } else if self.accepts_int() && bus.int() {
            self.respond_to_int(bus);
            Some(Interrupt::Maskable)
        } else {
            None
        }
    }

    #[inline(always)]
    fn is_among_prefixes(&self) -> bool {
        matches!(self.aftermath, Aftermath::PrefixIx | Aftermath::PrefixIy)
    }

    #[inline(always)]
    fn accepts_int(&self) -> bool {
        self.iff1 && matches!(self.aftermath, Aftermath::None | Aftermath::ReadIff2)
    }

    #[inline(always)]
    fn respond_to_nmi(&mut self, bus: &mut impl Bus) {
        self.begin_response();
        bus.fetch(self.pc, self.refresh());
        self.call(bus, NMI_HANDLER);
    }

    #[inline(always)]
    fn respond_to_int(&mut self, bus: &mut impl Bus) {
        if self.aftermath == Aftermath::ReadIff2 {
            self.f &= !PARITY;
        }
        self.begin_response();
        self.iff2 = false;
        let data = bus.acknowledge(self.pc, self.refresh());
        match self.im {
            0 => self.execute_fetched(bus, data),
            1 => self.call(bus, MODE_1_HANDLER),
            _ => {
                self.push(bus, self.pc);
                self.jump(read_word(bus, word(self.i, data)));
            }
        }
    }

    #[inline(always)]
    fn begin_response(&mut self) {
        self.halted = false;
        self.iff1 = false;
        self.q = 0;
        self.aftermath = Aftermath::None;
    }

    // Not inlined, so that each kind of bus gets one copy of the decoder.
    #[inline(never)]
    fn execute_fetched(&mut self, bus: &mut impl Bus, opcode: u8) {
        self.dispatch(bus, opcode);
    }
}
