//! Code that an 8K ROM has no room for.
//!
//! No program executes the font, so the annex lies behind it, and shows only while the CPU is there.
//! What is mapped follows from PC alone, which leaves nothing for a snapshot or a replay to keep.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::board::Board;

/// The addresses that the annex shares with the font.
pub(crate) const ANNEX: Range<u16> = 0x1E00..0x2000;

/// Further entry points for a ROM, and their code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annex {
    /// What the CPU finds from $1E00 while it is running there. Any more than the font is ignored.
    #[serde(with = "serde_bytes")]
    pub code: Vec<u8>,
    /// Each address that code in RAM may jump to or call, in rising order, and where the CPU goes
    /// instead.
    pub entries: Vec<(u16, u16)>,
}

impl Annex {
    /// Where the routine for an address is, if it is one of these entry points.
    pub fn routine_for(&self, address: u16) -> Option<u16> {
        let found = self.entries.binary_search_by_key(&address, |entry| entry.0);
        Some(self.entries[found.ok()?].1)
    }
}

impl Board {
    /// Maps the annex or the font, for the CPU's next instruction.
    #[inline(always)]
    pub(crate) fn follow_pc(&mut self, pc: u16) {
        if ANNEX.contains(&pc) != self.memory.shows_annex {
            self.swap_annex();
        }
    }

    #[cold]
    fn swap_annex(&mut self) {
        self.memory.shows_annex ^= true;
        let font = self.rom.bytes().get(ANNEX.start.into()..ANNEX.end.into());
        if let Some((annex, font)) = self.rom.annex().zip(font) {
            let shown = if self.memory.shows_annex {
                &annex.code[..annex.code.len().min(font.len())]
            } else {
                font
            };
            self.memory.overlay_rom(ANNEX.start, shown);
        }
    }
}
