//! The runs of machine cycles that instructions are made of.

use crate::{Bus, Order, Running};

impl Running<'_> {
    #[inline(always)]
    pub(crate) fn next_opcode(&mut self, bus: &mut impl Bus) -> u8 {
        let opcode = bus.fetch(self.pc, self.refresh());
        self.pc = self.pc.wrapping_add(1);
        opcode
    }

    #[inline(always)]
    pub(crate) fn next_byte(&mut self, bus: &mut impl Bus) -> u8 {
        let byte = bus.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub(crate) fn next_word(&mut self, bus: &mut impl Bus) -> u16 {
        let word = bus.read_word(self.pc);
        self.pc = self.pc.wrapping_add(2);
        word
    }

    #[inline(always)]
    pub(crate) fn next_displacement(&mut self, bus: &mut impl Bus) -> i16 {
        self.next_byte(bus).cast_signed().into()
    }

    /// Pushes a word, after the T-state that every push spends on SP.
    #[inline(always)]
    pub(crate) fn push(&mut self, bus: &mut impl Bus, value: u16) {
        bus.idle(1);
        self.sp = self.sp.wrapping_sub(2);
        bus.write_word(self.sp, value, Order::HighFirst);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let value = bus.read_word(self.sp);
        self.sp = self.sp.wrapping_add(2);
        value
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, target: u16) {
        self.pc = target;
        self.memptr = target;
    }

    #[inline(always)]
    pub(crate) fn call(&mut self, bus: &mut impl Bus, target: u16) {
        self.push(bus, self.pc);
        self.jump(target);
    }

    #[inline(always)]
    pub(crate) fn ret(&mut self, bus: &mut impl Bus) {
        let target = self.pop(bus);
        self.jump(target);
    }

    /// The value of `LD rr,(nn)`.
    #[inline(always)]
    pub(crate) fn load_word(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.next_word(bus);
        self.memptr = address.wrapping_add(1);
        bus.read_word(address)
    }

    /// `LD (nn),rr`.
    #[inline(always)]
    pub(crate) fn store_word(&mut self, bus: &mut impl Bus, value: u16) {
        let address = self.next_word(bus);
        self.memptr = address.wrapping_add(1);
        bus.write_word(address, value, Order::LowFirst);
    }

    /// `EX (SP),rr`. Returns the word that was on the stack.
    #[inline(always)]
    pub(crate) fn exchange_stack_top(&mut self, bus: &mut impl Bus, value: u16) -> u16 {
        self.memptr = self.pop(bus);
        self.push(bus, value);
        bus.idle(2);
        self.memptr
    }

    /// Reads a byte, spends a T-state changing it, and writes it back.
    #[inline(always)]
    pub(crate) fn modify(
        &mut self,
        bus: &mut impl Bus,
        address: u16,
        change: impl FnOnce(&mut Self, u8) -> u8,
    ) {
        let value = change(self, bus.read(address));
        bus.idle(1);
        bus.write(address, value);
    }
}
