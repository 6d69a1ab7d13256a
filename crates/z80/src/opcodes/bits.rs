//! The CB prefix: shifts, rotations and single bits.

use super::{AT_HL, y, z};
use crate::{Bus, Running};

#[inline(always)]
fn is_bit_test(opcode: u8) -> bool {
    opcode >> 6 == 1
}

impl Running<'_> {
    #[inline(always)]
    pub(super) fn execute_bits(&mut self, bus: &mut impl Bus) {
        let opcode = self.next_opcode(bus);
        // Arithmetic is full of shifts, so each has an arm of its own.
        decode! { opcode, shift;
            0x00 | 0x01 | 0x02 | 0x03 | 0x04 | 0x05 | 0x07 |
            0x08 | 0x09 | 0x0A | 0x0B | 0x0C | 0x0D | 0x0F |
            0x10 | 0x11 | 0x12 | 0x13 | 0x14 | 0x15 | 0x17 |
            0x18 | 0x19 | 0x1A | 0x1B | 0x1C | 0x1D | 0x1F |
            0x20 | 0x21 | 0x22 | 0x23 | 0x24 | 0x25 | 0x27 |
            0x28 | 0x29 | 0x2A | 0x2B | 0x2C | 0x2D | 0x2F |
            0x30 | 0x31 | 0x32 | 0x33 | 0x34 | 0x35 | 0x37 |
            0x38 | 0x39 | 0x3A | 0x3B | 0x3C | 0x3D | 0x3F => self.execute_bits_in_register(shift),
            _ => match z(opcode) {
                AT_HL => self.execute_bits_in_memory(bus, opcode, self.hl()),
                _ => self.execute_bits_in_register(opcode),
            },
        }
    }

    #[inline(always)]
    fn execute_bits_in_register(&mut self, opcode: u8) {
        let value = self.register(z(opcode));
        if is_bit_test(opcode) {
            self.test_bit(y(opcode), value, value);
        } else {
            let changed = self.change_bits(opcode, value);
            self.set_register(z(opcode), changed);
        }
    }

    /// Operates on a byte of memory. The indexed forms also copy the result to the register that
    /// the opcode names.
    #[inline(always)]
    pub(super) fn execute_bits_in_memory(&mut self, bus: &mut impl Bus, opcode: u8, address: u16) {
        let value = bus.read(address);
        bus.idle(1);
        if is_bit_test(opcode) {
            self.test_bit(y(opcode), value, (self.memptr >> 8) as u8);
        } else {
            let changed = self.change_bits(opcode, value);
            bus.write(address, changed);
            if z(opcode) != AT_HL {
                self.set_register(z(opcode), changed);
            }
        }
    }

    /// A shift, RES or SET.
    #[inline(always)]
    fn change_bits(&mut self, opcode: u8, value: u8) -> u8 {
        match opcode >> 6 {
            0 => self.shift(y(opcode), value),
            2 => value & !(1 << y(opcode)),
            _ => value | 1 << y(opcode),
        }
    }
}
