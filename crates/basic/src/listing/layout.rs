//! Chooses the display file that a listing's program gets, since a listing has none of its own.

use crate::charset::{NEWLINE, NUMBER_MARK};
use crate::{DisplayFile, Memory, Number, image, sysvar};

/// A program of more bytes than this is not meant for a 1K or 2K machine.
const SMALL_PROGRAM: usize = 2048;
/// With this much RAM, BASIC keeps every row of the screen at full length.
const ROOM_FOR_A_SCREEN: usize = 3328;
/// The display file is executed with this address bit set, so it must not run across it.
const UPPER_HALF: usize = 0x8000;

/// An image that loads on the smallest machine which could hold the program.
pub(super) fn for_any_ram(
    program: &[u8],
    variables: &[u8],
    starts_itself: bool,
) -> Option<Vec<u8>> {
    // A typed RUN expands the screen if there is room, so only a program that starts itself can miss it.
    let full_screen =
        program.len() > SMALL_PROGRAM || starts_itself && mentions_display_file(program);
    image::build(program, variables, full_screen)
        .or_else(|| image::build(program, variables, false))
}

/// A listing's image again, for a machine with this many bytes of RAM.
///
/// BASIC takes seconds to expand a collapsed screen, so only a machine that needs one gets one.
pub fn fit_to_ram(built: &[u8], ram: usize) -> Option<Vec<u8>> {
    let memory = Memory::of_image(built);
    let (program, variables) = (memory.program_area(), saved_variables(memory));
    let image = if ram >= ROOM_FOR_A_SCREEN {
        let padded = [program, &padding_after(program)].concat();
        image::build(&padded, variables, true)?
    } else {
        for_any_ram(program, variables, memory.starts_itself())?
    };
    match memory.autostart_line() {
        Some(line) => image::starting_at(&image, line),
        None => Some(image),
    }
}

/// The variables area without its end mark.
pub(super) fn saved_variables(memory: Memory<'_>) -> &[u8] {
    let start = memory.word(sysvar::VARS).max(sysvar::PROGRAM);
    let area = memory.between(start, memory.word(sysvar::E_LINE));
    area.strip_suffix(&[image::END_MARK]).unwrap_or_default()
}

/// What to put after the last line, so that the display file lies wholly on one side of 32768.
pub(super) fn padding_after(program: &[u8]) -> Vec<u8> {
    let room = UPPER_HALF.saturating_sub(usize::from(sysvar::PROGRAM) + program.len());
    // No line can begin with NEWLINE, so BASIC takes the first for the end of the program.
    let is_across = room < DisplayFile::FULL_SIZE;
    vec![NEWLINE; if is_across { room } else { 0 }]
}

fn mentions_display_file(program: &[u8]) -> bool {
    let pointers = [sysvar::D_FILE, sysvar::DF_CC].map(f64::from);
    program
        .array_windows()
        .any(|&[mark, number @ ..]: &[u8; 1 + Number::SIZE]| {
            mark == NUMBER_MARK && pointers.contains(&Number(number).to_f64())
        })
}
