//! Paints a grid's sheet and its cells.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, Vec2, pos2, vec2};
use zeddy_basic::charset;

use super::sizes::{Face, GLYPH_DOTS, Sizes};
use super::{Cell, Grid};
use crate::debugger::stamps::Stamps;
use crate::pane::State;
use crate::radix::Radix;
use crate::theme;

const PAPER: Color32 = Color32::from_gray(0xF0);
const RULING: Color32 = Color32::from_gray(0xBC);
/// Characters have an ink of their own, or a digit would read as part of its code.
const GLYPH_INK: Color32 = Color32::from_rgb(0x16, 0x4E, 0xB0);
const INVERSE_PAPER: Color32 = Color32::from_gray(0x44);
/// A narrower column has a number over it only every other time.
const NUMBERED_WIDTH: f32 = 16.0;

impl Sizes {
    /// `typed` stands in place of the code.
    pub(super) fn paint_cell(
        &self,
        painter: &Painter,
        stamps: &mut Stamps,
        rect: Rect,
        cell: Cell,
        typed: Option<String>,
        state: State,
    ) {
        let face = self.face;
        let is_dark =
            face == Face::Code && cell.code & charset::INVERSE != 0 && !cell.glow.is_lit();
        let paper = if is_dark {
            INVERSE_PAPER
        } else {
            cell.glow.tint(PAPER)
        };
        painter.rect_filled(rect.with_min_x(rect.left() + 1.0), 0.0, paper);
        // A whole cell may be a rounding error short.
        if (rect.size() - self.cell).min_elem() < -0.01 {
            return;
        }
        let (of_glyph, of_code) = match face {
            Face::Stacked => rect.split_top_bottom_at_y(rect.bottom() - self.type_size - 3.0),
            Face::InLine => rect.split_left_right_at_x(rect.left() + GLYPH_DOTS + 4.0),
            Face::Code | Face::Character => (rect, rect),
        };
        if face != Face::Code && cell.code != charset::SPACE && typed.is_none() {
            let multiple = (of_glyph.size().min_elem() / GLYPH_DOTS).floor();
            let side = multiple.clamp(1.0, 3.0) * GLYPH_DOTS;
            let glyph = Rect::from_center_size(of_glyph.center(), Vec2::splat(side));
            // The ink is tinted too, or an inverse character would cover the lit background.
            let ink = (cell.glow.tint(GLYPH_INK)).lerp_to_gamma(GLYPH_INK, 0.55);
            let shape = state.session.memory().basic().shape(cell.code);
            stamps.glyphs.add(glyph, shape, ink);
        }
        let ink = match cell.code {
            _ if typed.is_some() => theme::ACCENT,
            _ if face == Face::Character => return,
            _ if is_dark => Color32::from_gray(0xE0),
            // Blanks are most of a screen, so they are drawn faint.
            charset::SPACE if !cell.glow.is_lit() => Color32::from_gray(0xB4),
            _ => Color32::BLACK,
        };
        let place = (of_code.center(), Align2::CENTER_CENTER);
        stamps.paint_number(painter, place, cell.code, typed, ink);
    }
}

impl Grid<'_> {
    /// What shows between the cells, from each row's first to its last.
    pub(super) fn paint_backing(&self, painter: &Painter, corner: Vec2, sizes: &Sizes) {
        for row in 0..sizes.rows.len() {
            let mut columns = (0..sizes.columns.len()).filter(|&it| (self.cell)(row, it).is_some());
            if let Some(first) = columns.next() {
                let last = columns.next_back().unwrap_or(first);
                let rect = sizes.rect((row, first)).union(sizes.rect((row, last)));
                painter.rect_filled(rect.translate(corner), 0.0, RULING);
            }
        }
    }

    /// The lines between the rows, each row's address before its first byte, and the columns' numbers.
    pub(super) fn paint_ruling(
        &self,
        painter: &Painter,
        corner: Vec2,
        sizes: &Sizes,
        radix: Radix,
    ) {
        let font = FontId::monospace(sizes.cell.y.min(10.0));
        let label = |at, anchor, text: String| {
            painter.text(at + corner, anchor, text, font.clone(), theme::TEXT_WEAK);
        };
        for (row, span) in sizes
            .rows
            .iter()
            .enumerate()
            .filter(|(_, it)| it.span() >= GLYPH_DOTS)
        {
            let Some((columns, cell)) = (sizes.columns.iter().zip(0..))
                .find_map(|(it, at)| Some((it, (self.cell)(row, at)?)))
            else {
                continue;
            };
            let ends =
                [columns.min, sizes.size().x].map(|x| pos2(x, span.min) + corner + vec2(0.0, 0.5));
            painter.line_segment(ends, Stroke::new(1.0, RULING));
            label(
                pos2(columns.min - 5.0, span.center()),
                Align2::RIGHT_CENTER,
                radix.bare_word(cell.address),
            );
        }
        for (column, span) in sizes.columns.iter().enumerate() {
            if span.span() >= NUMBERED_WIDTH || span.span() >= GLYPH_DOTS && column % 2 == 0 {
                label(
                    pos2(span.center(), -1.0),
                    Align2::CENTER_BOTTOM,
                    (self.first_column + column).to_string(),
                );
            }
        }
    }
}
