//! What BASIC's memory says about its editor and its stacks, on any firmware.

mod checker;
mod editor;
mod line_store;

use zeddy_basic::charset::{NEWLINE, SPACE};
use zeddy_basic::{Basic, DisplayFile, Line, Memory, Report, charset, sysvar};
use zeddy_machine::{Machine, Rom};

use crate::zx80;
use editor::Editor;
pub(crate) use editor::editor;
pub(crate) use line_store::LineStore;

/// Marks the cursor's place in the edit line.
const CURSOR: u8 = 0x7F;
/// LAST_K with no key down.
pub(crate) const NO_KEY: u16 = 0xFFFF;
/// Set in FLAGX while INPUT waits for its answer.
const INPUT_FLAG: u8 = 1 << 5;
/// The size of an entry of the machine or GOSUB stack.
pub(crate) const STACK_ENTRY: u16 = 2;
/// What ERR_SP points at while a statement runs, on every known ZX81 firmware.
pub(crate) const END_OF_STATEMENT: u16 = 0x0676;
/// The high byte of the entry that lies below the first GOSUB.
const GOSUB_STACK_END: u8 = 0x3E;

/// How the editor takes what is typed next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    /// A letter key gives a statement.
    Statement,
    /// Functions and operators are keywords.
    Expression,
    /// Nothing is a keyword: inside quotes, or after REM.
    Text,
}

/// The BASIC that a ROM has.
pub(crate) fn of_rom(rom: &Rom) -> Basic {
    if rom.is_4k() {
        Basic::Zx80
    } else {
        Basic::Zx81
    }
}

pub(crate) fn of(machine: &Machine) -> Basic {
    of_rom(machine.rom())
}

/// A machine's memory, as the BASIC of its firmware lays it out.
pub fn memory(machine: &Machine) -> Memory<'_> {
    Memory::of_machine(of(machine), machine.memory())
}

pub(crate) fn poke(machine: &mut Machine, address: u16, bytes: &[u8]) {
    for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
        machine.poke(address.wrapping_add(offset), byte);
    }
}

fn poke_word(machine: &mut Machine, address: u16, value: u16) {
    poke(machine, address, &value.to_le_bytes());
}

/// The edit line before and after the cursor, if there is one.
fn around_cursor(machine: &Machine) -> Option<(&[u8], &[u8])> {
    let memory = memory(machine);
    if memory.is_zx80() {
        return zx80::around_cursor(memory);
    }
    let line = memory.between(memory.word(sysvar::E_LINE), memory.word(sysvar::STKBOT));
    let cursor = line.iter().position(|&code| code == CURSOR)?;
    Some((&line[..cursor], &line[cursor + 1..]))
}

pub(crate) fn before_cursor(machine: &Machine) -> Option<&[u8]> {
    Some(around_cursor(machine)?.0)
}

pub(crate) fn has_cursor(machine: &Machine) -> bool {
    around_cursor(machine).is_some()
}

pub(crate) fn is_in_input(machine: &Machine) -> bool {
    has_cursor(machine) && machine.peek(editor(machine).input_flags) & INPUT_FLAG != 0
}

/// The line being edited, without its cursor.
pub(crate) fn typed(machine: &Machine) -> impl Iterator<Item = u8> {
    let (before, after) = around_cursor(machine).unwrap_or_default();
    let codes = before.iter().chain(after).copied();
    codes.filter(|code| !editor(machine).marks.contains(code))
}

/// Whether the command line holds anything, as it does after a line has been refused.
pub(crate) fn has_unfinished_line(machine: &Machine) -> bool {
    !is_in_input(machine) && typed(machine).next().is_some()
}

pub(crate) fn context(machine: &Machine) -> Context {
    let typed = before_cursor(machine).unwrap_or_default();
    context_after(editor(machine), typed, is_in_input(machine))
}

fn context_after(editor: &Editor, typed: &[u8], is_in_input: bool) -> Context {
    let quotes = typed.iter().filter(|&&code| code == editor.quote).count();
    let after_then = typed.iter().rfind(|&&code| code != SPACE) == Some(&editor.then);
    if quotes % 2 == 1 || typed.contains(&editor.rem) {
        Context::Text
    } else if after_then || without_line_number(typed).is_empty() && !is_in_input {
        Context::Statement
    } else {
        Context::Expression
    }
}

pub(crate) fn without_line_number(codes: &[u8]) -> &[u8] {
    let is_number = |&&code: &&u8| code == SPACE || charset::to_char(code).is_ascii_digit();
    &codes[codes.iter().take_while(is_number).count()..]
}

/// Whether memory is laid out as the firmware's BASIC lays it out.
pub(crate) fn is_present(machine: &Machine) -> bool {
    // Both BASICs have D_FILE at one address.
    let display_file = machine.peek_word(sysvar::D_FILE);
    display_file >= of(machine).program_start() && machine.peek(display_file) == NEWLINE
}

/// The number of the line that is running or ran last, unless that was a typed command.
pub(crate) fn current_line(machine: &Machine) -> Option<u16> {
    Some(memory(machine).running_line()).filter(|&number| number <= Line::MAX_NUMBER)
}

/// The report on the bottom row of the screen. The edit line is empty while there is one.
pub(crate) fn shown_report(machine: &Machine) -> Option<Report> {
    let row = memory(machine).display_file().rows()[DisplayFile::ROWS - 1];
    if typed(machine).next().is_some() {
        return None;
    }
    let bottom_row = row.text();
    let (code, line) = bottom_row.split_once('/')?;
    let letter: char = code.parse().ok()?;
    // A ZXpand's reports are inverse, and a ZX80 gives a typed command the number -2.
    let inversion = row.codes.first()? & charset::INVERSE;
    Some(Report {
        code: (charset::from_char(letter)? | inversion).wrapping_sub(charset::from_char('0')?),
        line: line.parse::<i16>().ok()?.try_into().unwrap_or(0),
    })
}

/// The numbers of the lines that have made a GOSUB, innermost first. A typed command counts as 0.
pub(crate) fn gosub_stack(machine: &Machine) -> Vec<u16> {
    if of(machine) == Basic::Zx80 {
        return zx80::gosub_stack(machine);
    }
    let error_sp = machine.peek_word(sysvar::ERR_SP);
    let innermost = error_sp.saturating_add(STACK_ENTRY);
    (innermost..machine.peek_word(sysvar::RAMTOP))
        .step_by(STACK_ENTRY.into())
        .map(|address| machine.peek_word(address))
        .take_while(|entry| entry.to_be_bytes()[0] != GOSUB_STACK_END)
        .map(|next_line| next_line.wrapping_sub(1))
        .map(|line| if line > Line::MAX_NUMBER { 0 } else { line })
        .collect()
}
