//! Stepping, running and interrupts.

use crate::alu::PARITY;
use crate::opcodes::{Flow, PREFIX_IX, PREFIX_IY};
use crate::registers::word;
use crate::{Aftermath, Bus, Cpu, Interrupt, Running};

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
    #[inline(always)]
    pub fn execute(&mut self, bus: &mut impl Bus) {
        let aftermath = std::mem::replace(&mut self.aftermath, Aftermath::None);
        let opcode = match aftermath {
            Aftermath::PrefixIx => PREFIX_IX,
            Aftermath::PrefixIy => PREFIX_IY,
            _ if self.halted => return bus.halted_fetch(self.pc, Running::new(self).refresh()),
            _ => Running::new(self).next_opcode(bus),
        };
        self.execute_fetched(bus, opcode);
    }

    /// Executes instructions for as long as `go_on`, given the bus, PC and SP, returns true.
    ///
    /// This is the fast way to run: it never looks for an interrupt. It executes at least one
    /// instruction, and also stops after any that halts or has an [`Aftermath`], in which case it
    /// returns true. The CPU must be [at an instruction](Cpu::is_at_instruction).
    #[inline(always)]
    pub fn run<B: Bus>(
        &mut self,
        bus: &mut B,
        mut go_on: impl FnMut(&mut B, u16, u16) -> bool,
    ) -> bool {
        debug_assert!(self.is_at_instruction());
        self.aftermath = Aftermath::None;
        let mut cpu = Running::new(self);
        loop {
            let opcode = cpu.next_opcode(bus);
            if cpu.dispatch(bus, opcode) == Flow::Pause {
                return true;
            }
            if !go_on(bus, cpu.pc, cpu.sp) {
                return false;
            }
        }
    }

    /// Whether the next cycle starts the instruction at `pc`: the CPU is neither halted nor among prefixes.
    #[inline(always)]
    pub fn is_at_instruction(&self) -> bool {
        !self.halted && !self.is_among_prefixes()
    }

    /// Takes the effect of `count` NOPs or halted cycles, whose bus activity the caller has dealt
    /// with in bulk. Even with none, the last instruction's Q and aftermath are forgotten.
    #[inline(always)]
    pub fn skip_cycles(&mut self, count: u64) {
        if !self.halted {
            self.pc = self.pc.wrapping_add(count as u16);
        }
        self.refresh_count.add(count as u8);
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

    /// Responds to an NMI that the caller knows to be due.
    #[inline(always)]
    pub fn respond_to_nmi(&mut self, bus: &mut impl Bus) {
        self.begin_response();
        let mut cpu = Running::new(self);
        bus.fetch(cpu.pc, cpu.refresh());
        cpu.call(bus, NMI_HANDLER);
    }

    /// Responds to an INT that the caller knows to be accepted in mode 1.
    #[inline(always)]
    pub fn respond_in_mode_1(&mut self, bus: &mut impl Bus) {
        self.acknowledge(bus);
        Running::new(self).call(bus, MODE_1_HANDLER);
    }

    #[inline(always)]
    fn acknowledge(&mut self, bus: &mut impl Bus) -> u8 {
        if self.aftermath == Aftermath::ReadIff2 {
            self.f &= !PARITY;
        }
        self.begin_response();
        self.iff2 = false;
        bus.acknowledge(self.pc, Running::new(self).refresh())
    }

    #[inline(always)]
    fn respond_to_int(&mut self, bus: &mut impl Bus) {
        let data = self.acknowledge(bus);
        match self.im {
            0 => self.execute_fetched(bus, data),
            1 => Running::new(self).call(bus, MODE_1_HANDLER),
            _ => {
                let mut cpu = Running::new(self);
                cpu.push(bus, cpu.pc);
                cpu.jump(bus.read_word(word(cpu.i, data)));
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
        Running::new(self).dispatch(bus, opcode);
    }
}
