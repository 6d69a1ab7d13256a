//! What a ZX80's memory says about its editor and its stack.

use zeddy_basic::charset::{NEWLINE, SPACE};
use zeddy_basic::zx80::charset::QUOTE;
use zeddy_basic::zx80::{keyword, sysvar};
use zeddy_basic::{Line, Memory};
use zeddy_machine::Machine;

use crate::basic::{self, Context, STACK_ENTRY};

/// Marks the cursor's place in the edit line.
const CURSOR: u8 = 0xB0;
/// Set in FLAGX while INPUT waits for its answer.
const INPUT_FLAG: u8 = 1 << 5;
/// The last word of RAM, or of its mirror, which lies above the first GO SUB.
pub(crate) const STACK_END: u16 = 0x7FFE;

/// The edit line before and after the cursor, if there is one.
fn around_cursor(machine: &Machine) -> Option<(&[u8], &[u8])> {
    let memory = Memory::of_zx80(machine.memory());
    let [start, cursor, end] =
        [sysvar::E_LINE, sysvar::P_PTR, sysvar::D_FILE].map(|pointer| memory.word(pointer));
    ((start..end).contains(&cursor) && memory.byte(cursor) == CURSOR).then(|| {
        (
            memory.between(start, cursor),
            memory.between(cursor + 1, end),
        )
    })
}

pub(crate) fn has_cursor(machine: &Machine) -> bool {
    around_cursor(machine).is_some()
}

pub(crate) fn is_in_input(machine: &Machine) -> bool {
    has_cursor(machine) && machine.peek(sysvar::FLAGX) & INPUT_FLAG != 0
}

/// The line being edited, without its cursor.
pub(crate) fn typed(machine: &Machine) -> Vec<u8> {
    let (before, after) = around_cursor(machine).unwrap_or_default();
    let codes = before.iter().chain(after).copied();
    codes.filter(|&code| code != NEWLINE).collect()
}

pub(crate) fn context(machine: &Machine) -> Context {
    let (typed, _) = around_cursor(machine).unwrap_or_default();
    let quotes = typed.iter().filter(|&&code| code == QUOTE).count();
    let after_then = typed.iter().rfind(|&&code| code != SPACE) == Some(&keyword::THEN);
    if quotes % 2 == 1 || typed.contains(&keyword::REM) {
        Context::Text
    } else if after_then || basic::without_line_number(typed).is_empty() && !is_in_input(machine) {
        Context::Statement
    } else {
        Context::Expression
    }
}

/// Whether the ROM has seen all keys up for long enough. It holds once the keys have been scanned.
pub(crate) fn is_debounced(machine: &Machine) -> bool {
    machine.peek(sysvar::RESULT) == 0
}

/// Whether memory is laid out as the 4K BASIC lays it out.
pub(crate) fn is_present(machine: &Machine) -> bool {
    let display_file = machine.peek_word(sysvar::D_FILE);
    display_file >= sysvar::PROGRAM && machine.peek(display_file) == NEWLINE
}

/// The numbers of the lines that have made a GO SUB, innermost first. They share the machine
/// stack, and nothing marks where they end, so each must be the number of a line that has one.
pub(crate) fn gosub_stack(machine: &Machine) -> Vec<u16> {
    let calls = |line: &Line| line.body.contains(&keyword::GO_SUB);
    let lines = Memory::of_zx80(machine.memory()).lines();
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
