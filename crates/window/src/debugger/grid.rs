//! Bytes laid out in rows and columns, each as its character over its code.

use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::changes::Glow;
use super::text;
use crate::{glyphs, theme};

/// Room for the row and column numbers.
const GUTTER: Vec2 = vec2(18.0, 14.0);
const NARROWEST: f32 = 13.0;
const WIDEST: f32 = 44.0;
/// Cells at least this wide have room for decimal codes.
const ROOMY: f32 = 26.0;
/// A glyph is crisp at multiples of this size.
const GLYPH_DOTS: f32 = 8.0;
const PAPER: Color32 = Color32::from_gray(0xF0);

/// One byte of a grid.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) address: u16,
    pub(crate) code: u8,
    pub(crate) glow: Glow,
}

/// A grid as wide as the pane, with its rows and columns numbered.
pub(crate) struct Grid<'a> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// The number over the first column. Rows are numbered from 0.
    pub(crate) first_column: usize,
    /// The byte at a row and column, both counted from 0, if there is one.
    pub(crate) cell: &'a dyn Fn(usize, usize) -> Option<Cell>,
    /// What the tooltip calls that place.
    pub(crate) place: &'a dyn Fn(usize, usize) -> String,
}

/// Sizes that follow from the width of a cell.
struct Layout {
    cell: Vec2,
    glyph: f32,
    is_roomy: bool,
    font: FontId,
}

impl Layout {
    fn new(width: f32) -> Self {
        let is_roomy = width >= ROOMY;
        let glyph = (width * 0.6 / GLYPH_DOTS).floor().max(1.0) * GLYPH_DOTS;
        let (text, padding) = if is_roomy { (12.0, 8.0) } else { (9.0, 3.0) };
        Self {
            cell: vec2(width, glyph + text + padding),
            glyph,
            is_roomy,
            font: FontId::monospace(text),
        }
    }

    fn paint(&self, painter: &Painter, rect: Rect, cell: Cell) {
        let face = Rect::from_min_size(rect.min, rect.size() - Vec2::splat(1.0));
        let (upper, lower) = face.split_top_bottom_at_y(face.bottom() - self.font.size);
        let inset = if self.is_roomy { 1.0 } else { 0.0 };
        let glyph = Rect::from_center_size(upper.center(), Vec2::splat(self.glyph));
        painter.rect_filled(face, 0.0, cell.glow.tint(PAPER));
        glyphs::paint(
            painter,
            glyph,
            cell.code,
            Color32::BLACK,
            Color32::TRANSPARENT,
        );

        let code = match self.is_roomy {
            true => cell.code.to_string(),
            false => format!("{:02X}", cell.code),
        };
        // Blanks are most of a screen, so they stand back.
        let ink = Color32::from_gray(if cell.code == 0 { 0xB0 } else { 0x40 });
        let centre = lower.center() - vec2(0.0, inset);
        painter.text(centre, Align2::CENTER_CENTER, code, self.font.clone(), ink);
    }
}

impl Grid<'_> {
    /// Returns the address of the cell that was clicked.
    pub(crate) fn show(&self, ui: &mut Ui) -> Option<u16> {
        let width = (ui.available_width() - GUTTER.x) / self.columns as f32;
        let layout = Layout::new(width.floor().clamp(NARROWEST, WIDEST));
        let size = layout.cell * vec2(self.columns as f32, self.rows as f32);
        let (whole, response) = ui.allocate_exact_size(GUTTER + size, Sense::CLICK);
        let origin = whole.min + GUTTER;
        let rect_of = |row: usize, column: usize| {
            let corner = origin + layout.cell * vec2(column as f32, row as f32);
            Rect::from_min_size(corner, layout.cell)
        };

        let painter = ui.painter();
        self.paint_numbers(painter, &layout, rect_of);
        for (row, column) in (0..self.rows).flat_map(|r| (0..self.columns).map(move |c| (r, c))) {
            let rect = rect_of(row, column);
            match (self.cell)(row, column) {
                Some(cell) if ui.is_rect_visible(rect) => layout.paint(painter, rect, cell),
                _ => drop(painter.rect_filled(rect.shrink(0.5), 0.0, theme::CARD)),
            }
        }

        let place = (response.hover_pos()? - origin) / layout.cell;
        let (row, column) = (place.y as usize, place.x as usize);
        if place.min_elem() < 0.0 || row >= self.rows || column >= self.columns {
            return None;
        }
        let ring = Stroke::new(2.0, theme::ACCENT);
        painter.rect_stroke(rect_of(row, column), 0.0, ring, StrokeKind::Middle);
        let cell = (self.cell)(row, column);
        let response = text::tooltip(response, |ui| {
            ui.strong((self.place)(row, column));
            match cell {
                Some(cell) => text::describe_byte(ui, cell.address, cell.code),
                None => drop(ui.weak("No byte: the row ends before here")),
            }
        });
        Some(cell.filter(|_| response.clicked())?.address)
    }

    fn paint_numbers(
        &self,
        painter: &Painter,
        layout: &Layout,
        rect_of: impl Fn(usize, usize) -> Rect,
    ) {
        let paint = |position, anchor, number: usize| {
            painter.text(
                position,
                anchor,
                number,
                layout.font.clone(),
                theme::TEXT_WEAK,
            );
        };
        for row in 0..self.rows {
            let edge = rect_of(row, 0).left_center();
            paint(edge - vec2(4.0, 0.0), Align2::RIGHT_CENTER, row);
        }
        let step = if layout.is_roomy { 1 } else { 2 };
        for column in (0..self.columns).step_by(step) {
            let edge = rect_of(0, column).center_top();
            paint(
                edge - vec2(0.0, 1.0),
                Align2::CENTER_BOTTOM,
                self.first_column + column,
            );
        }
    }
}
