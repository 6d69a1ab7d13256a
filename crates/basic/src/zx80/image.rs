//! Makes the memory images that the ZX80's SAVE writes.

use super::sysvar;
use crate::Memory;
use crate::image::END_MARK;

/// No report, the K cursor, and PPC as after a typed command.
const START: [u8; 4] = [0xFF, 0x80, 0xFE, 0xFF];
/// A line of more bytes than this may not fit on the screen once its keywords are spelled out.
const LONGEST_LISTED: usize = 200;
/// The 4K ROM looks for no RAM from here on.
const END_OF_RAM: usize = 0x8000;

/// An image of a program and its variables, or `None` if memory cannot hold it.
pub fn build(program: &[u8], variables: &[u8]) -> Option<Vec<u8>> {
    let vars = usize::from(sysvar::PROGRAM) + program.len();
    let end = Some(vars + variables.len() + 1).filter(|&end| end < END_OF_RAM)? as u16;
    let offset = |address: u16| usize::from(address - sysvar::ERR_NR);
    let mut image = START.to_vec();
    image.resize(offset(sysvar::PROGRAM), 0);
    image[offset(sysvar::DF_SZ)] = 2;
    for (address, word) in [
        (sysvar::VARS, vars as u16),
        (sysvar::E_LINE, end),
        (sysvar::P_PTR, end),
        (sysvar::D_FILE, end),
        (sysvar::DF_EA, end),
        (sysvar::DF_END, end),
        (sysvar::S_POSN, u16::from_le_bytes([33, 23])),
        (sysvar::CH_ADD, u16::MAX),
    ] {
        image[offset(address)..][..2].copy_from_slice(&word.to_le_bytes());
    }
    let mut image = [&image, program, variables, &[END_MARK]].concat();
    // The ROM never finishes listing a REM full of machine code, so its listing starts after those.
    let lines: Vec<_> = Memory::of_zx80_image(&image).lines().collect();
    let last_long = lines
        .iter()
        .rposition(|line| line.body.len() > LONGEST_LISTED);
    if let Some(number) = last_long.and_then(|long| Some(lines.get(long + 1)?.number)) {
        for address in [sysvar::E_PPC, sysvar::S_TOP] {
            image[offset(address)..][..2].copy_from_slice(&number.to_le_bytes());
        }
    }
    Some(image)
}
