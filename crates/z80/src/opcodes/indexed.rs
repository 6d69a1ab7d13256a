//! The DD and FD prefixes, which put IX or IY in the place of HL.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{AT_HL, Flow, H, L, PREFIX_IX, PREFIX_IY, y, z};
use crate::{Aftermath, Bus, Running};

const HALT: u8 = 0x76;

impl Running<'_> {
    /// Executes the instruction after an index prefix, or hands back an opcode on which the prefix
    /// has no effect.
    #[inline(always)]
    pub(super) fn execute_indexed(
        &mut self,
        bus: &mut impl Bus,
        prefix: u8,
    ) -> ControlFlow<Flow, u8> {
        let mut index = *self.index_register(prefix);
        let opcode = self.next_opcode(bus);
        match opcode {
            PREFIX_IX => return Break(self.pause(Aftermath::PrefixIx)),
            PREFIX_IY => return Break(self.pause(Aftermath::PrefixIy)),
            HALT => return Continue(opcode),
            0x09 | 0x19 | 0x29 | 0x39 => {
                bus.idle(7);
                let addend = if opcode == 0x29 {
                    index
                } else {
                    self.pair(opcode)
                };
                index = self.add_words(index, addend);
            }
            0x21 => index = self.next_word(bus),
            0x22 => self.store_word(bus, index),
            0x2A => index = self.load_word(bus),
            0x23 | 0x2B => {
                bus.idle(2);
                index = index.wrapping_add_signed(if opcode == 0x23 { 1 } else { -1 });
            }
            0x24 | 0x2C => {
                let value = self.increment(self.half_or_register(index, y(opcode)));
                self.set_half_or_register(&mut index, y(opcode), value);
            }
            0x25 | 0x2D => {
                let value = self.decrement(self.half_or_register(index, y(opcode)));
                self.set_half_or_register(&mut index, y(opcode), value);
            }
            0x26 | 0x2E => {
                let value = self.next_byte(bus);
                self.set_half_or_register(&mut index, y(opcode), value);
            }
            0x34 => {
                let address = self.displaced(bus, index);
                self.modify(bus, address, Self::increment);
            }
            0x35 => {
                let address = self.displaced(bus, index);
                self.modify(bus, address, Self::decrement);
            }
            0x36 => {
                let (address, value) = self.displaced_with_byte(bus, index);
                bus.write(address, value);
            }
            0x40..=0x7F => self.load_indexed(bus, opcode, &mut index),
            0x80..=0xBF => {
                let value = if z(opcode) == AT_HL {
                    let address = self.displaced(bus, index);
                    bus.read(address)
                } else {
                    self.half_or_register(index, z(opcode))
                };
                self.accumulate(y(opcode), value);
            }
            0xCB => {
                let (address, operation) = self.displaced_with_byte(bus, index);
                self.execute_bits_in_memory(bus, operation, address);
            }
            0xE1 => index = self.pop(bus),
            0xE3 => index = self.exchange_stack_top(bus, index),
            0xE5 => self.push(bus, index),
            0xE9 => self.pc = index,
            0xF9 => {
                bus.idle(2);
                self.sp = index;
            }
            _ => return Continue(opcode),
        }
        *self.index_register(prefix) = index;
        Break(Flow::Next)
    }

    #[inline(always)]
    fn index_register(&mut self, prefix: u8) -> &mut u16 {
        if prefix == PREFIX_IX {
            &mut self.ix
        } else {
            &mut self.iy
        }
    }

    /// `LD r,r`. Beside a memory operand, H and L keep their usual meaning.
    #[inline(always)]
    fn load_indexed(&mut self, bus: &mut impl Bus, opcode: u8, index: &mut u16) {
        let (target, source) = (y(opcode), z(opcode));
        if source == AT_HL {
            let address = self.displaced(bus, *index);
            self.set_register(target, bus.read(address));
        } else if target == AT_HL {
            let address = self.displaced(bus, *index);
            bus.write(address, self.register(source));
        } else {
            self.set_half_or_register(index, target, self.half_or_register(*index, source));
        }
    }

    /// The address `(IX+d)`.
    #[inline(always)]
    fn displaced(&mut self, bus: &mut impl Bus, index: u16) -> u16 {
        self.memptr = index.wrapping_add_signed(self.next_displacement(bus));
        bus.idle(5);
        self.memptr
    }

    /// The address `(IX+d)` and the byte after `d`, which is read during the addition.
    #[inline(always)]
    fn displaced_with_byte(&mut self, bus: &mut impl Bus, index: u16) -> (u16, u8) {
        self.memptr = index.wrapping_add_signed(self.next_displacement(bus));
        let byte = self.next_byte(bus);
        bus.idle(2);
        (self.memptr, byte)
    }

    #[inline(always)]
    fn half_or_register(&self, index: u16, number: u8) -> u8 {
        match number {
            H => (index >> 8) as u8,
            L => index as u8,
            _ => self.register(number),
        }
    }

    #[inline(always)]
    fn set_half_or_register(&mut self, index: &mut u16, number: u8, value: u8) {
        match number {
            H => *index = *index & 0x00FF | u16::from(value) << 8,
            L => *index = *index & 0xFF00 | u16::from(value),
            _ => self.set_register(number, value),
        }
    }
}
