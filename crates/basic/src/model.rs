//! The two BASICs, and all that differs in how they lay out memory and spell characters.

use crate::charset::{self, Glyph};
use crate::sysvar::{self, SystemVariable};
use crate::{Line, TextError, keyword, zx80};

/// Which BASIC some memory, a program or a ROM belongs to. A ZX80 with an 8K ROM runs the ZX81's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Basic {
    /// The ZX81's 8K BASIC, which the Timex models have too.
    #[default]
    Zx81,
    /// The ZX80's 4K integer BASIC.
    Zx80,
}

/// Where a BASIC keeps things. The last four are the addresses of system variables.
pub(crate) struct Layout {
    /// The first address that SAVE writes.
    pub(crate) image_start: u16,
    pub(crate) program_start: u16,
    /// The bytes before a line's statement.
    pub(crate) line_header: usize,
    pub(crate) running_line: u16,
    pub(crate) program_end: u16,
    pub(crate) variables_start: u16,
    pub(crate) variables_end: u16,
}

const ZX81: Layout = Layout {
    image_start: sysvar::VERSN,
    program_start: sysvar::PROGRAM,
    line_header: Line::HEADER_SIZE,
    running_line: sysvar::PPC,
    program_end: sysvar::D_FILE,
    variables_start: sysvar::VARS,
    variables_end: sysvar::E_LINE,
};

const ZX80: Layout = Layout {
    image_start: zx80::sysvar::ERR_NR,
    program_start: zx80::sysvar::PROGRAM,
    line_header: 2,
    running_line: zx80::sysvar::PPC,
    program_end: zx80::sysvar::VARS,
    variables_start: zx80::sysvar::VARS,
    variables_end: zx80::sysvar::E_LINE,
};

impl Basic {
    pub(crate) fn layout(self) -> &'static Layout {
        match self {
            Self::Zx81 => &ZX81,
            Self::Zx80 => &ZX80,
        }
    }

    /// The first address that SAVE writes, and so the address of a program's image.
    pub fn image_start(self) -> u16 {
        self.layout().image_start
    }

    /// The address of the first program line.
    pub fn program_start(self) -> u16 {
        self.layout().program_start
    }

    /// Its system variables, in order of address.
    pub fn system_variables(self) -> &'static [SystemVariable] {
        match self {
            Self::Zx81 => sysvar::ALL,
            Self::Zx80 => zx80::sysvar::ALL,
        }
    }

    /// The ZX81's code for the shape that one of its codes has. Any other code is as it is.
    pub fn shape(self, code: u8) -> u8 {
        match self {
            Self::Zx81 => code,
            Self::Zx80 => zx80::charset::to_zx81(code).unwrap_or(code),
        }
    }

    /// The glyph that one of its codes shows as, if it has one.
    pub fn glyph(self, code: u8) -> Option<Glyph> {
        charset::glyph(self.shape(code))
    }

    /// Its codes as PRINT shows them. Inversion is lost.
    pub fn text(self, codes: &[u8]) -> String {
        match self {
            Self::Zx81 => charset::to_text(codes),
            Self::Zx80 => zx80::charset::to_text(codes),
        }
    }

    /// Its codes for text that holds no keywords.
    pub fn typed_text(self, text: &str) -> Result<Vec<u8>, TextError> {
        match self {
            Self::Zx81 => crate::typed_text(text),
            Self::Zx80 => zx80::typed_text(text),
        }
    }

    /// Whether one of its codes is a keyword that can begin a statement.
    pub fn is_statement(self, code: u8) -> bool {
        match self {
            Self::Zx81 => keyword::is_statement(code),
            Self::Zx80 => zx80::keyword::is_statement(code),
        }
    }
}
