//! The Chroma 81 colour interface.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use crate::Model;
use crate::memory::{Memory, TOP_RAM};
use crate::patterns::{GROUP, glyph_of_128};
use crate::picture::Cells;

/// The interface decodes all sixteen address lines.
pub(crate) const PORT: u16 = 0x7FEF;

/// What a read gives. To show that there is colour, a Chroma 81 pulls bit 5 low, and a Chroma 80 bit 6.
pub(crate) fn presence(model: Model) -> u8 {
    if model == Model::Zx80 { !0x40 } else { !0x20 }
}

/// An attribute has ink in its low nibble and paper in its high one. This is black on bright white.
pub(crate) const MONOCHROME: u8 = 0xF0;

const ATTRIBUTE_FILE_MODE: u8 = 0x10;
const COLOUR_ON: u8 = 0x20;

/// A colour's bits are blue, red, green and bright, from bit 0 up.
#[rustfmt::skip]
const PALETTE: [u32; 16] = [
    0x000000, 0x0000C8, 0xC80000, 0xC800C8, 0x00C800, 0x00C8C8, 0xC8C800, 0xC8C8C8,
    0x000000, 0x0000FF, 0xFF0000, 0xFF00FF, 0x00FF00, 0x00FFFF, 0xFFFF00, 0xFFFFFF,
];

#[inline(always)]
pub(crate) const fn rgb(attribute: u8, is_ink: bool) -> u32 {
    let colour = if is_ink {
        attribute & 0x0F
    } else {
        attribute >> 4
    };
    PALETTE[colour as usize]
}

/// The last byte written to the port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Chroma(pub(crate) u8);

impl Chroma {
    #[inline(always)]
    pub(crate) fn is_on(self) -> bool {
        self.0 & COLOUR_ON != 0
    }

    /// The border as an attribute whose ink, which shows sync, is black. `None` while colour is off.
    pub(crate) fn border(self) -> Option<u8> {
        self.is_on().then_some(self.0 << 4)
    }

    /// Fills the cells of each character with its attribute. They are fetched from `address` on.
    #[inline(always)]
    pub(crate) fn colour(self, memory: &Memory, address: u16, line: u8, characters: &mut [Cells]) {
        if self.0 & ATTRIBUTE_FILE_MODE == 0 {
            let codes = &memory.bytes()[Memory::opcode_address(address).into()..];
            let table = TOP_RAM.start as u16 | u16::from(line);
            for (cells, &code) in characters.iter_mut().zip(codes) {
                cells.fill(memory.read(table | glyph_of_128(code)));
            }
        } else {
            spread(memory.onwards(address), characters);
        }
    }
}

/// Doubling eight bytes twice takes the host a few instructions, and filling each does not.
#[inline(never)]
fn spread(attributes: &[u8], characters: &mut [Cells]) {
    let (groups, rest) = characters.as_chunks_mut::<GROUP>();
    for (group, attributes) in groups.iter_mut().zip(attributes.as_chunks::<GROUP>().0) {
        let doubled: [u8; 2 * GROUP] = from_fn(|i| attributes[i / 2]);
        let cells: [u8; 4 * GROUP] = from_fn(|i| doubled[i / 4 * 2 + i % 2]);
        group.as_flattened_mut().copy_from_slice(&cells);
    }
    for (cells, &attribute) in rest.iter_mut().zip(&attributes[groups.len() * GROUP..]) {
        cells.fill(attribute);
    }
}
