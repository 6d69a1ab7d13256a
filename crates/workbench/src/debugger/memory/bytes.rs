//! The bytes, as numbers and as characters. While the view has the keyboard, digits overwrite them.

use std::ops::Range;

use egui::{Align2, Rect, ScrollArea, Stroke, StrokeKind, Ui, vec2};
use zeddy_basic::{charset, sysvar};
use zeddy_session::Region;

use super::rows::Rows;
use super::search::Search;
use super::{details, regions};
use crate::action::{Action, Actions};
use crate::debugger::byte_entry::{ByteEntry, Step};
use crate::debugger::changes::Changes;
use crate::debugger::list::{self, List, ROW_HEIGHT, Row};
use crate::debugger::stamps::Stamps;
use crate::debugger::text;
use crate::ids::PaneId;
use crate::pane::{State, store_changed};
use crate::radix::Radix;
use crate::{marks, theme, widgets};

pub(super) const WIDEST_ROW: u16 = 256;
/// The widths from which one is chosen to fit, unless the user names one.
const USUAL_WIDTHS: [usize; 4] = [32, 16, 8, 4];
/// Characters are crisp at the larger of these widths, and narrow if a row would not fit.
const GLYPH_WIDTHS: [f32; 2] = [11.0, 16.0];
const BYTE_GAP: f32 = 4.0;

/// The bytes, and what colours them.
pub(super) struct Scene<'a> {
    pub(super) state: State<'a>,
    pub(super) changes: &'a Changes,
    pub(super) regions: &'a [Region],
    pub(super) search: &'a Search,
}

/// Where things lie along a row, in points.
#[derive(Clone, Copy)]
struct Columns {
    first_byte: f32,
    pitch: f32,
    glyph: f32,
}

impl Columns {
    fn new(ui: &Ui, radix: Radix) -> Self {
        let digit = list::column_width(ui);
        Self {
            first_byte: (radix.word_digits() as f32 * digit + 6.0).round(),
            pitch: (radix.byte_digits() as f32 * digit + BYTE_GAP).round(),
            glyph: GLYPH_WIDTHS[0],
        }
    }

    /// With characters as wide as `room` allows.
    fn filling(self, room: f32, width: usize) -> Self {
        let glyph = ((room - self.first_glyph(width)) / width as f32).floor();
        Self {
            glyph: glyph.clamp(GLYPH_WIDTHS[0], GLYPH_WIDTHS[1]),
            ..self
        }
    }

    fn first_glyph(self, width: usize) -> f32 {
        self.first_byte + width as f32 * self.pitch + 6.0
    }

    fn end(self, width: usize) -> f32 {
        self.first_glyph(width) + width as f32 * self.glyph
    }
}

pub(super) struct BytesView {
    pub(super) selected: u16,
    entry: ByteEntry,
    /// With a width of the user's choosing, a row starts here.
    pub(super) row_start: u16,
    pub(super) rows: Rows,
    list: List,
}

impl Default for BytesView {
    fn default() -> Self {
        let mut view = Self {
            selected: 0,
            entry: ByteEntry::default(),
            row_start: sysvar::PROGRAM,
            rows: Rows::new(1, 0),
            list: List::default(),
        };
        view.select(sysvar::PROGRAM);
        view
    }
}

impl BytesView {
    pub(super) fn select(&mut self, address: u16) {
        self.selected = address;
        self.entry.clear();
        self.reveal_selected();
    }

    fn reveal_selected(&mut self) {
        let row = self.rows.row_of(self.selected);
        self.list.reveal(row..row + 1);
    }

    /// The addresses in sight.
    pub(super) fn shown(&self) -> Range<usize> {
        self.rows.addresses(self.list.shown.clone())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene, actions: &mut Actions) {
        let state = scene.state;
        let columns = Columns::new(ui, state.radix());
        let bar = ui.spacing().scroll.allocated_width();
        let room = ui.available_width() - bar;
        self.fit(room, columns, state.preferences.row_width);
        let columns = columns.filling(room, self.rows.width);
        if state.has_keyboard && ui.memory(|memory| memory.focused().is_none()) {
            self.read_keys(ui, state, actions);
        } else {
            self.entry.clear();
        }

        let (mut list, mut clicked) = (std::mem::take(&mut self.list), None);
        let width = ui.available_width().max(columns.end(self.rows.width) + bar);
        let across =
            ScrollArea::new([width > ui.available_width(), false]).scroll_source(list::SCROLLING);
        let mut stamps = Stamps::new(ui.painter(), list::FONT, state.radix());
        across.auto_shrink(false).show(ui, |ui| {
            ui.set_width(width);
            list.show(ui, "bytes", self.rows.count(), |row, index| {
                if let Some(address) = self.show_row(&row, index, columns, scene, &mut stamps) {
                    actions.pointed = Some(address);
                    let response = text::tooltip(row.response, |ui| {
                        let kind = regions::kind_at(scene.regions, address);
                        ui.strong(details::owner(state.session, kind, address));
                        text::describe_byte(ui, state.session.memory(), address, state.radix());
                    });
                    clicked = response.clicked().then_some(address);
                }
            });
        });
        self.list = list;
        if let Some(address) = clicked {
            self.selected = address;
            self.entry.clear();
            actions.push(Action::KeyboardToPane(PaneId::Memory));
        }
    }

    fn fit(&mut self, room: f32, columns: Columns, chosen: Option<u16>) {
        let [.., narrowest] = USUAL_WIDTHS;
        let usual = USUAL_WIDTHS.into_iter().find(|&it| columns.end(it) <= room);
        let rows = match chosen {
            Some(width) => Rows::new(width.clamp(1, WIDEST_ROW).into(), self.row_start),
            None => Rows::new(usual.unwrap_or(narrowest), 0),
        };
        if store_changed(&mut self.rows, rows) {
            // The rows have new numbers, so the list scrolls to the selection again.
            self.list = List::default();
            self.select(self.selected);
        }
    }

    /// Returns the address that the pointer is over.
    fn show_row(
        &self,
        row: &Row,
        index: usize,
        columns: Columns,
        scene: &Scene,
        stamps: &mut Stamps,
    ) -> Option<u16> {
        let (radix, corner) = (scene.state.radix(), row.response.rect.min);
        let first = radix.bare_word(self.rows.address(index, 0).unwrap_or(0));
        let ink = theme::TEXT_WEAK.gamma_multiply(0.8);
        row.text_before(radix.word_digits(), first, ink);
        let first_glyph = columns.first_glyph(self.rows.width);
        let (mut pointed, mut ringed) = (None, Vec::new());
        for place in 0..self.rows.width {
            let at = |start: f32, pitch: f32, height| {
                let corner = corner + vec2(start + place as f32 * pitch, 0.0);
                Rect::from_min_size(corner, vec2(pitch, height))
            };
            let rects = [
                at(columns.first_byte, columns.pitch, ROW_HEIGHT),
                at(first_glyph, columns.glyph, GLYPH_WIDTHS[1]),
            ];
            if rects.iter().any(|&it| row.ui.is_rect_visible(it))
                && let Some(address) = self.rows.address(index, place)
            {
                self.paint_byte(row, address, rects, scene, stamps);
                if address == self.selected || scene.state.marks.is_pointed(address) {
                    ringed.extend(rects.map(|rect| (rect, address)));
                }
                let is_under = |point| rects.iter().any(|rect| rect.contains(point));
                if row.response.hover_pos().is_some_and(is_under) {
                    pointed = Some(address);
                }
            }
        }
        stamps.glyphs.paint(row.painter());
        for (rect, address) in ringed {
            if scene.state.marks.is_pointed(address) {
                marks::paint_ring(row.painter(), rect);
            }
            if address == self.selected {
                let ring = Stroke::new(2.0, theme::ACCENT);
                row.painter()
                    .rect_stroke(rect, 2.0, ring, StrokeKind::Middle);
            }
        }
        pointed
    }

    fn paint_byte(
        &self,
        row: &Row,
        address: u16,
        [digits, glyph]: [Rect; 2],
        scene: &Scene,
        stamps: &mut Stamps,
    ) {
        let state = scene.state;
        let (painter, byte) = (row.ui.painter(), state.session.machine().peek(address));
        let is_lit = state.marks.is_lit(address);
        let glow = scene.changes.glow(address.into()).or_full(is_lit);
        if scene.search.covers(address) {
            painter.rect_filled(digits, 2.0, row.ui.visuals().selection.bg_fill);
        }
        let colour = regions::colour(regions::kind_at(scene.regions, address));
        let typed = self.entry.unfinished().filter(|_| address == self.selected);
        let end = digits.right_center() - vec2(BYTE_GAP / 2.0, 0.0);
        let ink = row.light(digits, glow, colour);
        stamps.paint_number(painter, (end, Align2::RIGHT_CENTER), byte, typed, ink);
        let ink = row.light(glyph, glow, colour.gamma_multiply(0.8));
        let shape = state.session.memory().basic().shape(byte);
        match charset::glyph(shape) {
            Some(_) => stamps.glyphs.add(glyph, shape, ink),
            None => _ = painter.circle_filled(glyph.center(), 1.0, theme::TEXT_WEAK),
        }
    }

    fn read_keys(&mut self, ui: &Ui, state: State, actions: &mut Actions) {
        let row = self.rows.width as i16;
        let page = self.shown().len().try_into().unwrap_or(i16::MAX);
        for step in self.entry.read(ui, false, state, actions) {
            let distance = match step {
                Step::Move(down, right) => down * row + right,
                Step::Page(pages) => pages * page,
                Step::Write(byte) => {
                    if let Err(refusal) = details::poke(state, self.selected, &[byte], actions) {
                        return actions.tell(widgets::sentence_case(refusal));
                    }
                    continue;
                }
            };
            self.selected = self.selected.saturating_add_signed(distance);
            self.reveal_selected();
        }
    }
}
