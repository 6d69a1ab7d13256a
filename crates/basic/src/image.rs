//! Makes and alters the memory images that SAVE writes.

use crate::charset::{NEWLINE, SPACE};
use crate::{DisplayFile, Memory, sysvar};

/// The byte that ends the variables.
pub const END_MARK: u8 = 0x80;

/// What LOAD and the first line need above an image, in bytes.
pub const STACK_ROOM: usize = 64;

const BYTES: [(u16, u8); 5] = [
    (sysvar::DF_SZ, 2),
    // 50 Hz. The next frame corrects it on a 60 Hz machine.
    (sysvar::MARGIN, 55),
    (sysvar::PR_CC, 0xBC),
    // SLOW is wanted.
    (sysvar::CDFLAG, 0x40),
    (sysvar::MEMBOT - 1, NEWLINE),
];

const WORDS: [(u16, u16); 4] = [
    (sysvar::MEM, sysvar::MEMBOT),
    (sysvar::LAST_K, u16::MAX),
    (sysvar::FRAMES, u16::MAX),
    // The top left corner.
    (sysvar::S_POSN, u16::from_le_bytes([33, 24])),
];

/// An image with a blank screen that does not start itself, or `None` if memory cannot hold it.
///
/// The screen is either all there, or collapsed as on a 1K machine.
pub fn build(program: &[u8], variables: &[u8], full_screen: bool) -> Option<Vec<u8>> {
    let mut row = vec![SPACE; if full_screen { DisplayFile::COLUMNS } else { 0 }];
    row.push(NEWLINE);
    let mut image = vec![0; offset(sysvar::PROGRAM)];
    let mut append = |bytes: &[u8]| {
        image.extend(bytes);
        u16::try_from(image.len() + usize::from(sysvar::VERSN)).ok()
    };
    let display_file = append(program)?;
    let vars = append(&[vec![NEWLINE], row.repeat(DisplayFile::ROWS)].concat())?;
    let end = append(&[variables, &[END_MARK]].concat())?;
    let pointers = [
        (sysvar::D_FILE, display_file),
        (sysvar::DF_CC, display_file + 1),
        (sysvar::NXTLIN, display_file),
        (sysvar::VARS, vars),
        (sysvar::CH_ADD, vars),
        (sysvar::E_LINE, end),
        (sysvar::STKBOT, end),
        (sysvar::STKEND, end),
    ];
    for (address, word) in pointers.into_iter().chain(WORDS) {
        set_word(&mut image, address, word);
    }
    for (address, byte) in BYTES {
        image[offset(address)] = byte;
    }
    Some(image)
}

/// The same image, starting itself as `GOTO line` would. `None` if it has no such line or later one.
pub fn starting_at(image: &[u8], line: u16) -> Option<Vec<u8>> {
    let first = Memory::of_image(image)
        .lines()
        .find(|found| found.number >= line)?;
    let mut image = image.to_vec();
    set_word(&mut image, sysvar::NXTLIN, first.address);
    Some(image)
}

fn offset(address: u16) -> usize {
    usize::from(address - sysvar::VERSN)
}

fn set_word(image: &mut [u8], address: u16, word: u16) {
    image[offset(address)..][..2].copy_from_slice(&word.to_le_bytes());
}
