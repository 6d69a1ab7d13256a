//! A read-only view of a machine's memory, or of a tape image as if it were loaded.

use crate::{DisplayFile, Line, Lines, Report, Variables, sysvar};

/// Bytes at ZX81 addresses. An address outside them reads as zero.
#[derive(Clone, Copy, Debug)]
pub struct Memory<'a> {
    base: u16,
    bytes: &'a [u8],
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
        Self { base, bytes }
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

    /// The bytes between the system variables and the display file.
    pub fn program_area(self) -> &'a [u8] {
        self.between(sysvar::PROGRAM, self.word(sysvar::D_FILE))
    }

    /// The program's lines, in the order in which they are stored.
    pub fn lines(self) -> Lines<'a> {
        self.lines_from(sysvar::PROGRAM)
    }

    /// The lines from the one at an address to the end of the program.
    pub fn lines_from(self, address: u16) -> Lines<'a> {
        Lines::new(address, self.between(address, self.word(sysvar::D_FILE)))
    }

    /// The line whose bytes include an address.
    pub fn line_at(self, address: u16) -> Option<Line<'a>> {
        self.lines()
            .find(|line| (line.address..line.end()).contains(&address))
    }

    /// Whether BASIC goes on running once this image has loaded.
    pub fn starts_itself(self) -> bool {
        let next_line = self.tail(self.word(sysvar::NXTLIN));
        self.word(sysvar::NXTLIN) >= sysvar::VERSN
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
        let start = self.word(sysvar::VARS);
        Variables::new(start, self.between(start, self.word(sysvar::E_LINE)))
    }

    /// The display file as it now stands.
    pub fn display_file(self) -> DisplayFile<'a> {
        DisplayFile::new(self)
    }

    /// The report that ERR_NR and PPC describe. It means something only once BASIC has stopped.
    pub fn report(self) -> Report {
        Report::new(self.byte(sysvar::ERR_NR), self.word(sysvar::PPC))
    }
}
