//! The CB prefix: shifts, rotations and single bits.

use super::{AT_HL, y, z};
use crate::{Bus, Cpu};

#[inline(always)]
fn is_bit_test(opcode: u8) -> bool {
    opcode >> 6 == 1
}

impl Cpu {
    #[inline(always)]
    pub(super) fn execute_bits(&mut self, bus: &mut impl Bus) {
        let opcode = self.next_opcode(bus);
        decode! { z(opcode), register;
            0 | 1 | 2 | 3 | 4 | 5 | 7 => {
                let value = self.register(register);
                if is_bit_test(opcode) {
                    self.test_bit(y(opcode), value, value);
                } else {
                    let changed = self.change_bits(opcode, value);
                    self.set_register(register, changed);
                }
            },
            _ => self.execute_bits_in_memory(bus, opcode, self.hl()),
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
