//! Decoding and execution, one file for each prefix.
//!
//! An opcode's bits are `xx yyy zzz`: `y` names the target register, operation or condition, `z` the
//! source register, and the top two bits of `y` a register pair.

/// A `match` that gives each listed opcode an arm of its own, in which `$known` is a constant.
/// The fields of the opcode are then decoded when compiling. Each arm may also get a copy of a
/// `first` and a `last` statement.
macro_rules! decode {
    (
        $opcode:expr, $known:ident; first { $first:stmt; } last { $last:stmt; }
        $($($code:literal)|+ => $body:expr,)+
    ) => {
        decode! { $opcode, $known; $($($code)|+ => {
            #[allow(unused_variables, unreachable_code)]
            { $first $body; $last }
        },)+ }
    };
    ($opcode:expr, $known:ident; $($($code:literal)|+ => $body:expr,)+ $(_ => $otherwise:expr,)?) => {
        match $opcode {
            $($($code => {
                #[allow(unused_variables)]
                let $known: u8 = $code;
                $body
            })+)+
            $(_ => $otherwise,)?
        }
    };
}

mod bits;
mod block;
mod extended;
mod indexed;
mod unprefixed;

use crate::alu::{CARRY, PARITY, SIGN, ZERO};
use crate::{Aftermath, Bus, Running};

pub(crate) const PREFIX_IX: u8 = 0xDD;
pub(crate) const PREFIX_IY: u8 = 0xFD;

/// The register numbers that an index prefix changes.
const H: u8 = 4;
const L: u8 = 5;
const AT_HL: u8 = 6;

/// Whether [`Cpu::run`](crate::Cpu::run) may go straight on to the next instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Next,
    Pause,
}

#[inline(always)]
fn y(opcode: u8) -> u8 {
    opcode >> 3 & 7
}

#[inline(always)]
fn z(opcode: u8) -> u8 {
    opcode & 7
}

impl Running<'_> {
    /// B, C, D, E, H, L or A. Number 6 stands for memory, which the caller deals with.
    #[inline(always)]
    fn register(&self, number: u8) -> u8 {
        match number {
            0 => self.b,
            1 => self.c,
            2 => self.d,
            3 => self.e,
            H => self.h,
            L => self.l,
            AT_HL => 0,
            _ => self.a,
        }
    }

    #[inline(always)]
    fn set_register(&mut self, number: u8, value: u8) {
        match number {
            0 => self.b = value,
            1 => self.c = value,
            2 => self.d = value,
            3 => self.e = value,
            H => self.h = value,
            L => self.l = value,
            AT_HL => {}
            _ => self.a = value,
        }
    }

    /// A register, or the byte at HL.
    #[inline(always)]
    fn operand(&self, bus: &mut impl Bus, number: u8) -> u8 {
        match number {
            AT_HL => bus.read(self.hl()),
            _ => self.register(number),
        }
    }

    #[inline(always)]
    fn set_operand(&mut self, bus: &mut impl Bus, number: u8, value: u8) {
        match number {
            AT_HL => bus.write(self.hl(), value),
            _ => self.set_register(number, value),
        }
    }

    #[inline(always)]
    fn modify_operand(
        &mut self,
        bus: &mut impl Bus,
        number: u8,
        change: impl FnOnce(&mut Self, u8) -> u8,
    ) {
        if number == AT_HL {
            self.modify(bus, self.hl(), change);
        } else {
            let value = change(self, self.register(number));
            self.set_register(number, value);
        }
    }

    /// The pair that an opcode names: BC, DE, HL or SP.
    #[inline(always)]
    fn pair(&self, opcode: u8) -> u16 {
        match y(opcode) / 2 {
            0 => self.bc(),
            1 => self.de(),
            2 => self.hl(),
            _ => self.sp,
        }
    }

    #[inline(always)]
    fn set_pair(&mut self, opcode: u8, value: u16) {
        match y(opcode) / 2 {
            0 => self.set_bc(value),
            1 => self.set_de(value),
            2 => self.set_hl(value),
            _ => self.sp = value,
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    fn holds(&self, condition: u8) -> bool {
        let flag = [ZERO, CARRY, PARITY, SIGN][usize::from(condition / 2)];
        (self.f & flag != 0) == (condition & 1 != 0)
    }

    #[inline(always)]
    fn pause(&mut self, aftermath: Aftermath) -> Flow {
        self.aftermath = aftermath;
        Flow::Pause
    }
}
