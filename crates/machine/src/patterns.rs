//! Turns a row's codes into pixels, eight characters at a time.

use crate::ink::Beam;
use crate::picture::ROW_BYTES;

/// Characters are dealt with this many at a time, as the bytes of a `u64`.
pub(crate) const GROUP: usize = 8;

/// The bytes that fetches read one after another, for longer than any line.
pub(crate) type Codes = [[u8; GROUP]; ROW_BYTES / GROUP];

/// The bytes in a set of 64 characters.
pub(crate) const SET_SIZE: usize = 512;
const LINES: usize = 8;

const INVERSE: u8 = 0x80;
const IS_OPCODE: u8 = 0x40;
const GLYPH: u8 = 0x3F;
/// The address line that tells the two halves of a 128-character set apart.
pub(crate) const A9: u16 = 0x200;

const fn in_each_byte(bits: u8) -> u64 {
    u64::from_le_bytes([bits; GROUP])
}

/// Whether the ULA takes a fetched byte for itself and gives the CPU a NOP.
#[inline(always)]
pub(crate) fn is_character(byte: u8) -> bool {
    byte & IS_OPCODE == 0
}

/// Whether a byte is a space, plain or inverse.
pub(crate) fn is_blank(byte: u8) -> bool {
    byte & !INVERSE == 0
}

/// The offset of a character's pattern in a set of 64.
#[inline(always)]
fn glyph_of_64(code: u8) -> u16 {
    u16::from(code & GLYPH) << 3
}

/// The offset of a character's pattern in a set of 128.
#[inline(always)]
pub(crate) fn glyph_of_128(code: u8) -> u16 {
    glyph_of_64(code) | if code & INVERSE == 0 { 0 } else { A9 }
}

#[inline(always)]
pub(crate) fn codes_of(bytes: &[u8]) -> &Codes {
    let (groups, _) = bytes.as_chunks();
    groups
        .first_chunk()
        .expect("memory has bytes to spare at its end")
}

/// How many characters come before the first opcode.
#[inline(always)]
pub(crate) fn count_characters(codes: &Codes) -> usize {
    let first_opcode = (0..).zip(codes).find_map(|(number, group)| {
        let opcodes = u64::from_le_bytes(*group) & in_each_byte(IS_OPCODE);
        (opcodes != 0).then(|| number * GROUP + opcodes.trailing_zeros() as usize / 8)
    });
    first_opcode.unwrap_or(ROW_BYTES)
}

/// Draws `count` characters from a set, given from the wanted line of its space on.
#[inline(never)]
pub(crate) fn draw_set_of_64(beam: Beam, codes: &Codes, count: usize, set: &[u8]) {
    draw_glyphs(beam, codes, count, &set[..=SET_SIZE - LINES], glyph_of_64);
}

/// The same with bit 7 of each character as one more address line.
#[inline(never)]
pub(crate) fn draw_set_of_128(beam: Beam, codes: &Codes, count: usize, set: &[u8]) {
    draw_glyphs(
        beam,
        codes,
        count,
        &set[..=2 * SET_SIZE - LINES],
        glyph_of_128,
    );
}

/// The same with a pattern for each place in the row.
#[inline(always)]
pub(crate) fn draw_bitmap(beam: Beam, codes: &Codes, count: usize, bitmap: &Codes) {
    draw_groups(beam, codes, count, false, |number| bitmap[number]);
}

#[inline(always)]
fn draw_glyphs(beam: Beam, codes: &Codes, count: usize, set: &[u8], offset: impl Fn(u8) -> u16) {
    draw_groups(beam, codes, count, set[0] == 0, |number| {
        codes[number].map(|code| set[usize::from(offset(code))])
    });
}

#[inline(always)]
fn draw_groups(
    mut beam: Beam,
    codes: &Codes,
    count: usize,
    has_white_space: bool,
    patterns: impl Fn(usize) -> [u8; GROUP],
) {
    let pixels = |number: usize| {
        let inverse = u64::from_le_bytes(codes[number]) & in_each_byte(INVERSE);
        u64::from_le_bytes(patterns(number)) ^ ((inverse >> 7) * 0xFF)
    };
    let (whole, rest) = ((count / GROUP).min(codes.len() - 1), count % GROUP);
    for (number, group) in codes[..whole].iter().enumerate() {
        // Most of most screens is blank.
        if *group != [0; GROUP] || !has_white_space {
            beam.draw(number, pixels(number));
        }
    }
    if rest != 0 {
        beam.draw(whole, pixels(whole) & !(u64::MAX << (8 * rest)));
    }
}
