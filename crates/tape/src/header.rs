//! Judges whether bytes are a program. An image has no magic number and no checksum, only its shape.

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::image::END_MARK;
use zeddy_basic::{Memory, sysvar};

use crate::Program;

/// The bytes that [`is_usual`] looks at.
pub(crate) const JUDGED_SIZE: usize = (sysvar::MEM + 2 - sysvar::VERSN) as usize;

/// Whether the system variables are as SAVE leaves them. Chance bytes almost never are.
pub(crate) fn is_usual(image: &[u8]) -> bool {
    let memory = Memory::of_image(image);
    let is_calculator_at_rest = memory.word(sysvar::STKBOT) == memory.word(sysvar::STKEND)
        && memory.word(sysvar::STKBOT) >= memory.word(sysvar::E_LINE);
    // A header read one bit late has all its pointers doubled, which keeps them in order.
    let is_in_first_16k = memory.word(sysvar::D_FILE) < 2 * sysvar::ERR_NR;
    let is_tidy = memory.byte(sysvar::VERSN) == 0 && is_calculator_at_rest && is_in_first_16k;
    is_in_order(memory) && (memory.word(sysvar::MEM) == sysvar::MEMBOT || is_tidy)
}

/// Whether they could be a program's, allowing for tools that fill them in carelessly.
pub(crate) fn is_possible(image: &[u8]) -> bool {
    let memory = Memory::of_image(image);
    memory.word(sysvar::E_LINE) >= sysvar::PROGRAM
        && (memory.byte(sysvar::VERSN) == 0 || is_in_order(memory))
}

fn is_in_order(memory: Memory) -> bool {
    let [screen, variables, end] =
        [sysvar::D_FILE, sysvar::VARS, sysvar::E_LINE].map(|pointer| memory.word(pointer));
    sysvar::PROGRAM <= screen && screen < variables && variables <= end
}

/// The first way in which a whole image differs from what SAVE writes. Protected programs do.
pub(crate) fn flaw(program: &Program) -> Option<&'static str> {
    let memory = program.memory();
    let mut lines = memory.lines();
    if !is_in_order(memory) {
        Some("its pointers are out of order")
    } else if !lines.all(|line| line.body.ends_with(&[NEWLINE])) || !lines.rest().is_empty() {
        Some("its lines do not join up")
    } else if memory.byte(memory.word(sysvar::D_FILE)) != NEWLINE {
        Some("its screen does not begin with NEWLINE")
    } else if program.image().last() != Some(&END_MARK) {
        Some("it lacks the end marker")
    } else {
        None
    }
}

/// Whether bytes are a ZX80's program: memory from 4000 up to the address in its own E_LINE.
pub(crate) fn is_zx80(bytes: &[u8]) -> bool {
    const BASE: usize = 0x4000;
    const PROGRAM: usize = 0x4028;
    const POINTERS: usize = 8;
    const MOST_PADDING: usize = 256;
    let Some(pointers) = bytes
        .get(POINTERS..)
        .and_then(|rest| rest.first_chunk::<6>())
    else {
        return false;
    };
    let [variables, end, screen] =
        [0, 2, 4].map(|at| usize::from(u16::from_le_bytes([pointers[at], pointers[at + 1]])));
    let is_in_order = PROGRAM <= variables && variables < end && end <= screen;
    is_in_order
        && bytes.get(end - BASE - 1) == Some(&END_MARK)
        && bytes.len() <= end - BASE + MOST_PADDING
}

/// The bytes between the start of an image and an address in it.
pub(crate) fn offset(address: u16) -> usize {
    usize::from(address.saturating_sub(Program::ADDRESS))
}
