//! The characters that the display file puts on the television.
//!
//! The CPU executes each row, so a code that is no character is an instruction. Small programs end
//! their display file early with JP (HL), which goes back to the start of the row.

use std::fmt;

use zeddy_basic::DisplayFile;
use zeddy_basic::charset::{Glyph, NEWLINE};
use zeddy_machine::Machine;

use crate::basic;

const JP_HL: u8 = 0xE9;
const BLANK: Glyph = Glyph {
    character: ' ',
    inverse: false,
};
const INVERSE_SPACE: char = '█';

/// The characters on the television. It prints as 24 lines without trailing spaces. With `{:#}`, an inverse A is `%A`.
pub struct Screen([[Glyph; DisplayFile::COLUMNS]; DisplayFile::ROWS]);

impl Screen {
    pub(crate) fn of(machine: &Machine) -> Self {
        let memory = basic::memory(machine);
        let rows = *memory.display_file().rows();
        let mut address = rows[0].address;
        Self(std::array::from_fn(|number| {
            let (start, mut row) = (address, [BLANK; DisplayFile::COLUMNS]);
            // A ZX80's display file ends where its program has got to, with no NEWLINE.
            if memory.is_zx80() {
                for (cell, &code) in row.iter_mut().zip(rows[number].codes) {
                    *cell = memory.basic().glyph(code).unwrap_or(BLANK);
                }
                return row;
            }
            // The interrupt that ends a row comes one fetch after its last column.
            for column in 0..=DisplayFile::COLUMNS {
                let code = machine.peek(address);
                address = address.wrapping_add(1);
                match (code, row.get_mut(column)) {
                    (NEWLINE, _) => break,
                    (JP_HL, _) => address = start,
                    (_, Some(cell)) => *cell = memory.basic().glyph(code).unwrap_or(BLANK),
                    (_, None) => {}
                }
            }
            row
        }))
    }

    /// Whether some text is there, perhaps over the end of a row. Plain text is found in inverse too.
    pub fn holds(&self, text: &[Glyph]) -> bool {
        let fits = |(found, wanted): (&Glyph, &Glyph)| {
            found.character == wanted.character && (found.inverse || !wanted.inverse)
                || *wanted == BLANK && found.character == INVERSE_SPACE
        };
        let mut places = self.0.as_flattened().windows(text.len().max(1));
        places.any(|place| place.iter().zip(text).all(fits))
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|row| {
            let mut text = String::new();
            for glyph in row {
                text.extend((glyph.inverse && f.alternate()).then_some('%'));
                text.push(glyph.character);
            }
            writeln!(f, "{}", text.trim_end())
        })
    }
}
