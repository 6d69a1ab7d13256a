//! Paints bytes by the hundred, as numbers and as characters.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2};

use crate::glyphs::Glyphs;
use crate::radix::Radix;

pub(super) struct Stamps {
    pub(super) glyphs: Glyphs,
    font: FontId,
    radix: Radix,
    /// Each byte's number is laid out only once.
    numbers: [Option<Arc<Galley>>; 256],
}

impl Stamps {
    pub(super) fn new(painter: &Painter, font: FontId, radix: Radix) -> Self {
        Self {
            glyphs: Glyphs::new(painter),
            font,
            radix,
            numbers: [const { None }; 256],
        }
    }

    /// `typed` stands in place of the number.
    pub(super) fn paint_number(
        &mut self,
        painter: &Painter,
        (at, anchor): (Pos2, Align2),
        byte: u8,
        typed: Option<String>,
        ink: Color32,
    ) {
        let lay_out = |text| painter.layout_no_wrap(text, self.font.clone(), Color32::PLACEHOLDER);
        let galley = typed.map(lay_out).unwrap_or_else(|| {
            let known = &mut self.numbers[usize::from(byte)];
            known
                .get_or_insert_with(|| lay_out(self.radix.bare_byte(byte)))
                .clone()
        });
        painter.galley(anchor.anchor_size(at, galley.size()).min, galley, ink);
    }
}
