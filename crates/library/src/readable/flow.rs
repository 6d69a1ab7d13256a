//! Tells code from data by following every jump and call from where the code is entered.

use std::collections::{BTreeMap, BTreeSet};

use zeddy_basic::Memory;
use zeddy_z80::Instruction;

const RST_REPORT: u8 = 0xCF;
const RST_CALCULATOR: u8 = 0xEF;

/// The instructions that can be reached, by address. None overlaps another, and none goes past the
/// `end_of` the part that it starts in, which is `None` where no code can be.
pub(super) fn follow(
    memory: Memory,
    entries: &BTreeSet<u16>,
    end_of: impl Fn(u16) -> Option<u16>,
) -> BTreeMap<u16, Instruction> {
    let mut found: BTreeMap<u16, Instruction> = BTreeMap::new();
    let mut waiting: Vec<u16> = entries.iter().rev().copied().collect();
    while let Some(mut address) = waiting.pop() {
        let end = end_of(address).unwrap_or(address);
        while address < end {
            let instruction = Instruction::decode(address, |at| memory.byte(at));
            let after = instruction.end();
            let last = found.range(..after).next_back();
            if after > end || after < address || last.is_some_and(|it| it.1.end() > address) {
                break;
            }
            waiting.extend(instruction.target());
            let next = next_after(&instruction, memory, end);
            found.insert(address, instruction);
            address = next.unwrap_or(end);
        }
    }
    found
}

/// Where the CPU may go on, other than at a target.
fn next_after(instruction: &Instruction, memory: Memory, end: u16) -> Option<u16> {
    let after = instruction.end();
    match *instruction.bytes() {
        // JP, JR, RET, RST 0 and JP (HL); then JP (IX), JP (IY), RETN and RETI.
        [0xC3 | 0x18 | 0xC9 | 0xC7 | 0xE9, ..] | [0xDD | 0xFD, 0xE9] => None,
        [0xED, _] if instruction.is_return() => None,
        [RST_REPORT] => None,
        [RST_CALCULATOR] if !memory.is_zx80() => {
            Some(after + calculator_size(memory.between(after, end))? as u16)
        }
        [0xCD, ..] if takes_return_address(memory.byte(instruction.target()?)) => None,
        _ => Some(after),
    }
}

/// A routine that begins with POP or EX (SP),HL reads what follows its CALL as data.
fn takes_return_address(first_byte: u8) -> bool {
    matches!(first_byte, 0xC1 | 0xD1 | 0xE1 | 0xE3)
}

/// The bytes that the ROM's calculator takes for its own orders, unless they never end.
fn calculator_size(orders: &[u8]) -> Option<usize> {
    const JUMPS: [u8; 3] = [0x00, 0x2F, 0x31];
    const NUMBER: u8 = 0x30;
    const END: u8 = 0x34;
    let mut size = 0;
    loop {
        size += match *orders.get(size..)? {
            [END, ..] => return Some(size + 1),
            // Its first byte has the length in two bits, and the exponent unless that follows.
            [NUMBER, first, ..] => 3 + usize::from(first >> 6) + usize::from(first & 0x3F == 0),
            [order, ..] => 1 + usize::from(JUMPS.contains(&order)),
            [] => return None,
        };
    }
}
