//! A read-only view of a machine's memory, or of a tape image as if it were loaded.

use crate::charset::{self, Glyph};
use crate::sysvar::{self, SystemVariable};
use crate::{DisplayFile, Line, Lines, Report, Variables, zx80};

/// Bytes at a ZX81's addresses, or a ZX80's. An address outside them reads as zero.
#[derive(Clone, Copy, Debug)]
pub struct Memory<'a> {
    base: u16,
    bytes: &'a [u8],
    is_zx80: bool,
}

impl<'a> Memory<'a> {
    /// A machine's memory, from address 0.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::at(0, bytes)
    }

    /// What SAVE writes and a `.p` file holds: memory from VERSN on.
    pub fn of_image(image: &'a [u8]) -> Self {
        Self::at(sysvar::VERSN, image)
    }

    fn at(base: u16, bytes: &'a [u8]) -> Self {
        let addressable = usize::from(u16::MAX - base) + 1;
        let bytes = &bytes[..bytes.len().min(addressable)];
        Self {
            base,
            bytes,
            is_zx80: false,
        }
    }

    /// The memory of a machine that runs the ZX80's 4K BASIC, from address 0.
    pub fn of_zx80(bytes: &'a [u8]) -> Self {
        Self {
            is_zx80: true,
            ..Self::new(bytes)
        }
    }

    /// What a ZX80's SAVE writes and a `.o` file holds.
    pub fn of_zx80_image(image: &'a [u8]) -> Self {
        Self {
            is_zx80: true,
            ..Self::at(zx80::sysvar::ERR_NR, image)
        }
    }

    /// Whether it is laid out by the ZX80's 4K BASIC, and has its codes.
    pub fn is_zx80(self) -> bool {
        self.is_zx80
    }

    /// The glyph that a code in this memory shows as, if it has one.
    pub fn glyph(self, code: u8) -> Option<Glyph> {
        match self.is_zx80 {
            true => zx80::charset::glyph(code),
            false => charset::glyph(code),
        }
    }

    /// The ZX81's code for the shape that a code in this memory has. Any other code is as it is.
    pub fn shape(self, code: u8) -> u8 {
        zx80::charset::to_zx81(code)
            .filter(|_| self.is_zx80)
            .unwrap_or(code)
    }

    /// Codes from this memory as PRINT shows them. Inversion is lost.
    pub fn text(self, codes: &[u8]) -> String {
        match self.is_zx80 {
            true => zx80::charset::to_text(codes),
            false => charset::to_text(codes),
        }
    }

    /// Its BASIC's system variables, in order of address.
    pub fn system_variables(self) -> &'static [SystemVariable] {
        self.either(sysvar::ALL, zx80::sysvar::ALL)
    }

    /// The address of the first program line.
    pub fn program_start(self) -> u16 {
        self.either(sysvar::PROGRAM, zx80::sysvar::PROGRAM)
    }

    /// The number of the line that is running or ran last. A typed command's is above any line's.
    pub fn running_line(self) -> u16 {
        self.word(self.either(sysvar::PPC, zx80::sysvar::PPC))
    }

    fn program_end(self) -> u16 {
        self.word(self.either(sysvar::D_FILE, zx80::sysvar::VARS))
    }

    fn either<T>(self, on_zx81: T, on_zx80: T) -> T {
        if self.is_zx80 { on_zx80 } else { on_zx81 }
    }

    /// The byte at an address.
    pub fn byte(self, address: u16) -> u8 {
        self.tail(address).first().copied().unwrap_or(0)
    }

    /// The little-endian word at an address.
    pub fn word(self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    /// The bytes from `start` up to `end`, or as many of them as there are.
    pub fn between(self, start: u16, end: u16) -> &'a [u8] {
        let tail = self.tail(start);
        &tail[..tail.len().min(usize::from(end.saturating_sub(start)))]
    }

    /// Everything from an address on.
    pub(crate) fn tail(self, address: u16) -> &'a [u8] {
        address
            .checked_sub(self.base)
            .and_then(|offset| self.bytes.get(usize::from(offset)..))
            .unwrap_or_default()
    }

    /// The bytes between the system variables and the display file, or a ZX80's variables.
    pub fn program_area(self) -> &'a [u8] {
        self.between(self.program_start(), self.program_end())
    }

    /// The program's lines, in the order in which they are stored.
    pub fn lines(self) -> Lines<'a> {
        self.lines_from(self.program_start())
    }

    /// The lines from the one at an address to the end of the program.
    pub fn lines_from(self, address: u16) -> Lines<'a> {
        Lines::new(
            address,
            self.between(address, self.program_end()),
            self.is_zx80,
        )
    }

    /// The line whose bytes include an address.
    pub fn line_at(self, address: u16) -> Option<Line<'a>> {
        self.lines()
            .find(|line| (line.address..line.end()).contains(&address))
    }

    /// Whether BASIC goes on running once this image has loaded.
    pub fn starts_itself(self) -> bool {
        let next_line = self.tail(self.word(sysvar::NXTLIN));
        !self.is_zx80
            && self.word(sysvar::NXTLIN) >= sysvar::VERSN
            && next_line
                .first()
                .is_some_and(|&byte| Line::can_begin_with(byte))
    }

    /// The number of the line at which this image starts itself.
    pub fn autostart_line(self) -> Option<u16> {
        self.starts_itself()
            .then(|| self.word(self.word(sysvar::NXTLIN)).swap_bytes())
    }

    /// The variables, in the order in which they are stored.
    pub fn variables(self) -> Variables<'a> {
        Variables::new(self.variables_start(), self.variable_area()).of_zx80(self.is_zx80)
    }

    /// The bytes of the variables, with their end marker.
    pub fn variable_area(self) -> &'a [u8] {
        let end = self.word(self.either(sysvar::E_LINE, zx80::sysvar::E_LINE));
        self.between(self.variables_start(), end)
    }

    fn variables_start(self) -> u16 {
        self.word(self.either(sysvar::VARS, zx80::sysvar::VARS))
    }

    /// The display file as it now stands.
    pub fn display_file(self) -> DisplayFile<'a> {
        DisplayFile::new(self)
    }

    /// The report that ERR_NR and PPC describe. It means something only once BASIC has stopped.
    pub fn report(self) -> Report {
        Report::new(self.byte(sysvar::ERR_NR), self.running_line())
    }
}
