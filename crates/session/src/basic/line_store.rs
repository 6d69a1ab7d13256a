//! Puts numbered lines into a ZX81's program at once, byte for byte as typing them would.
//!
//! It takes a line only where that is certain. Any other is left to be typed.

use zeddy_basic::charset::{self, NEWLINE, SPACE};
use zeddy_basic::{DisplayFile, Line, keyword, sysvar};
use zeddy_machine::Machine;

use super::checker::Checker;
use super::{Context, context_after, editor, memory, poke, poke_word, without_line_number};

const LAST_LINE: u16 = 9999;
/// Below this, the screen takes memory only for what it shows, and so competes with the program.
const FULL_SCREEN_RAMTOP: u16 = 0x4D00;
/// More than the editor needs besides the line: its stack, the display's, and its own margin.
const SPARE_BYTES: u16 = 160;
const LISTING_ROWS: usize = DisplayFile::ROWS - 2;
/// A listed line's number, and the place for the program cursor.
const NUMBER_COLUMNS: usize = 5;
/// A longer line leaves the editor no room to show it in.
const MOST_GLYPHS: usize = (LISTING_ROWS - 2) * DisplayFile::COLUMNS;

/// A copy of the program, to which lines are added before it is written back.
pub(crate) struct LineStore {
    checker: Checker,
    /// Each line's number and body.
    lines: Vec<(u16, Vec<u8>)>,
    /// The bytes that are free.
    room: usize,
    /// E_PPC and S_TOP.
    current: u16,
    top: u16,
}

impl LineStore {
    /// Whether some codes are worth offering to a store.
    pub(crate) fn may_take(machine: &Machine, codes: &[u8]) -> bool {
        room(machine).is_some_and(|room| codes.len() < room / 2) && split(machine, codes).is_some()
    }

    /// `routine` is the firmware's syntax check. `None` unless the editor is at an empty command line.
    pub(crate) fn open(machine: &Machine, routine: u16) -> Option<Self> {
        let (room, memory) = (room(machine)?, memory(machine));
        Some(Self {
            checker: Checker::new(machine.rom(), routine),
            lines: Vec::from_iter(memory.lines().map(|it| (it.number, it.body.to_vec()))),
            room,
            current: memory.word(sysvar::E_PPC),
            top: memory.word(sysvar::S_TOP),
        })
    }

    /// Adds, replaces or deletes a line. `None` if it has to be typed.
    pub(crate) fn enter(&mut self, machine: &Machine, codes: &[u8]) -> Option<()> {
        let (number, statement) = split(machine, codes)?;
        let body = self.checker.stored(statement, self.room)?;
        // The editor has the line twice while it stores it.
        self.room.checked_sub(2 * size(body))?;
        let place = self.lines.iter().take_while(|it| it.0 < number).count();
        if self.lines.get(place).is_some_and(|it| it.0 == number) {
            self.room += size(&self.lines.remove(place).1);
        }
        if !statement.is_empty() {
            self.room -= size(body);
            self.lines.insert(place, (number, body.to_vec()));
        }
        (self.current, self.top) = (number, self.top.min(number));
        Some(())
    }

    /// Writes the program back, and moves all that lies above it. The display must not be drawing.
    pub(crate) fn close(self, machine: &mut Machine) {
        let mut bytes = Vec::new();
        for (number, body) in &self.lines {
            bytes.extend(number.to_be_bytes());
            bytes.extend((body.len() as u16).to_le_bytes());
            bytes.extend(body);
        }
        let old_end = machine.peek_word(sysvar::D_FILE);
        let growth = (sysvar::PROGRAM + bytes.len() as u16).wrapping_sub(old_end);
        bytes.extend(memory(machine).between(old_end, machine.peek_word(sysvar::STKEND)));
        poke(machine, sysvar::PROGRAM, &bytes);
        for pointer in (sysvar::D_FILE..=sysvar::STKEND).step_by(size_of::<u16>()) {
            let address = machine.peek_word(pointer);
            if address >= old_end {
                poke_word(machine, pointer, address.wrapping_add(growth));
            }
        }
        let top = self.top.max(top_to_show(machine, self.current));
        poke_word(machine, sysvar::E_PPC, self.current);
        poke_word(machine, sysvar::S_TOP, top);
    }
}

fn size(body: &[u8]) -> usize {
    Line::HEADER_SIZE + body.len()
}

/// The bytes that lines may take, if the editor is at an empty command line with a whole screen.
fn room(machine: &Machine) -> Option<usize> {
    let (memory, word) = (memory(machine), |address| machine.peek_word(address));
    let mut lines = memory.lines();
    lines.by_ref().for_each(drop);
    let is_plain = !super::is_in_input(machine)
        && super::typed(machine).next().is_none()
        && memory.byte(sysvar::MODE) == 0
        && lines.rest().is_empty()
        && word(sysvar::RAMTOP) >= FULL_SCREEN_RAMTOP
        && memory
            .between(word(sysvar::D_FILE), word(sysvar::VARS))
            .len()
            == DisplayFile::FULL_SIZE;
    let free = word(sysvar::ERR_SP).checked_sub(word(sysvar::STKEND))?;
    is_plain.then_some(free.checked_sub(SPARE_BYTES)?.into())
}

/// A line's number and statement, if its keys would give the editor just these codes.
fn split<'a>(machine: &Machine, codes: &'a [u8]) -> Option<(u16, &'a [u8])> {
    let (editor, statement) = (editor(machine), without_line_number(codes));
    let number = &codes[..codes.len() - statement.len()];
    let digits = number.iter().filter(|&&code| code != SPACE);
    let digits: String = digits.map(|&code| charset::to_char(code)).collect();
    let number = digits
        .parse()
        .ok()
        .filter(|it| (1..=LAST_LINE).contains(it))?;
    // Letter keys give statements at the start and after THEN, even in a string, and nowhere else.
    let is_typed_so = |(place, &code): (usize, &u8)| {
        let before = &statement[..place];
        let is_at_k_cursor = before.last().is_none_or(|&last| last == keyword::THEN);
        code != NEWLINE
            && (editor.has_key)(code)
            && is_at_k_cursor == keyword::is_statement(code)
            && (!is_at_k_cursor || context_after(editor, before, false) == Context::Statement)
    };
    let is_short = charset::to_glyphs(codes).len() <= MOST_GLYPHS;
    (is_short && statement.iter().enumerate().all(is_typed_so)).then_some((number, statement))
}

/// The first line of the longest listing that ends with line `last`, or 0 if all before it fit.
/// Typing scrolls there a line at a time, where the editor would now jump and show only two.
fn top_to_show(machine: &Machine, last: u16) -> u16 {
    let lines = Vec::from_iter(memory(machine).lines().take_while(|it| it.number <= last));
    let (mut rows, mut top) = (0, last);
    for line in lines.iter().rev() {
        rows += (NUMBER_COLUMNS + line.glyphs().len()).div_ceil(DisplayFile::COLUMNS);
        if rows > LISTING_ROWS {
            return top;
        }
        top = line.number;
    }
    0
}
