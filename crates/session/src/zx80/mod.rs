//! What the session knows of the ZX80's 4K BASIC: its editor, its stack, its keys, and how to start a program.

pub(crate) mod keymap;
mod start;

use zeddy_basic::zx80::{keyword, sysvar};
use zeddy_basic::{Line, Memory};
use zeddy_machine::Machine;

use crate::basic::{self, STACK_ENTRY};
pub(crate) use start::start_command;

/// Marks the cursor's place in the edit line.
const CURSOR: u8 = 0xB0;
/// A ZX80's variables say nothing of its keys until it has scanned them.
const SCAN_FRAMES: u32 = 2;
/// The last word of RAM, or of its mirror, which lies above the first GO SUB.
pub(crate) const STACK_END: u16 = 0x7FFE;

/// The edit line before and after the cursor, if there is one.
pub(crate) fn around_cursor(memory: Memory<'_>) -> Option<(&[u8], &[u8])> {
    let [start, cursor, end] =
        [sysvar::E_LINE, sysvar::P_PTR, sysvar::D_FILE].map(|pointer| memory.word(pointer));
    let has_cursor = (start..end).contains(&cursor) && memory.byte(cursor) == CURSOR;
    let before = has_cursor.then(|| memory.between(start, cursor))?;
    Some((before, memory.between(cursor + 1, end)))
}

/// Whether the ROM has seen all keys up for long enough. It holds once the keys have been scanned.
pub(crate) fn is_debounced(machine: &Machine, frames: u32) -> bool {
    frames >= SCAN_FRAMES && machine.peek(sysvar::RESULT) == 0
}

/// The numbers of the lines that have made a GO SUB, innermost first. They share the machine
/// stack, and nothing marks where they end, so each must be the number of a line that has one.
pub(crate) fn gosub_stack(machine: &Machine) -> Vec<u16> {
    let calls = |line: &Line| line.body.contains(&keyword::GO_SUB);
    let lines = basic::memory(machine).lines();
    let callers: Vec<u16> = lines.filter(calls).map(|line| line.number).collect();
    let addresses = (machine.cpu().sp..machine.cell(STACK_END)).rev();
    let mut stack: Vec<u16> = addresses
        .skip(1)
        .step_by(STACK_ENTRY.into())
        .map(|address| machine.peek_word(address).wrapping_sub(1))
        .take_while(|line| callers.contains(line))
        .collect();
    stack.reverse();
    stack
}
