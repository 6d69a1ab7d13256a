//! Addresses that every pane marks, in whatever form it shows them.

use egui::{Painter, Rect, Stroke, StrokeKind};

use crate::theme;

/// How many ticks a byte stays lit.
const LIT_TICKS: u8 = 60;

/// Each list holds an address and its twins: the bytes that stand for the same thing.
#[derive(Default)]
pub(crate) struct Marks {
    pub(crate) pointed: Vec<u16>,
    lit: Vec<(u16, u8)>,
}

impl Marks {
    /// Whether the pointer is over this byte, or over something that stands for it.
    pub(crate) fn is_pointed(&self, address: u16) -> bool {
        self.pointed.contains(&address)
    }

    /// Whether this byte has just been picked out.
    pub(crate) fn is_lit(&self, address: u16) -> bool {
        self.lit.iter().any(|&(lit, _)| lit == address)
    }

    pub(crate) fn light(&mut self, addresses: Vec<u16>) {
        self.lit.extend(addresses.iter().map(|&it| (it, LIT_TICKS)));
    }

    /// Lets a tick pass. Returns whether a light has gone out.
    pub(crate) fn tick(&mut self) -> bool {
        let count = self.lit.len();
        self.lit.retain_mut(|(_, ticks)| {
            *ticks -= 1;
            *ticks > 0
        });
        self.lit.len() < count
    }
}

/// The ring round something that is pointed at.
pub(crate) fn paint_ring(painter: &Painter, rect: Rect) {
    let ring = Stroke::new(2.0, theme::POINTED);
    painter.rect_stroke(rect, 0.0, ring, StrokeKind::Outside);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_light_goes_out_with_one_repaint() {
        let mut marks = Marks::default();
        marks.light(vec![16578, 18000]);
        assert!(marks.is_lit(16578) && marks.is_lit(18000) && !marks.is_lit(16579));
        assert_eq!((0..200).filter(|_| marks.tick()).count(), 1);
        assert!(!marks.is_lit(16578));
    }
}
