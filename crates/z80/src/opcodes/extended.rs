//! The ED prefix.

use super::{Flow, y, z};
use crate::alu::{PARITY, flag, logic_flags, value_flags};
use crate::{Aftermath, Bus, Running};

const INTERRUPT_MODES: [u8; 4] = [0, 0, 1, 2];

impl Running<'_> {
    #[inline(always)]
    pub(super) fn execute_extended(&mut self, bus: &mut impl Bus) -> Flow {
        let opcode = self.next_opcode(bus);
        match opcode {
            0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0x78 => {
                self.memptr = self.bc().wrapping_add(1);
                let value = bus.input(self.bc());
                self.set_register(y(opcode), value);
                self.set_flags(logic_flags(value) | self.carry());
            }
            0x41 | 0x49 | 0x51 | 0x59 | 0x61 | 0x69 | 0x71 | 0x79 => {
                self.memptr = self.bc().wrapping_add(1);
                bus.output(self.bc(), self.register(y(opcode)));
            }
            0x42 | 0x52 | 0x62 | 0x72 => {
                bus.idle(7);
                self.subtract_from_hl_with_carry(self.pair(opcode));
            }
            0x4A | 0x5A | 0x6A | 0x7A => {
                bus.idle(7);
                self.add_to_hl_with_carry(self.pair(opcode));
            }
            0x43 | 0x53 | 0x63 | 0x73 => self.store_word(bus, self.pair(opcode)),
            0x4B | 0x5B | 0x6B | 0x7B => {
                let value = self.load_word(bus);
                self.set_pair(opcode, value);
            }
            0x44 | 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C => {
                self.a = self.subtract(0, self.a, 0);
            }
            0x45 | 0x4D | 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D => {
                return self.return_from_interrupt(bus);
            }
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E | 0x76 | 0x7E => {
                self.im = INTERRUPT_MODES[usize::from(y(opcode) & 3)];
            }
            0x47 => {
                bus.idle(1);
                self.i = self.a;
            }
            0x4F => {
                bus.idle(1);
                self.set_r(self.a);
            }
            0x57 => return self.load_special(bus, self.i),
            0x5F => return self.load_special(bus, self.r()),
            0x67 => self.rotate_digits(bus, |digit, byte| (byte & 0x0F, digit << 4 | byte >> 4)),
            0x6F => self.rotate_digits(bus, |digit, byte| (byte >> 4, byte << 4 | digit)),
            0xA0..=0xBF if z(opcode) < 4 => self.execute_block(bus, opcode),
            _ => {}
        }
        Flow::Next
    }

    /// RETN and RETI, which differ only in what peripherals see.
    #[inline(always)]
    fn return_from_interrupt(&mut self, bus: &mut impl Bus) -> Flow {
        self.ret(bus);
        if self.iff1 == self.iff2 {
            return Flow::Next;
        }
        self.iff1 = self.iff2;
        self.pause(Aftermath::Retn)
    }

    /// `LD A,I` and `LD A,R`.
    #[inline(always)]
    fn load_special(&mut self, bus: &mut impl Bus, value: u8) -> Flow {
        bus.idle(1);
        self.a = value;
        self.set_flags(value_flags(value) | flag(PARITY, self.iff2) | self.carry());
        self.pause(Aftermath::ReadIff2)
    }

    /// RRD and RLD. `rotate` maps A's low digit and the byte at HL to their new values.
    #[inline(always)]
    fn rotate_digits(&mut self, bus: &mut impl Bus, rotate: impl FnOnce(u8, u8) -> (u8, u8)) {
        let (digit, byte) = rotate(self.a & 0x0F, bus.read(self.hl()));
        bus.idle(4);
        bus.write(self.hl(), byte);
        self.memptr = self.hl().wrapping_add(1);
        self.set_logic_result(self.a & 0xF0 | digit, self.carry());
    }
}
