//! What an instruction works on.

use crate::Cpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    /// A register, a condition, or anything else whose spelling is fixed.
    Name(&'static str),
    /// A bit number or an interrupt mode.
    Digit(u8),
    Byte(u8),
    Word(u16),
    Port(u8),
    /// Where a jump or call goes.
    Target(u16),
    Restart(u8),
    /// Memory at a fixed address.
    At(u16),
    /// Memory at the address in a register pair.
    Through(Pointer),
    /// Memory at a distance from IX or IY.
    Indexed(Pointer, i8),
}

/// A register pair that can hold an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pointer {
    Bc,
    De,
    Hl,
    Sp,
    Ix,
    Iy,
}

impl Pointer {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Bc => "BC",
            Self::De => "DE",
            Self::Hl => "HL",
            Self::Sp => "SP",
            Self::Ix => "IX",
            Self::Iy => "IY",
        }
    }

    fn value(self, cpu: &Cpu) -> u16 {
        match self {
            Self::Bc => cpu.bc(),
            Self::De => cpu.de(),
            Self::Hl => cpu.hl(),
            Self::Sp => cpu.sp,
            Self::Ix => cpu.ix,
            Self::Iy => cpu.iy,
        }
    }
}

impl Operand {
    pub(super) fn target(self) -> Option<u16> {
        match self {
            Self::Target(address) => Some(address),
            Self::Restart(address) => Some(address.into()),
            _ => None,
        }
    }

    pub(super) fn address(self, cpu: &Cpu) -> Option<u16> {
        match self {
            Self::At(address) => Some(address),
            Self::Through(pointer) => Some(pointer.value(cpu)),
            Self::Indexed(base, offset) => Some(base.value(cpu).wrapping_add_signed(offset.into())),
            _ => None,
        }
    }

    pub(super) fn text<'a>(self, name_of: impl Fn(u16) -> Option<&'a str>) -> String {
        let word = |value| name_of(value).map_or_else(|| format!("${value:04X}"), str::to_owned);
        match self {
            Self::Name(name) => name.to_owned(),
            Self::Digit(digit) => digit.to_string(),
            Self::Byte(value) | Self::Restart(value) => format!("${value:02X}"),
            Self::Port(port) => format!("(${port:02X})"),
            Self::Word(value) | Self::Target(value) => word(value),
            Self::At(address) => format!("({})", word(address)),
            Self::Through(pointer) => format!("({})", pointer.name()),
            Self::Indexed(base, offset) => {
                let sign = if offset < 0 { '-' } else { '+' };
                format!("({}{sign}${:02X})", base.name(), offset.unsigned_abs())
            }
        }
    }
}
