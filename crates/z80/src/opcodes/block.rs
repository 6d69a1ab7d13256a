//! The block instructions: LDIR, CPIR, INIR, OTIR and their kin.

use super::z;
use crate::alu::{
    CARRY, HALF_CARRY, PARITY, SIGN, SUBTRACT, X, XY, Y, ZERO, flag, logic_flags, value_flags,
};
use crate::{Bus, Running};

const DECREMENTS: u8 = 0x08;
const REPEATS: u8 = 0x10;

/// Block loads and comparisons take X from bit 3, and Y from bit 1, of a value inside the CPU.
#[inline(always)]
fn leaked_flags(value: u8) -> u8 {
    value & X | value << 4 & Y
}

impl Running<'_> {
    #[inline(always)]
    pub(super) fn execute_block(&mut self, bus: &mut impl Bus, opcode: u8) {
        let step = if opcode & DECREMENTS == 0 { 1 } else { -1 };
        let unfinished = match z(opcode) {
            0 => self.block_load(bus, step),
            1 => self.block_compare(bus, step),
            2 => self.block_input(bus, step),
            _ => self.block_output(bus, step),
        };
        let next = self.hl().wrapping_add_signed(step);
        self.set_hl(next);
        if unfinished && opcode & REPEATS != 0 {
            bus.idle(5);
            self.pc = self.pc.wrapping_sub(2);
            self.memptr = self.pc.wrapping_add(1);
            self.set_flags(self.f & !XY | (self.pc >> 8) as u8 & XY);
            if z(opcode) >= 2 {
                self.adjust_repeated_transfer_flags();
            }
        }
    }

    #[inline(always)]
    fn count_down(&mut self) -> bool {
        let left = self.bc().wrapping_sub(1);
        self.set_bc(left);
        left != 0
    }

    #[inline(always)]
    fn block_load(&mut self, bus: &mut impl Bus, step: i16) -> bool {
        let value = bus.read(self.hl());
        bus.write(self.de(), value);
        bus.idle(2);
        let next = self.de().wrapping_add_signed(step);
        self.set_de(next);
        let more = self.count_down();
        let kept = self.f & (SIGN | ZERO | CARRY);
        self.set_flags(kept | leaked_flags(value.wrapping_add(self.a)) | flag(PARITY, more));
        more
    }

    #[inline(always)]
    fn block_compare(&mut self, bus: &mut impl Bus, step: i16) -> bool {
        let value = bus.read(self.hl());
        bus.idle(5);
        self.memptr = self.memptr.wrapping_add_signed(step);
        let more = self.count_down();
        let difference = self.a.wrapping_sub(value);
        let half_carry = (self.a ^ value ^ difference) & HALF_CARRY;
        let leaked = leaked_flags(difference.wrapping_sub(u8::from(half_carry != 0)));
        let compared = value_flags(difference) & !XY | half_carry | SUBTRACT;
        self.set_flags(compared | leaked | flag(PARITY, more) | self.carry());
        more && difference != 0
    }

    #[inline(always)]
    fn block_input(&mut self, bus: &mut impl Bus, step: i16) -> bool {
        bus.idle(1);
        let value = bus.input(self.bc());
        bus.write(self.hl(), value);
        self.memptr = self.bc().wrapping_add_signed(step);
        self.b = self.b.wrapping_sub(1);
        self.finish_transfer(value, self.memptr as u8)
    }

    #[inline(always)]
    fn block_output(&mut self, bus: &mut impl Bus, step: i16) -> bool {
        bus.idle(1);
        let value = bus.read(self.hl());
        self.b = self.b.wrapping_sub(1);
        bus.output(self.bc(), value);
        self.memptr = self.bc().wrapping_add_signed(step);
        self.finish_transfer(value, self.l.wrapping_add(step as u8))
    }

    /// The flags come from adding the byte to the stepped C (input) or L (output).
    #[inline(always)]
    fn finish_transfer(&mut self, value: u8, addend: u8) -> bool {
        let (sum, carried) = value.overflowing_add(addend);
        let parity = logic_flags(sum & 7 ^ self.b) & PARITY;
        let carries = flag(HALF_CARRY | CARRY, carried);
        self.set_flags(value_flags(self.b) | flag(SUBTRACT, value >= 0x80) | carries | parity);
        self.b != 0
    }

    /// While a transfer steps PC back, B passes through the ALU once more and changes H and P/V.
    #[inline(always)]
    fn adjust_repeated_transfer_flags(&mut self) {
        let adjusted = match (self.f & CARRY, self.f & SUBTRACT) {
            (0, _) => self.b,
            (_, 0) => self.b.wrapping_add(1),
            _ => self.b.wrapping_sub(1),
        };
        let odd = !logic_flags(adjusted & 7) & PARITY;
        self.set_flags((self.f ^ odd) & !HALF_CARRY | (self.b ^ adjusted) & HALF_CARRY);
    }
}
