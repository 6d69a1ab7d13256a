//! Whether a program fits a machine, and the RAMTOP that it needs there.

use zeddy_machine::Ram;
use zeddy_tape::{Computer, Program, Tape};

use crate::Firmware;

const RAM_START: u32 = 0x4000;
const KILOBYTE: u32 = 1024;
/// BASIC starts with RAMTOP no higher than this, however much RAM there is.
pub(crate) const USUAL_RAMTOP: u32 = 0x8000;
/// The RAMTOPs that a large program may be given.
pub(super) const HIGHER_RAMTOPS: [u16; 2] = [0xC000, 0xFF00];

/// Why a program cannot be loaded into a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DoesNotFit {
    #[error("the program needs {needed}K of RAM, and the machine has {fitted}K")]
    TooBig { needed: u32, fitted: u32 },
    #[error(
        "RAMTOP cannot be {ramtop}: with this program and RAM it may be from {least} to {most}"
    )]
    BadRamtop { ramtop: u16, least: u32, most: u32 },
    #[error("this is a {0} program, which the firmware that is running cannot load")]
    OtherComputer(Computer),
}

pub(crate) fn check_fit(
    program: &Program,
    firmware: &Firmware,
    ram: Ram,
) -> Result<(), DoesNotFit> {
    if program.memory().basic() != firmware.basic() {
        return Err(DoesNotFit::OtherComputer(program.computer()));
    }
    let needed = (end_of(program) - RAM_START).div_ceil(KILOBYTE);
    let fitted = kilobytes_for_basic(ram);
    if needed > fitted {
        return Err(DoesNotFit::TooBig { needed, fitted });
    }
    Ok(())
}

/// The RAMTOP to set before a tape loads: the wanted one, or else a higher one if BASIC's own will not do.
pub(crate) fn ramtop_to_set(
    tape: &Tape,
    wanted: Option<u16>,
    ram: Ram,
) -> Result<Option<u16>, DoesNotFit> {
    let most = RAM_START + KILOBYTE * kilobytes_for_basic(ram);
    let mut needs = tape.programs().map(ramtop_needed_by);
    if let Some(ramtop) = wanted {
        let least = needs.next().unwrap_or(RAM_START + KILOBYTE);
        if !(least..=most).contains(&ramtop.into()) {
            return Err(DoesNotFit::BadRamtop {
                ramtop,
                least,
                most,
            });
        }
        return Ok(wanted);
    }
    // A small loader may chain a large part, and RAMTOP cannot be raised then.
    let needed = needs.max().unwrap_or(0);
    if needed <= USUAL_RAMTOP {
        return Ok(None);
    }
    let possible = HIGHER_RAMTOPS
        .into_iter()
        .filter(|&it| u32::from(it) <= most);
    let enough = possible.clone().find(|&it| u32::from(it) >= needed);
    Ok(enough.or(possible.max()))
}

/// The lowest RAMTOP that leaves room for a program and its stack.
pub(super) fn ramtop_needed_by(program: &Program) -> u32 {
    end_of(program) + zeddy_basic::image::STACK_ROOM as u32
}

fn end_of(program: &Program) -> u32 {
    u32::from(program.address()) + program.image().len() as u32
}

pub(crate) fn kilobytes_for_basic(ram: Ram) -> u32 {
    match ram {
        Ram::K1 => 1,
        Ram::K2 => 2,
        Ram::K16 => 16,
        Ram::K32 => 32,
        Ram::K48 | Ram::K56 => 48,
    }
}
