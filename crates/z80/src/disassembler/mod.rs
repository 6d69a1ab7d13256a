//! Machine code as Zilog mnemonics.

mod decode;
mod operand;

use std::fmt;

use crate::Cpu;
use operand::Operand;

/// The longest instruction: an ignored index prefix before `LD (nn),BC`.
const MOST_BYTES: usize = 5;
/// How far back [`Instruction::before`] starts to read. A wrong start falls into step well within it.
const RUN_UP: u16 = 24;

/// One decoded instruction. Any bytes decode, to what the CPU would do with them.
///
/// ```
/// use zeddy_z80::Instruction;
///
/// let code = [0x2A, 0x0C, 0x40];
/// let instruction = Instruction::decode(0, |address| code[usize::from(address)]);
/// assert_eq!(instruction.to_string(), "LD HL,($400C)");
/// let name_of = |address| (address == 0x400C).then_some("D_FILE");
/// assert_eq!(instruction.labelled(name_of).to_string(), "LD HL,(D_FILE)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    address: u16,
    bytes: [u8; MOST_BYTES],
    length: u8,
    mnemonic: &'static str,
    operands: [Option<Operand>; 3],
}

impl Instruction {
    /// Decodes the instruction at `address`. Only its own bytes are read, and after an index
    /// prefix that is overruled by another, that other.
    pub fn decode(address: u16, read: impl Fn(u16) -> u8) -> Self {
        decode::instruction(address, &read)
    }

    /// The instructions from `address` on, without end: after FFFF comes 0000.
    pub fn stream(address: u16, read: impl Fn(u16) -> u8) -> impl Iterator<Item = Self> {
        let first = Self::decode(address, &read);
        std::iter::successors(Some(first), move |last| {
            Some(Self::decode(last.end(), &read))
        })
    }

    /// The likeliest address of the instruction that ends just before `address`.
    ///
    /// Code cannot be read backwards for certain, so this takes the longest run of instructions
    /// that arrives there, and failing that the byte before.
    pub fn before(address: u16, read: impl Fn(u16) -> u8) -> u16 {
        let arriving_from = |distance: u16| {
            let start = address.wrapping_sub(distance);
            Self::stream(start, &read)
                .find(|instruction| instruction.end().wrapping_sub(start) >= distance)
                .filter(|last| last.end() == address)
        };
        let last = (1..=RUN_UP).rev().find_map(arriving_from);
        last.map_or(address.wrapping_sub(1), |last| last.address)
    }

    /// Where it starts.
    pub fn address(&self) -> u16 {
        self.address
    }

    /// The address just after it.
    pub fn end(&self) -> u16 {
        self.address.wrapping_add(self.length.into())
    }

    /// Its bytes, prefixes included.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    /// Whether much may happen before the CPU arrives at [`end`](Self::end): a call, a restart,
    /// a repeating block instruction or HALT. A debugger's "step over" runs until it does.
    pub fn can_be_stepped_over(&self) -> bool {
        matches!(self.mnemonic, "CALL" | "RST" | "HALT") || decode::repeats(self.mnemonic)
    }

    /// Whether it is RET, with or without a condition, RETI or RETN.
    pub fn is_return(&self) -> bool {
        matches!(self.mnemonic, "RET" | "RETI" | "RETN")
    }

    /// Where it jumps or calls, if the instruction itself says so.
    pub fn target(&self) -> Option<u16> {
        self.operands().find_map(Operand::target)
    }

    /// The memory address that an operand names, given these registers.
    pub fn memory_operand(&self, cpu: &Cpu) -> Option<u16> {
        self.operands().find_map(|operand| operand.address(cpu))
    }

    /// Prints like the instruction, with each 16-bit value that has a name replaced by it.
    pub fn labelled<'a>(&self, name_of: impl Fn(u16) -> Option<&'a str>) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let mut text = self.mnemonic.to_owned();
            for (place, operand) in self.operands().enumerate() {
                text.push(if place == 0 { ' ' } else { ',' });
                text += &operand.text(&name_of);
            }
            f.pad(&text)
        })
    }

    fn operands(&self) -> impl Iterator<Item = Operand> {
        self.operands.into_iter().flatten()
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.labelled(|_| None).fmt(f)
    }
}
