//! Bytes laid out in rows and columns, sized so that all of them are in sight.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};
use zeddy_basic::charset;

use super::changes::Glow;
use super::text;
use crate::action::Actions;
use crate::pane::State;
use crate::radix::Radix;
use crate::widgets::Cells;
use crate::{glyphs, marks, theme};

/// Room for the rows' addresses and the columns' numbers.
pub(crate) const GUTTER: Vec2 = vec2(38.0, 13.0);
pub(crate) const SMALLEST_CELL: Vec2 = vec2(8.0, 8.0);
const LARGEST_CELL: Vec2 = vec2(44.0, 44.0);
/// The sizes of type, and the width of a digit as a share of that.
const TYPE_SIZES: [f32; 2] = [8.0, 12.0];
const DIGIT_WIDTH: f32 = 0.61;
/// A glyph is crisp at multiples of this size.
const GLYPH_DOTS: f32 = 8.0;
const PAPER: Color32 = Color32::from_gray(0xF0);
const RULING: Color32 = Color32::from_gray(0xD4);
const INVERSE_PAPER: Color32 = Color32::from_gray(0x44);

/// One byte of a grid.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) address: u16,
    pub(crate) code: u8,
    pub(crate) glow: Glow,
}

pub(crate) struct Grid<'a> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// The number over the first column.
    pub(crate) first_column: usize,
    /// Where there is room for only one of the two, whether cells show characters and not codes.
    pub(crate) prefers_characters: bool,
    /// The address at which a row starts.
    pub(crate) row_address: &'a dyn Fn(usize) -> u16,
    /// The byte at a row and column, both counted from 0, if there is one.
    pub(crate) cell: &'a dyn Fn(usize, usize) -> Option<Cell>,
    /// What the tooltip calls that place.
    pub(crate) place: &'a dyn Fn(usize, usize) -> String,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Face {
    Both,
    Code,
    Character,
}

/// Sizes that follow from the room.
pub(crate) struct Sizes {
    /// The most that a cell has room for.
    pub(crate) face: Face,
    cell: Vec2,
    type_size: f32,
}

impl Sizes {
    pub(crate) fn fitting(room: Vec2, [rows, columns]: [usize; 2], radix: Radix) -> Self {
        let cell = ((room - GUTTER) / vec2(columns as f32, rows as f32)).floor();
        let cell = cell.clamp(SMALLEST_CELL, LARGEST_CELL);
        let cell = cell.min(vec2(cell.y * 2.0, cell.x * 1.6)).floor();
        let [smallest, largest] = TYPE_SIZES;
        // Digits have no tails, so type may be as tall as its cell.
        let widest = ((cell.x - 1.0) / (radix.byte_digits() as f32 * DIGIT_WIDTH)).floor();
        let tallest = (cell.y - GLYPH_DOTS - 1.0).min((cell.y * 0.45).floor());
        let under_a_glyph = widest.min(tallest);
        let (face, type_size) = if under_a_glyph >= smallest {
            (Face::Both, under_a_glyph)
        } else if widest >= smallest {
            (Face::Code, widest.min(cell.y))
        } else {
            (Face::Character, smallest)
        };
        Self {
            face,
            cell,
            type_size: type_size.min(largest),
        }
    }

    fn paint(&self, painter: &Painter, rect: Rect, cell: Cell, face: Face, state: State) {
        let shape = state.session.memory().basic().shape(cell.code);
        let is_dark =
            face == Face::Code && cell.code & charset::INVERSE != 0 && !cell.glow.is_lit();
        if is_dark {
            painter.rect_filled(rect, 0.0, INVERSE_PAPER);
        } else if cell.glow.is_lit() {
            painter.rect_filled(rect, 0.0, cell.glow.tint(PAPER));
        }
        let (upper, lower) = match face {
            Face::Both => rect.split_top_bottom_at_y(rect.bottom() - self.type_size - 1.0),
            _ => (rect, rect),
        };
        if face != Face::Code && cell.code != charset::SPACE {
            let multiple = (upper.size().min_elem() / GLYPH_DOTS).floor();
            let side = multiple.clamp(1.0, 2.0) * GLYPH_DOTS;
            let glyph = Rect::from_center_size(upper.center(), Vec2::splat(side));
            // The ink is tinted too, or an inverse character would cover the lit background.
            let tinted = cell.glow.tint(Color32::BLACK);
            let ink = tinted.lerp_to_gamma(Color32::BLACK, 0.55);
            glyphs::paint(painter, glyph, shape, ink, Color32::TRANSPARENT);
        }
        if face != Face::Character {
            let ink = match cell.code {
                _ if is_dark => Color32::from_gray(0xE0),
                // Blanks are most of a screen, so they are drawn faint.
                charset::SPACE if !cell.glow.is_lit() => Color32::from_gray(0xB4),
                _ => Color32::BLACK,
            };
            let font = FontId::monospace(self.type_size);
            let code = state.radix().bare_byte(cell.code);
            painter.text(lower.center(), Align2::CENTER_CENTER, code, font, ink);
        }
    }
}

impl Grid<'_> {
    /// Fills `room`, as far as its shape allows. A click on a byte shows it in the memory pane.
    pub(crate) fn show(&self, ui: &mut Ui, room: Vec2, state: State, actions: &mut Actions) {
        let (radix, marks, shape) = (state.radix(), &state.marks, [self.rows, self.columns]);
        let sizes = Sizes::fitting(room, shape, radix);
        let face = match sizes.face {
            Face::Code if self.prefers_characters => Face::Character,
            face => face,
        };
        let size = sizes.cell * vec2(self.columns as f32, self.rows as f32);
        let (whole, response) = ui.allocate_exact_size(GUTTER + size, Sense::CLICK);
        let origin = (whole.min + GUTTER).round_to_pixels(ui.pixels_per_point());
        let cells = Cells {
            corner: origin,
            size: sizes.cell,
        };

        let painter = ui.painter();
        self.paint_sheet(painter, Rect::from_min_size(origin, size), &sizes, radix);
        let mut rings = Vec::new();
        for (row, column) in (0..self.rows).flat_map(|r| (0..self.columns).map(move |c| (r, c))) {
            let rect = cells.rect(row, column);
            let Some(mut cell) = (self.cell)(row, column) else {
                painter.rect_filled(rect, 0.0, theme::CARD);
                continue;
            };
            cell.glow = cell.glow.or_full(marks.is_lit(cell.address));
            sizes.paint(painter, rect, cell, face, state);
            rings.extend(marks.is_pointed(cell.address).then_some(rect));
        }
        for rect in rings {
            marks::paint_ring(painter, rect);
        }

        let pointer = response.hover_pos();
        let Some((row, column)) = pointer.and_then(|at| cells.at(at, shape)) else {
            return;
        };
        let cell = (self.cell)(row, column);
        let response = text::tooltip(response, |ui| {
            ui.strong((self.place)(row, column));
            match cell {
                Some(cell) => text::describe_byte(ui, state.session.memory(), cell.address, radix),
                None => drop(ui.weak("No byte: the row ends before here")),
            }
        });
        if let Some(cell) = cell {
            actions.pointed = Some(cell.address);
            if response.clicked() {
                actions.inspect(cell.address);
            }
        }
    }

    /// The paper and its ruling, with the addresses down its side and the columns' numbers on top.
    fn paint_sheet(&self, painter: &Painter, sheet: Rect, sizes: &Sizes, radix: Radix) {
        let (cell, ruling) = (sizes.cell, Stroke::new(1.0, RULING));
        let font = FontId::monospace(cell.y.min(10.0));
        let label = |at, anchor, text: String| {
            painter.text(at, anchor, text, font.clone(), theme::TEXT_WEAK);
        };
        painter.rect_filled(sheet, 0.0, PAPER);
        for row in 0..self.rows {
            let top = sheet.top() + cell.y * row as f32;
            painter.hline(sheet.x_range(), top, ruling);
            let end = pos2(sheet.left() - 5.0, top + cell.y / 2.0);
            let address = (self.row_address)(row);
            label(end, Align2::RIGHT_CENTER, radix.bare_word(address));
        }
        let step = if cell.x >= 16.0 { 1 } else { 2 };
        for column in 0..self.columns {
            let left = sheet.left() + cell.x * column as f32;
            painter.vline(left, sheet.y_range(), ruling);
            if column % step == 0 {
                let foot = pos2(left + cell.x / 2.0, sheet.top() - 1.0);
                let number = self.first_column + column;
                label(foot, Align2::CENTER_BOTTOM, number.to_string());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_grid_fits_any_room_from_its_least() {
        let shape = vec2(32.0, 24.0);
        let least = GUTTER + SMALLEST_CELL * shape;
        for extra in (0..40).flat_map(|x| (0..30).map(move |y| vec2(x as f32, y as f32) * 37.0)) {
            for radix in [Radix::Decimal, Radix::Hex] {
                let sizes = Sizes::fitting(least + extra, [24, 32], radix);
                assert!((least + extra - GUTTER - sizes.cell * shape).min_elem() >= 0.0);
                let digits = radix.byte_digits() as f32 * DIGIT_WIDTH * sizes.type_size;
                assert!(sizes.face == Face::Character || digits <= sizes.cell.x);
            }
        }
    }
}
