//! Splits opcodes into their octal digits, along which the instruction set is regular.

use super::operand::Operand::{self, *};
use super::operand::Pointer;
use super::{Instruction, MOST_BYTES};
use crate::opcodes::{PREFIX_IX, PREFIX_IY};

const PREFIX_BITS: u8 = 0xCB;
const PREFIX_EXTENDED: u8 = 0xED;

const A: Operand = Name("A");
const PORT_C: Operand = Name("(C)");
/// The register number that stands for `(HL)`.
const MEMORY: u8 = 6;

const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "H", "L", "F", "A"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const ARITHMETIC: [&str; 8] = ["ADD", "ADC", "SUB", "SBC", "AND", "XOR", "OR", "CP"];
const ON_ACCUMULATOR: [&str; 8] = ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const INTERRUPT_MODES: [u8; 4] = [0, 0, 1, 2];
const SINGLE_BLOCKS: [[&str; 4]; 2] =
    [["LDI", "CPI", "INI", "OUTI"], ["LDD", "CPD", "IND", "OUTD"]];
const REPEATING_BLOCKS: [[&str; 4]; 2] = [
    ["LDIR", "CPIR", "INIR", "OTIR"],
    ["LDDR", "CPDR", "INDR", "OTDR"],
];

/// A mnemonic and its operands.
type Form = (&'static str, [Option<Operand>; 3]);

fn form<const N: usize>(mnemonic: &'static str, operands: [Operand; N]) -> Form {
    let padded = std::array::from_fn(|place| operands.get(place).copied());
    (mnemonic, padded)
}

fn octal_digits(opcode: u8) -> (u8, u8, u8) {
    (opcode >> 6, opcode >> 3 & 7, opcode & 7)
}

fn pick<T: Copy, const N: usize>(table: [T; N], number: u8) -> T {
    table[usize::from(number) % N]
}

fn condition(number: u8) -> Operand {
    Name(pick(CONDITIONS, number))
}

/// A register by its number, whatever the prefix.
fn plain_register(number: u8) -> Operand {
    match number {
        MEMORY => Through(Pointer::Hl),
        _ => Name(pick(REGISTERS, number)),
    }
}

fn arithmetic(number: u8, operand: Operand) -> Form {
    match pick(ARITHMETIC, number) {
        mnemonic @ ("ADD" | "ADC" | "SBC") => form(mnemonic, [A, operand]),
        mnemonic => form(mnemonic, [operand]),
    }
}

/// LD from `register` to `memory` if `number` is even, and the other way if it is odd.
fn store_or_load(number: u8, memory: Operand, register: Operand) -> Form {
    form("LD", pick([[memory, register], [register, memory]], number))
}

pub(super) fn repeats(mnemonic: &str) -> bool {
    REPEATING_BLOCKS.as_flattened().contains(&mnemonic)
}

pub(super) fn instruction(address: u16, read: &dyn Fn(u16) -> u8) -> Instruction {
    let mut decoder = Decoder {
        read,
        address,
        bytes: [0; MOST_BYTES],
        length: 0,
        index: Pointer::Hl,
    };
    let (mnemonic, operands) = decoder.any();
    Instruction {
        address,
        bytes: decoder.bytes,
        length: decoder.length,
        mnemonic,
        operands,
    }
}

struct Decoder<'a> {
    read: &'a dyn Fn(u16) -> u8,
    address: u16,
    bytes: [u8; MOST_BYTES],
    length: u8,
    /// HL, or what a prefix has put in its place.
    index: Pointer,
}

impl Decoder<'_> {
    fn any(&mut self) -> Form {
        let opcode = self.byte();
        match octal_digits(opcode) {
            _ if opcode == PREFIX_IX => self.indexed(PREFIX_IX, Pointer::Ix),
            _ if opcode == PREFIX_IY => self.indexed(PREFIX_IY, Pointer::Iy),
            _ if opcode == PREFIX_BITS => self.bits(),
            _ if opcode == PREFIX_EXTENDED => self.extended(),
            (0, y, z) => self.first_quarter(y, z),
            (1, MEMORY, MEMORY) => form("HALT", []),
            // Beside (IX+d), H and L are themselves.
            (1, MEMORY, z) => form("LD", [self.register(MEMORY), plain_register(z)]),
            (1, y, MEMORY) => form("LD", [plain_register(y), self.register(MEMORY)]),
            (1, y, z) => form("LD", [self.register(y), self.register(z)]),
            (2, y, z) => arithmetic(y, self.register(z)),
            (_, y, z) => self.last_quarter(y, z),
        }
    }

    fn indexed(&mut self, prefix: u8, index: Pointer) -> Form {
        // Only the last of a run of prefixes counts.
        if matches!((self.read)(self.position()), PREFIX_IX | PREFIX_IY) {
            return form("DEFB", [Byte(prefix)]);
        }
        self.index = index;
        self.any()
    }

    fn first_quarter(&mut self, y: u8, z: u8) -> Form {
        let (pair, hl) = (self.pair(y / 2), self.hl());
        match (y, z) {
            (0, 0) => form("NOP", []),
            (1, 0) => form("EX", [Name("AF"), Name("AF'")]),
            (2, 0) => form("DJNZ", [self.relative()]),
            (3, 0) => form("JR", [self.relative()]),
            (_, 0) => form("JR", [condition(y - 4), self.relative()]),
            (0 | 2 | 4 | 6, 1) => form("LD", [pair, Word(self.word())]),
            (_, 1) => form("ADD", [hl, pair]),
            (0 | 1, 2) => store_or_load(y, Through(Pointer::Bc), A),
            (2 | 3, 2) => store_or_load(y, Through(Pointer::De), A),
            (4 | 5, 2) => store_or_load(y, At(self.word()), hl),
            (_, 2) => store_or_load(y, At(self.word()), A),
            (_, 3) => form(pick(["INC", "DEC"], y), [pair]),
            (_, 4) => form("INC", [self.register(y)]),
            (_, 5) => form("DEC", [self.register(y)]),
            (_, 6) => form("LD", [self.register(y), Byte(self.byte())]),
            _ => form(pick(ON_ACCUMULATOR, y), []),
        }
    }

    fn last_quarter(&mut self, y: u8, z: u8) -> Form {
        let hl = self.hl();
        let stacked = pick([Name("BC"), Name("DE"), hl, Name("AF")], y / 2);
        match (y, z) {
            (_, 0) => form("RET", [condition(y)]),
            (1, 1) => form("RET", []),
            (3, 1) => form("EXX", []),
            // Despite the brackets this reads no memory.
            (5, 1) => form("JP", [self.spelled(["(HL)", "(IX)", "(IY)"])]),
            (7, 1) => form("LD", [Name("SP"), hl]),
            (_, 1) => form("POP", [stacked]),
            (_, 2) => form("JP", [condition(y), Target(self.word())]),
            (0, 3) => form("JP", [Target(self.word())]),
            (2, 3) => form("OUT", [Port(self.byte()), A]),
            (3, 3) => form("IN", [A, Port(self.byte())]),
            (4, 3) => form("EX", [Through(Pointer::Sp), hl]),
            (5, 3) => form("EX", [Name("DE"), Name("HL")]),
            (_, 3) => form(pick(["DI", "EI"], y), []),
            (_, 4) => form("CALL", [condition(y), Target(self.word())]),
            (1, 5) => form("CALL", [Target(self.word())]),
            (_, 5) => form("PUSH", [stacked]),
            (_, 6) => arithmetic(y, Byte(self.byte())),
            _ => form("RST", [Restart(y * 8)]),
        }
    }

    fn bits(&mut self) -> Form {
        // After an index prefix the offset comes before the opcode, and memory is always the subject.
        let memory = (self.index != Pointer::Hl).then(|| self.register(MEMORY));
        let (x, y, z) = octal_digits(self.byte());
        let subject = memory.unwrap_or(plain_register(z));
        let copy = (memory.is_some() && z != MEMORY).then(|| plain_register(z));
        match x {
            0 => (pick(SHIFTS, y), [Some(subject), copy, None]),
            1 => form("BIT", [Digit(y), subject]),
            2 => ("RES", [Some(Digit(y)), Some(subject), copy]),
            _ => ("SET", [Some(Digit(y)), Some(subject), copy]),
        }
    }

    fn extended(&mut self) -> Form {
        self.index = Pointer::Hl;
        let (x, y, z) = octal_digits(self.byte());
        let (register, pair) = (Name(pick(REGISTERS, y)), self.pair(y / 2));
        match (x, y, z) {
            (1, _, 0) => form("IN", [register, PORT_C]),
            (1, MEMORY, 1) => form("OUT", [PORT_C, Digit(0)]),
            (1, _, 1) => form("OUT", [PORT_C, register]),
            (1, _, 2) => form(pick(["SBC", "ADC"], y), [self.hl(), pair]),
            (1, _, 3) => store_or_load(y, At(self.word()), pair),
            (1, _, 4) => form("NEG", []),
            (1, 1, 5) => form("RETI", []),
            (1, _, 5) => form("RETN", []),
            (1, _, 6) => form("IM", [Digit(pick(INTERRUPT_MODES, y))]),
            (1, 0..=3, 7) => store_or_load(y / 2, Name(pick(["I", "R"], y)), A),
            (1, 4 | 5, 7) => form(pick(["RRD", "RLD"], y), []),
            (2, 4 | 5, 0..=3) => form(pick(pick(SINGLE_BLOCKS, y), z), []),
            (2, 6 | 7, 0..=3) => form(pick(pick(REPEATING_BLOCKS, y), z), []),
            _ => form("NOP", []),
        }
    }

    fn register(&mut self, number: u8) -> Operand {
        match number {
            4 => self.spelled(["H", "IXH", "IYH"]),
            5 => self.spelled(["L", "IXL", "IYL"]),
            MEMORY if self.index != Pointer::Hl => Indexed(self.index, self.byte() as i8),
            _ => plain_register(number),
        }
    }

    fn pair(&self, number: u8) -> Operand {
        Name(pick([Pointer::Bc, Pointer::De, self.index, Pointer::Sp], number).name())
    }

    fn hl(&self) -> Operand {
        Name(self.index.name())
    }

    /// The spelling that goes with the prefix.
    fn spelled(&self, [plain, with_ix, with_iy]: [&'static str; 3]) -> Operand {
        Name(match self.index {
            Pointer::Ix => with_ix,
            Pointer::Iy => with_iy,
            _ => plain,
        })
    }

    fn relative(&mut self) -> Operand {
        let offset = self.byte() as i8;
        Target(self.position().wrapping_add_signed(offset.into()))
    }

    fn word(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    fn byte(&mut self) -> u8 {
        let byte = (self.read)(self.position());
        self.bytes[usize::from(self.length)] = byte;
        self.length += 1;
        byte
    }

    fn position(&self) -> u16 {
        self.address.wrapping_add(self.length.into())
    }
}
