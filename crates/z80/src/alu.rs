//! Arithmetic and logic, with their flags.

use crate::Running;

pub(crate) const CARRY: u8 = 0x01;
pub(crate) const SUBTRACT: u8 = 0x02;
/// Parity after logic, overflow after arithmetic.
pub(crate) const PARITY: u8 = 0x04;
pub(crate) const X: u8 = 0x08;
pub(crate) const HALF_CARRY: u8 = 0x10;
pub(crate) const Y: u8 = 0x20;
pub(crate) const ZERO: u8 = 0x40;
pub(crate) const SIGN: u8 = 0x80;

/// The undocumented flags, which usually copy bits 3 and 5 of the result.
pub(crate) const XY: u8 = X | Y;
/// The flags that 16-bit ADD and the accumulator's rotations keep.
pub(crate) const SZP: u8 = SIGN | ZERO | PARITY;

/// A table of flags for each `$index` below a size.
macro_rules! table {
    ($size:literal, |$index:ident| $flags:expr) => {{
        let (mut table, mut $index) = ([0; $size], 0);
        while $index < $size {
            table[$index] = $flags;
            $index += 1;
        }
        table
    }};
}

const VALUE_FLAGS: [u8; 256] = table!(256, |value| value as u8 & (SIGN | XY)
    | flag(ZERO, value == 0));
const LOGIC_FLAGS: [u8; 256] = table!(256, |value| {
    VALUE_FLAGS[value] | flag(PARITY, value.count_ones().is_multiple_of(2))
});
/// H, V and C, by the carries into bits 0-8.
const CARRY_FLAGS: [u8; 512] = table!(512, |carries| {
    let overflow = (carries >> 5) ^ (carries >> 6);
    carries as u8 & HALF_CARRY | overflow as u8 & PARITY | (carries >> 8) as u8 & CARRY
});
/// All but C, by the result of INC and of DEC.
const INCREMENT_FLAGS: [u8; 256] = table!(256, |result| {
    VALUE_FLAGS[result] | flag(HALF_CARRY, result % 16 == 0) | flag(PARITY, result == 0x80)
});
const DECREMENT_FLAGS: [u8; 256] = table!(256, |result| {
    let borrows = flag(HALF_CARRY, result % 16 == 15) | flag(PARITY, result == 0x7F);
    VALUE_FLAGS[result] | borrows | SUBTRACT
});

#[inline(always)]
pub(crate) const fn flag(mask: u8, set: bool) -> u8 {
    mask * set as u8
}

/// S, Z, Y, X and parity of a result.
#[inline(always)]
pub(crate) fn logic_flags(value: u8) -> u8 {
    LOGIC_FLAGS[usize::from(value)]
}

/// S, Z, Y and X of a result.
#[inline(always)]
pub(crate) fn value_flags(value: u8) -> u8 {
    VALUE_FLAGS[usize::from(value)]
}

/// H, V and C, from the carries into bits 0-8 of a sum or difference (`a ^ b ^ result`).
#[inline(always)]
fn carry_flags(carries: u32) -> u8 {
    CARRY_FLAGS[carries as usize % CARRY_FLAGS.len()]
}

impl Running<'_> {
    #[inline(always)]
    pub(crate) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.q = flags;
    }

    #[inline(always)]
    pub(crate) fn carry(&self) -> u8 {
        self.f & CARRY
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP, numbered as in the opcode.
    #[inline(always)]
    pub(crate) fn accumulate(&mut self, operation: u8, value: u8) {
        match operation {
            0 => self.a = self.add(value, 0),
            1 => self.a = self.add(value, self.carry()),
            2 => self.a = self.subtract(self.a, value, 0),
            3 => self.a = self.subtract(self.a, value, self.carry()),
            4 => self.set_logic_result(self.a & value, HALF_CARRY),
            5 => self.set_logic_result(self.a ^ value, 0),
            6 => self.set_logic_result(self.a | value, 0),
            _ => {
                self.subtract(self.a, value, 0);
                self.set_flags(self.f & !XY | value & XY);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn set_logic_result(&mut self, result: u8, other_flags: u8) {
        self.a = result;
        self.set_flags(logic_flags(result) | other_flags);
    }

    #[inline(always)]
    fn add(&mut self, value: u8, carry: u8) -> u8 {
        let (left, right) = (u32::from(self.a), u32::from(value));
        let sum = left + right + u32::from(carry);
        self.set_flags(value_flags(sum as u8) | carry_flags(left ^ right ^ sum));
        sum as u8
    }

    #[inline(always)]
    pub(crate) fn subtract(&mut self, from: u8, value: u8, carry: u8) -> u8 {
        let (left, right) = (u32::from(from), u32::from(value));
        let difference = left.wrapping_sub(right + u32::from(carry));
        let carries = carry_flags(left ^ right ^ difference);
        self.set_flags(value_flags(difference as u8) | carries | SUBTRACT);
        difference as u8
    }

    #[inline(always)]
    pub(crate) fn increment(&mut self, value: u8) -> u8 {
        let result = value.wrapping_add(1);
        self.set_flags(INCREMENT_FLAGS[usize::from(result)] | self.carry());
        result
    }

    #[inline(always)]
    pub(crate) fn decrement(&mut self, value: u8) -> u8 {
        let result = value.wrapping_sub(1);
        self.set_flags(DECREMENT_FLAGS[usize::from(result)] | self.carry());
        result
    }

    /// `ADD HL,rr` and its indexed forms.
    #[inline(always)]
    pub(crate) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let kept = self.f & SZP;
        let sum = self.word_result(left, right, u32::from(left) + u32::from(right));
        self.set_flags(self.f & !SZP | kept);
        sum
    }

    /// `ADC HL,rr`.
    #[inline(always)]
    pub(crate) fn add_to_hl_with_carry(&mut self, value: u16) {
        let sum = u32::from(self.hl()) + u32::from(value) + u32::from(self.carry());
        let result = self.word_result(self.hl(), value, sum);
        self.set_hl(result);
    }

    /// `SBC HL,rr`.
    #[inline(always)]
    pub(crate) fn subtract_from_hl_with_carry(&mut self, value: u16) {
        let taken = u32::from(value) + u32::from(self.carry());
        let result = self.word_result(self.hl(), value, u32::from(self.hl()).wrapping_sub(taken));
        self.set_hl(result);
        self.set_flags(self.f | SUBTRACT);
    }

    /// Sets the flags of a 16-bit sum or difference, which but for Z are those of its high byte.
    #[inline(always)]
    fn word_result(&mut self, left: u16, right: u16, wide: u32) -> u16 {
        let result = wide as u16;
        let carries = carry_flags((u32::from(left ^ right) ^ wide) >> 8);
        self.set_flags((result >> 8) as u8 & (SIGN | XY) | flag(ZERO, result == 0) | carries);
        self.memptr = left.wrapping_add(1);
        result
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL, numbered as in the opcode.
    #[inline(always)]
    pub(crate) fn shift(&mut self, operation: u8, value: u8) -> u8 {
        let (result, carry) = self.shifted(operation, value);
        self.set_flags(logic_flags(result) | carry);
        result
    }

    /// RLCA, RRCA, RLA or RRA, numbered as in the opcode.
    #[inline(always)]
    pub(crate) fn rotate_accumulator(&mut self, operation: u8) {
        let (result, carry) = self.shifted(operation, self.a);
        self.a = result;
        self.set_flags(self.f & SZP | result & XY | carry);
    }

    #[inline(always)]
    fn shifted(&self, operation: u8, value: u8) -> (u8, u8) {
        let (top, bottom) = (value >> 7, value & 1);
        match operation {
            0 => (value.rotate_left(1), top),
            1 => (value.rotate_right(1), bottom),
            2 => (value << 1 | self.carry(), top),
            3 => (value >> 1 | self.carry() << 7, bottom),
            4 => (value << 1, top),
            5 => (value >> 1 | value & 0x80, bottom),
            6 => (value << 1 | 1, top),
            _ => (value >> 1, bottom),
        }
    }

    /// BIT. X and Y come from `leak`: the register tested, or for memory the high byte of MEMPTR.
    #[inline(always)]
    pub(crate) fn test_bit(&mut self, bit: u8, value: u8, leak: u8) {
        let tested = logic_flags(value & 1 << bit) & SZP;
        self.set_flags(tested | leak & XY | HALF_CARRY | self.carry());
    }

    /// DAA.
    #[inline(always)]
    pub(crate) fn adjust_decimal(&mut self) {
        let low_carry = self.f & HALF_CARRY != 0 || self.a & 0x0F > 9;
        let high_carry = self.f & CARRY != 0 || self.a > 0x99;
        let correction = flag(0x06, low_carry) | flag(0x60, high_carry);
        let result = match self.f & SUBTRACT {
            0 => self.a.wrapping_add(correction),
            _ => self.a.wrapping_sub(correction),
        };
        let carries = (self.a ^ result) & HALF_CARRY | flag(CARRY, high_carry);
        self.set_logic_result(result, carries | self.f & SUBTRACT);
    }

    /// CPL.
    #[inline(always)]
    pub(crate) fn complement(&mut self) {
        self.a = !self.a;
        self.set_flags(self.f & (SZP | CARRY) | self.a & XY | HALF_CARRY | SUBTRACT);
    }

    /// SCF and CCF, given the new H and C, and Q as the instruction before left it.
    #[inline(always)]
    pub(crate) fn set_carries(&mut self, carries: u8, last_q: u8) {
        self.set_flags(self.f & SZP | ((last_q ^ self.f) | self.a) & XY | carries);
    }
}
