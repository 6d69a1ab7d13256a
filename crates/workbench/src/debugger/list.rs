//! Rows of monospaced text, of which only those in sight are laid out.

use std::ops::Range;

use egui::scroll_area::ScrollSource;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, ScrollArea, Sense, Ui, vec2};
use zeddy_basic::charset::Glyph;

use super::changes::Glow;
use super::text;
use crate::theme;

pub(super) const ROW_HEIGHT: f32 = 17.0;
pub(super) const FONT: FontId = FontId::monospace(12.0);
/// Behind the line or instruction that runs next.
pub(super) const CURRENT: Color32 = Color32::from_rgb(0x27, 0x4B, 0x36);
/// The columns that [`Row::gutter`] takes.
pub(super) const GUTTER: usize = 3;

/// Dragging does not scroll, so a click that slips stays a click.
pub(super) const SCROLLING: ScrollSource = ScrollSource {
    drag: false,
    ..ScrollSource::ALL
};

/// The width of one column.
pub(super) fn column_width(ui: &Ui) -> f32 {
    ui.fonts_mut(|fonts| fonts.glyph_width(&FONT, '0'))
}

/// How many columns a list that fills `ui` has.
pub(super) fn columns(ui: &Ui) -> usize {
    ((ui.available_width() - ui.spacing().scroll.allocated_width()) / column_width(ui)) as usize
}

/// A scrolling list that takes all the room that is left.
#[derive(Default)]
pub(super) struct List {
    /// The rows that were in sight when it was last drawn.
    pub(super) shown: Range<usize>,
    wanted: Option<Range<usize>>,
}

impl List {
    /// Scrolls to these rows, unless they are well in sight.
    pub(super) fn reveal(&mut self, rows: Range<usize>) {
        self.wanted = Some(rows);
    }

    /// Draws the rows in sight, and returns the one that was clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        count: usize,
        mut draw: impl FnMut(Row, usize),
    ) -> Option<usize> {
        // The last two rows of `shown` may be cut off.
        const MARGIN: usize = 2;
        let area = ScrollArea::vertical().id_salt(name).auto_shrink(false);
        let mut area = area.scroll_source(SCROLLING).min_scrolled_height(0.0);
        let is_hidden = |rows: &Range<usize>| {
            rows.start <= self.shown.start || rows.end + MARGIN > self.shown.end
        };
        if let Some(rows) = self.wanted.take().filter(is_hidden) {
            let above = (ui.available_height() / ROW_HEIGHT) as usize / 3;
            area =
                area.vertical_scroll_offset(rows.start.saturating_sub(above) as f32 * ROW_HEIGHT);
        }
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
                self.shown = rows.clone();
                let across = ui.max_rect().x_range();
                ui.shrink_clip_rect(Rect::from_x_y_ranges(across, ui.clip_rect().y_range()));
                for index in rows {
                    let row = Row::new(ui);
                    if row.response.clicked() {
                        clicked = Some(index);
                    }
                    draw(row, index);
                }
            });
        });
        clicked
    }
}

/// One row, on which things are placed by column.
pub(super) struct Row<'a> {
    pub(super) ui: &'a Ui,
    pub(super) response: Response,
    column_width: f32,
}

impl<'a> Row<'a> {
    pub(super) fn new(ui: &'a mut Ui) -> Self {
        let response = ui.allocate_response(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let column_width = column_width(ui);
        Self {
            ui,
            response,
            column_width,
        }
    }

    /// Shades the row while the pointer is over it, to show that it can be clicked.
    pub(super) fn clickable(self) -> Self {
        if self.response.hovered() {
            self.shade(theme::CARD);
        }
        self
    }

    pub(super) fn span(&self, columns: Range<usize>) -> Rect {
        let across = self.at(columns.start).x..=self.at(columns.end).x;
        Rect::from_x_y_ranges(across, self.response.rect.y_range())
    }

    /// The same with a margin, to go behind text.
    pub(super) fn patch(&self, columns: Range<usize>) -> Rect {
        self.span(columns).expand2(vec2(3.0, 0.0))
    }

    pub(super) fn text(&self, column: usize, text: impl ToString, ink: Color32) {
        self.painter()
            .text(self.at(column), Align2::LEFT_CENTER, text, FONT, ink);
    }

    /// Text that ends just before a column.
    pub(super) fn text_before(&self, column: usize, text: impl ToString, ink: Color32) {
        self.painter()
            .text(self.at(column), Align2::RIGHT_CENTER, text, FONT, ink);
    }

    /// Lights up part of the row, and returns the colour in which to write on them.
    pub(super) fn light(&self, rect: Rect, glow: Glow, ink: Color32) -> Color32 {
        if glow.is_lit() {
            self.painter()
                .rect_filled(rect, 2.0, glow.tint(theme::PANEL));
        }
        glow.ink(ink)
    }

    /// ZX81 text, with its inverse characters inverted.
    pub(super) fn glyphs(&self, mut column: usize, glyphs: &[Glyph], ink: Color32) {
        let contrast = if ink == Color32::BLACK {
            theme::AMBER
        } else {
            theme::PANEL
        };
        for run in glyphs.chunk_by(|one, next| one.inverse == next.inverse) {
            let characters = run.iter().map(|it| text::printable(it.character));
            if run[0].inverse {
                let paper = self.span(column..column + run.len());
                self.painter()
                    .rect_filled(paper.shrink2(vec2(0.0, 1.0)), 0.0, ink);
            }
            let ink = if run[0].inverse { contrast } else { ink };
            self.text(column, String::from_iter(characters), ink);
            column += run.len();
        }
    }

    pub(super) fn shade(&self, colour: Color32) {
        self.painter().rect_filled(self.response.rect, 0.0, colour);
    }

    /// The marks beside a line or an instruction: a dot for a breakpoint and an arrow if it runs next.
    pub(super) fn gutter(&self, has_breakpoint: bool, is_current: bool) {
        if has_breakpoint || self.response.hovered() {
            let strength = if has_breakpoint { 1.0 } else { 0.35 };
            let colour = theme::ACCENT.gamma_multiply(strength);
            self.painter().circle_filled(self.at(1), 4.5, colour);
        }
        if is_current {
            self.text(2, '▸', theme::GREEN);
        }
    }

    pub(super) fn painter(&self) -> &Painter {
        self.ui.painter()
    }

    fn at(&self, column: usize) -> Pos2 {
        let rect = self.response.rect;
        rect.left_center() + vec2(column as f32 * self.column_width, 0.0)
    }
}
