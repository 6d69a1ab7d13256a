//! How much memory a program takes, and how much a RAM gives it.

use zeddy_machine::Ram;
use zeddy_tape::Program;

/// The lowest RAMTOP that leaves room for a program and its stack.
pub(crate) fn ramtop_needed_by(program: &Program) -> u32 {
    end_of(program) + zeddy_basic::image::STACK_ROOM as u32
}

pub(crate) fn end_of(program: &Program) -> u32 {
    u32::from(program.address()) + program.image().len() as u32
}

pub(crate) fn kilobytes_for_basic(ram: Ram) -> u32 {
    match ram {
        Ram::K1 => 1,
        Ram::K2 => 2,
        Ram::K16 => 16,
        Ram::K32 => 32,
        _ => 48,
    }
}
