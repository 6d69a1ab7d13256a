//! The opcodes without a prefix.

use std::hint::black_box;
use std::mem::replace;
use std::ops::ControlFlow::{Break, Continue};

use super::{Flow, y, z};
use crate::alu::{CARRY, HALF_CARRY};
use crate::registers::word;
use crate::{Aftermath, Bus, Running};

impl Running<'_> {
    /// Executes the instruction whose first byte has been fetched.
    #[inline(always)]
    pub(crate) fn dispatch(&mut self, bus: &mut impl Bus, mut opcode: u8) -> Flow {
        loop {
            // Each arm starts and ends for itself, so that Q is seldom touched.
            decode! { opcode, op;
                first { let last_q = replace(&mut self.q, 0); }
                last { return Flow::Next; }

                0x00 => {}, // NOP

                // 8-bit loads
                0x40 | 0x41 | 0x42 | 0x43 | 0x44 | 0x45 | 0x46 | 0x47 |
                0x48 | 0x49 | 0x4A | 0x4B | 0x4C | 0x4D | 0x4E | 0x4F |
                0x50 | 0x51 | 0x52 | 0x53 | 0x54 | 0x55 | 0x56 | 0x57 |
                0x58 | 0x59 | 0x5A | 0x5B | 0x5C | 0x5D | 0x5E | 0x5F |
                0x60 | 0x61 | 0x62 | 0x63 | 0x64 | 0x65 | 0x66 | 0x67 |
                0x68 | 0x69 | 0x6A | 0x6B | 0x6C | 0x6D | 0x6E | 0x6F |
                0x70 | 0x71 | 0x72 | 0x73 | 0x74 | 0x75 | 0x77 |
                0x78 | 0x79 | 0x7A | 0x7B | 0x7C | 0x7D | 0x7E | 0x7F => {
                    let value = self.operand(bus, z(op));
                    self.set_operand(bus, y(op), value);
                },
                0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x36 | 0x3E => {
                    let value = self.next_byte(bus);
                    self.set_operand(bus, y(op), value);
                },
                0x0A | 0x1A => self.load_accumulator(bus, self.pair(op)),
                0x02 | 0x12 => self.store_accumulator(bus, self.pair(op)),
                0x3A => {
                    let address = self.next_word(bus);
                    self.load_accumulator(bus, address);
                },
                0x32 => {
                    let address = self.next_word(bus);
                    self.store_accumulator(bus, address);
                },

                // 16-bit loads and the stack
                0x01 | 0x11 | 0x21 | 0x31 => {
                    let value = self.next_word(bus);
                    self.set_pair(op, value);
                },
                0x2A => {
                    let value = self.load_word(bus);
                    self.set_hl(value);
                },
                0x22 => self.store_word(bus, self.hl()),
                0xF9 => {
                    bus.idle(2);
                    self.sp = self.hl();
                },
                0xC5 | 0xD5 | 0xE5 => self.push(bus, self.pair(op)),
                0xF5 => self.push(bus, self.af()),
                0xC1 | 0xD1 | 0xE1 => {
                    let value = self.pop(bus);
                    self.set_pair(op, value);
                },
                0xF1 => {
                    let value = self.pop(bus);
                    self.set_af(value);
                },

                // Exchanges
                0x08 => self.exchange_af(),
                0xD9 => self.exchange_pairs(),
                0xEB => (self.d, self.e, self.h, self.l) = (self.h, self.l, self.d, self.e),
                0xE3 => {
                    let value = self.exchange_stack_top(bus, self.hl());
                    self.set_hl(value);
                },

                // 8-bit arithmetic and logic
                0x80 | 0x81 | 0x82 | 0x83 | 0x84 | 0x85 | 0x86 | 0x87 |
                0x88 | 0x89 | 0x8A | 0x8B | 0x8C | 0x8D | 0x8E | 0x8F |
                0x90 | 0x91 | 0x92 | 0x93 | 0x94 | 0x95 | 0x96 | 0x97 |
                0x98 | 0x99 | 0x9A | 0x9B | 0x9C | 0x9D | 0x9E | 0x9F |
                0xA0 | 0xA1 | 0xA2 | 0xA3 | 0xA4 | 0xA5 | 0xA6 | 0xA7 |
                0xA8 | 0xA9 | 0xAA | 0xAB | 0xAC | 0xAD | 0xAE | 0xAF |
                0xB0 | 0xB1 | 0xB2 | 0xB3 | 0xB4 | 0xB5 | 0xB6 | 0xB7 |
                0xB8 | 0xB9 | 0xBA | 0xBB | 0xBC | 0xBD | 0xBE | 0xBF => {
                    self.accumulate(y(op), self.operand(bus, z(op)));
                },
                0xC6 | 0xCE | 0xD6 | 0xDE | 0xE6 | 0xEE | 0xF6 | 0xFE => {
                    let value = self.next_byte(bus);
                    self.accumulate(y(op), value);
                },
                0x04 | 0x0C | 0x14 | 0x1C | 0x24 | 0x2C | 0x34 | 0x3C => {
                    self.modify_operand(bus, y(op), Self::increment);
                },
                0x05 | 0x0D | 0x15 | 0x1D | 0x25 | 0x2D | 0x35 | 0x3D => {
                    self.modify_operand(bus, y(op), Self::decrement);
                },
                0x07 | 0x0F | 0x17 | 0x1F => self.rotate_accumulator(y(op)),
                0x27 => self.adjust_decimal(),
                0x2F => self.complement(),
                0x37 => self.set_carries(CARRY, last_q),
                0x3F => self.set_carries(if self.carry() == 0 { CARRY } else { HALF_CARRY }, last_q),

                // 16-bit arithmetic
                0x09 | 0x19 | 0x29 | 0x39 => {
                    bus.idle(7);
                    let sum = self.add_words(self.hl(), self.pair(op));
                    self.set_hl(sum);
                },
                0x03 | 0x13 | 0x23 | 0x33 => {
                    bus.idle(2);
                    self.set_pair(op, self.pair(op).wrapping_add(1));
                },
                0x0B | 0x1B | 0x2B | 0x3B => {
                    bus.idle(2);
                    self.set_pair(op, self.pair(op).wrapping_sub(1));
                },

                // Jumps, calls and returns
                0x18 => self.jump_relative_if(bus, true),
                0x20 | 0x28 | 0x30 | 0x38 => self.jump_relative_if(bus, self.holds(y(op) & 3)),
                0x10 => {
                    bus.idle(1);
                    self.b = self.b.wrapping_sub(1);
                    self.jump_relative_if(bus, self.b != 0);
                },
                0xC3 => self.jump_if(bus, true),
                0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => {
                    self.jump_if(bus, self.holds(y(op)));
                },
                0xE9 => self.pc = self.hl(),
                0xCD => self.call_if(bus, true),
                0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => {
                    self.call_if(bus, self.holds(y(op)));
                },
                0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => {
                    self.call(bus, u16::from(y(op)) * 8);
                },
                0xC9 => self.ret(bus),
                0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => {
                    bus.idle(1);
                    if self.holds(y(op)) {
                        self.ret(bus);
                    }
                },

                // Ports and interrupts
                0xDB => {
                    let port = word(self.a, self.next_byte(bus));
                    self.a = bus.input(port);
                    self.memptr = port.wrapping_add(1);
                },
                0xD3 => {
                    let port = word(self.a, self.next_byte(bus));
                    bus.output(port, self.a);
                    self.note_accumulator_stored(port);
                },
                0xF3 => (self.iff1, self.iff2) = (false, false),
                0xFB => {
                    (self.iff1, self.iff2) = (true, true);
                    return self.pause(Aftermath::Ei);
                },
                0x76 => {
                    self.halted = true;
                    return Flow::Pause;
                },

                // Prefixes
                0xCB => self.execute_bits(bus),
                0xED => return self.execute_extended(bus),
                // If it knows the prefix, the compiler reads IX and IY before every instruction.
                0xDD | 0xFD => match self.execute_indexed(bus, black_box(op)) {
                    Break(flow) => return flow,
                    Continue(unaffected) => {
                        (opcode, self.q) = (unaffected, last_q);
                        continue;
                    }
                },
            }
        }
    }

    #[inline(always)]
    fn load_accumulator(&mut self, bus: &mut impl Bus, address: u16) {
        self.a = bus.read(address);
        self.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    fn store_accumulator(&mut self, bus: &mut impl Bus, address: u16) {
        bus.write(address, self.a);
        self.note_accumulator_stored(address);
    }

    #[inline(always)]
    fn note_accumulator_stored(&mut self, address: u16) {
        self.memptr = word(self.a, (address as u8).wrapping_add(1));
    }

    #[inline(always)]
    fn exchange_af(&mut self) {
        let cpu = &mut **self;
        let af = cpu.af();
        cpu.set_af(cpu.af_alt);
        cpu.af_alt = af;
    }

    #[inline(always)]
    fn exchange_pairs(&mut self) {
        let cpu = &mut **self;
        let pairs = (cpu.bc(), cpu.de(), cpu.hl());
        cpu.set_bc(cpu.bc_alt);
        cpu.set_de(cpu.de_alt);
        cpu.set_hl(cpu.hl_alt);
        (cpu.bc_alt, cpu.de_alt, cpu.hl_alt) = pairs;
    }

    #[inline(always)]
    fn jump_relative_if(&mut self, bus: &mut impl Bus, taken: bool) {
        let displacement = self.next_displacement(bus);
        if taken {
            bus.idle(5);
            self.jump(self.pc.wrapping_add_signed(displacement));
        }
    }

    #[inline(always)]
    fn jump_if(&mut self, bus: &mut impl Bus, taken: bool) {
        self.memptr = self.next_word(bus);
        if taken {
            self.pc = self.memptr;
        }
    }

    #[inline(always)]
    fn call_if(&mut self, bus: &mut impl Bus, taken: bool) {
        self.memptr = self.next_word(bus);
        if taken {
            self.call(bus, self.memptr);
        }
    }
}
