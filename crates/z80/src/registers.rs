//! The CPU's state.

use serde::{Deserialize, Serialize};

/// The whole state of a Z80.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
// The halves of a pair lie apart, or the compiler reads them as one word just after writing one
// byte, which stalls the host. It also widens a read of a high half at a multiple of four.
#[repr(C)]
pub struct Cpu {
    /// The flags: S Z Y H X P/V N C, from bit 7 down.
    pub f: u8,
    /// The high half of BC.
    pub b: u8,
    /// The high half of DE.
    pub d: u8,
    /// The high half of HL.
    pub h: u8,
    /// The low half of BC.
    pub c: u8,
    /// The accumulator.
    pub a: u8,
    /// The low half of DE.
    pub e: u8,
    /// The low half of HL.
    pub l: u8,
    /// The program counter. While halted, it is the address after the HALT.
    pub pc: u16,
    /// The stack pointer.
    pub sp: u16,
    /// Index register IX.
    pub ix: u16,
    /// Index register IY.
    pub iy: u16,
    /// AF'.
    pub af_alt: u16,
    /// BC'.
    pub bc_alt: u16,
    /// DE'.
    pub de_alt: u16,
    /// HL'.
    pub hl_alt: u16,
    /// The hidden address latch, also called WZ. It shows in the flags of `BIT n,(HL)`.
    pub memptr: u16,
    /// The interrupt vector, which is also the high byte of the refresh address.
    pub i: u8,
    /// The flags if the last instruction computed them, else 0. It shows in the flags of SCF and CCF.
    pub q: u8,
    /// The interrupt mode: 0, 1 or 2.
    pub im: u8,
    /// Whether INT is accepted.
    pub iff1: bool,
    /// The copy of `iff1` that an NMI leaves alone.
    pub iff2: bool,
    /// Whether the CPU is waiting for an interrupt.
    pub halted: bool,
    /// How the last instruction affects an interrupt that comes now.
    pub aftermath: Aftermath,
    /// Bits 0-6 of R. Bit 7 is junk, which saves masking at each count.
    #[serde(rename = "r_low")]
    pub(crate) refresh_count: RefreshCount,
    /// Bit 7 of R, which only `LD R,A` changes.
    pub(crate) r_high: u8,
}

/// How an instruction affects an interrupt that comes straight after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aftermath {
    /// Not at all.
    None,
    /// It was EI, so INT waits for one more instruction.
    Ei,
    /// It was a RETN or RETI that set `iff1`, which happens too late for INT.
    Retn,
    /// It was `LD A,I` or `LD A,R`, whose P/V flag an INT clears.
    ReadIff2,
    /// A run of prefixes was cut after a DD, and nothing may interrupt it.
    PrefixIx,
    /// The same after an FD.
    PrefixIy,
}

#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct RefreshCount(pub(crate) u8);

impl RefreshCount {
    #[inline(always)]
    pub(crate) fn bits(self) -> u8 {
        self.0 & 0x7F
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, count: u8) {
        self.0 = self.0.wrapping_add(count);
    }
}

impl PartialEq for RefreshCount {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

/// Unlike `u16::from_be_bytes`, this compiles to no byte swap.
#[inline(always)]
pub(crate) fn word(high: u8, low: u8) -> u16 {
    u16::from_le_bytes([low, high])
}

macro_rules! register_pair {
    ($name:literal, $get:ident, $set:ident, $high:ident, $low:ident) => {
        #[doc = concat!("The pair ", $name, ".")]
        #[inline(always)]
        pub fn $get(&self) -> u16 {
            word(self.$high, self.$low)
        }

        #[doc = concat!("Sets the pair ", $name, ".")]
        #[inline(always)]
        pub fn $set(&mut self, value: u16) {
            [self.$low, self.$high] = value.to_le_bytes();
        }
    };
}

impl Cpu {
    /// A CPU just after power-on.
    pub fn new() -> Self {
        Self {
            a: 0xFF,
            f: 0xFF,
            b: 0,
            c: 0,
            d: 0,
            e: 0,
            h: 0,
            l: 0,
            pc: 0,
            sp: 0xFFFF,
            ix: 0,
            iy: 0,
            af_alt: 0,
            bc_alt: 0,
            de_alt: 0,
            hl_alt: 0,
            memptr: 0,
            i: 0,
            q: 0,
            im: 0,
            iff1: false,
            iff2: false,
            halted: false,
            aftermath: Aftermath::None,
            refresh_count: RefreshCount(0),
            r_high: 0,
        }
    }

    register_pair!("AF", af, set_af, a, f);
    register_pair!("BC", bc, set_bc, b, c);
    register_pair!("DE", de, set_de, d, e);
    register_pair!("HL", hl, set_hl, h, l);

    /// The refresh register, as the next M1 cycle will show it.
    #[inline(always)]
    pub fn r(&self) -> u8 {
        self.r_high | self.refresh_count.bits()
    }

    /// Sets the refresh register.
    #[inline(always)]
    pub fn set_r(&mut self, value: u8) {
        self.refresh_count = RefreshCount(value);
        self.r_high = value & 0x80;
    }

    /// The address that the next M1 cycle will refresh: I, then R.
    #[inline(always)]
    pub fn refresh_address(&self) -> u16 {
        word(self.i, self.r())
    }
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}
