//! A read-only view of a machine's memory, or of a tape image as if it were loaded.

use crate::{Basic, DisplayFile, Line, Lines, Report, Variables, sysvar};

/// Bytes at a ZX81's addresses, or a ZX80's. An address outside them reads as zero.
#[derive(Clone, Copy, Debug)]
pub struct Memory<'a> {
    base: u16,
    bytes: &'a [u8],
    basic: Basic,
}

impl<'a> Memory<'a> {
    /// A ZX81's memory, from address 0.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::of_machine(Basic::Zx81, bytes)
    }

    /// The memory of a machine that runs some BASIC, from address 0.
    pub fn of_machine(basic: Basic, bytes: &'a [u8]) -> Self {
        Self::at(basic, 0, bytes)
    }

    /// What SAVE writes and a `.p` file holds: memory from VERSN on.
    pub fn of_image(image: &'a [u8]) -> Self {
        Self::of_saved(Basic::Zx81, image)
    }

    /// What a ZX80's SAVE writes and a `.o` file holds.
    pub fn of_zx80_image(image: &'a [u8]) -> Self {
        Self::of_saved(Basic::Zx80, image)
    }

    /// What the SAVE of some BASIC writes.
    pub fn of_saved(basic: Basic, image: &'a [u8]) -> Self {
        Self::at(basic, basic.image_start(), image)
    }

    fn at(basic: Basic, base: u16, bytes: &'a [u8]) -> Self {
        let addressable = usize::from(u16::MAX - base) + 1;
        let bytes = &bytes[..bytes.len().min(addressable)];
        Self { base, bytes, basic }
    }

    /// The BASIC that has laid it out, and whose codes it has.
    pub fn basic(self) -> Basic {
        self.basic
    }

    /// Whether that is the ZX80's.
    pub fn is_zx80(self) -> bool {
        self.basic == Basic::Zx80
    }

    /// The address of the first program line.
    pub fn program_start(self) -> u16 {
        self.basic.program_start()
    }

    /// The number of the line that is running or ran last. A typed command's is above any line's.
    pub fn running_line(self) -> u16 {
        self.word(self.basic.layout().running_line)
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
        let end = self.word(self.basic.layout().program_end);
        self.between(self.program_start(), end)
    }

    /// The program's lines, in the order in which they are stored.
    pub fn lines(self) -> Lines<'a> {
        Lines {
            address: self.program_start(),
            rest: self.program_area(),
            basic: self.basic,
        }
    }

    /// The line whose bytes include an address.
    pub fn line_at(self, address: u16) -> Option<Line<'a>> {
        self.lines()
            .find(|line| (line.address..line.end()).contains(&address))
    }

    /// Whether BASIC goes on running once this image has loaded.
    pub fn starts_itself(self) -> bool {
        let next_line = self.word(sysvar::NXTLIN);
        let is_line = matches!(self.tail(next_line), [first, ..] if Line::can_begin_with(*first));
        !self.is_zx80() && next_line >= sysvar::VERSN && is_line
    }

    /// The number of the line at which this image starts itself.
    pub fn autostart_line(self) -> Option<u16> {
        self.starts_itself()
            .then(|| self.word(self.word(sysvar::NXTLIN)).swap_bytes())
    }

    /// The variables, in the order in which they are stored.
    pub fn variables(self) -> Variables<'a> {
        Variables {
            address: self.variables_start(),
            rest: self.variable_area(),
            basic: self.basic,
        }
    }

    /// The bytes of the variables, with their end marker.
    pub fn variable_area(self) -> &'a [u8] {
        let end = self.word(self.basic.layout().variables_end);
        self.between(self.variables_start(), end)
    }

    /// The address of the first variable.
    pub fn variables_start(self) -> u16 {
        self.word(self.basic.layout().variables_start)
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
