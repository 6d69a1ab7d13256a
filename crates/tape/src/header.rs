//! Judges whether bytes are a program. An image has no magic number and no checksum, only its shape.

use zeddy_basic::Basic;
use zeddy_basic::charset::{INVERSE, NEWLINE};
use zeddy_basic::image::END_MARK;
use zeddy_basic::{DisplayFile, Memory, sysvar, zx80};

use crate::Error;

/// The longest name that SAVE writes.
pub(crate) const MAX_NAME: usize = 127;
/// LOAD cannot know where to stop until it has read this much: up to and including E_LINE.
pub(crate) const HEADER_SIZE: usize = (sysvar::E_LINE + 2 - sysvar::VERSN) as usize;
/// The system variables that every image begins with.
pub(crate) const SYSTEM_SIZE: usize = (sysvar::PROGRAM - sysvar::VERSN) as usize;
/// The bytes that [`is_usual`] looks at.
pub(crate) const JUDGED_SIZE: usize = (sysvar::MEM + 2 - sysvar::VERSN) as usize;

/// What a ZX80's first byte, ERR_NR, holds when it saves.
pub(crate) const ZX80_FIRST_BYTE: u8 = 0xFF;
/// A Lambda's BASIC begins here, after a screen that never moves.
const LAMBDA_PROGRAM: u16 = 0x4396;
pub(crate) const LAMBDA_VERSN: u8 = 0xFF;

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

/// The same, for bytes found at any bit of a signal, where a run of NEWLINEs can pass for tidy pointers.
pub(crate) fn is_unmistakable(image: &[u8]) -> bool {
    let memory = Memory::of_image(image);
    let [screen, variables, end] = pointers(memory);
    let last_pointers = memory.between(sysvar::E_LINE, sysvar::STKEND + 2);
    let is_one_run = last_pointers.windows(2).all(|pair| pair[0] == pair[1]);
    let has_real_sizes =
        || usize::from(variables - screen) > DisplayFile::ROWS && variables < end && !is_one_run;
    is_usual(image) && (memory.word(sysvar::MEM) == sysvar::MEMBOT || has_real_sizes())
}

/// Whether an image ends inside the system variables, as the smallest loaders do.
pub(crate) fn is_tiny(image: &[u8]) -> bool {
    image_size(image).is_ok_and(|size| (HEADER_SIZE..SYSTEM_SIZE).contains(&size))
}

/// Whether they could be a program's, allowing for tools that fill them in carelessly.
pub(crate) fn is_possible(image: &[u8]) -> bool {
    let memory = Memory::of_image(image);
    let is_plausible = memory.byte(sysvar::VERSN) == 0 || is_in_order(memory) || is_tiny(image);
    image_size(image).is_ok() && is_plausible
}

fn pointers(memory: Memory) -> [u16; 3] {
    [sysvar::D_FILE, sysvar::VARS, sysvar::E_LINE].map(|pointer| memory.word(pointer))
}

pub(crate) fn is_in_order(memory: Memory) -> bool {
    let [screen, variables, end] = pointers(memory);
    sysvar::PROGRAM <= screen && screen < variables && variables <= end
}

/// Whether an image is a Lambda 8300's: a full screen comes first, and its BASIC after that.
pub(crate) fn is_lambda(image: &[u8]) -> bool {
    let memory = Memory::of_image(image);
    let mut row_ends = (sysvar::PROGRAM..LAMBDA_PROGRAM).step_by(DisplayFile::COLUMNS + 1);
    // What is D_FILE on a ZX81 points to its BASIC.
    let is_marked =
        memory.byte(sysvar::VERSN) == LAMBDA_VERSN || memory.word(sysvar::D_FILE) == LAMBDA_PROGRAM;
    is_marked && row_ends.all(|address| memory.byte(address) == NEWLINE)
}

/// The length that a ZX80's image announces for itself, if its pointers are in order.
pub(crate) fn zx80_size(image: &[u8]) -> Option<usize> {
    const POINTERS: usize = 8;
    let words = image.get(POINTERS..)?.as_chunks().0.first_chunk()?;
    let [variables, end, screen] = words.map(u16::from_le_bytes);
    let is_in_order = zx80::sysvar::PROGRAM <= variables && variables < end && end <= screen;
    is_in_order.then(|| usize::from(end - Basic::Zx80.image_start()))
}

/// Whether bytes are a whole ZX80 program. Its pointers alone also fit some ZX81 programs.
pub(crate) fn is_zx80(bytes: &[u8]) -> bool {
    const MOST_PADDING: usize = 1024;
    zx80_size(bytes).is_some_and(|size| {
        (size..size + MOST_PADDING).contains(&bytes.len())
            && (bytes[0] == ZX80_FIRST_BYTE || bytes[size - 1] == END_MARK)
    })
}

/// Whether the first [`JUDGED_SIZE`] bytes are as a ZX80's SAVE leaves them.
pub(crate) fn is_usual_zx80(image: &[u8]) -> bool {
    const DF_SZ: usize = 0x12;
    const LARGEST: usize = 16 * 1024;
    image.first() == Some(&ZX80_FIRST_BYTE)
        && image.get(DF_SZ) == Some(&2)
        && zx80_size(image).is_some_and(|size| size <= LARGEST)
}

/// The bytes of system variables that an image begins with.
pub(crate) fn system_size(basic: Basic) -> usize {
    (basic.program_start() - basic.image_start()).into()
}

/// The bytes between the start of an image and an address in it.
pub(crate) fn offset(address: u16) -> usize {
    usize::from(address.saturating_sub(sysvar::VERSN))
}

/// The length of the name that some bytes from a tape begin with.
pub(crate) fn name_size(bytes: &[u8]) -> Option<usize> {
    let last = bytes
        .iter()
        .take(MAX_NAME)
        .position(|code| code & INVERSE != 0)?;
    Some(last + 1)
}

/// The length that an image announces for itself.
pub(crate) fn image_size(memory: &[u8]) -> Result<usize, Error> {
    let (found, needed) = (memory.len(), SYSTEM_SIZE);
    match found {
        0 => return Err(Error::Empty),
        1..HEADER_SIZE => return Err(Error::Truncated { found, needed }),
        _ => {}
    }
    let end = Memory::of_image(memory).word(sysvar::E_LINE);
    if offset(end) < HEADER_SIZE {
        return Err(Error::Invalid(format!(
            "not a ZX81 program: its end address (E_LINE) is {end}, which LOAD has passed before it reads it"
        )));
    }
    Ok(usize::from(end - sysvar::VERSN))
}
