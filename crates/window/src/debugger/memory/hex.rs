//! The bytes, in hex and as characters. While the view has the keyboard, hex digits overwrite them.

use std::ops::Range;

use egui::{Color32, Event, Key, Rect, Stroke, StrokeKind, Ui, vec2};
use zeddy_basic::{charset, sysvar};
use zeddy_monitor::{Region, Session};

use super::search::Search;
use super::{details, regions};
use crate::action::{Action, Actions};
use crate::debugger::changes::Changes;
use crate::debugger::list::{self, List, Row};
use crate::debugger::text;
use crate::ids::PaneId;
use crate::pane::State;
use crate::{glyphs, theme};

const ADDRESSES: usize = 1 << u16::BITS;
/// The column of the first byte, after its address in decimal and in hex.
const FIRST_COLUMN: usize = 12;
const COLUMNS_PER_BYTE: usize = 3;
const GLYPH_SIDE: f32 = 16.0;
const NARROW: usize = 8;
const WIDE: usize = 16;

/// What colours the bytes.
pub(super) struct Marks<'a> {
    pub(super) changes: &'a Changes,
    pub(super) regions: &'a [Region],
    pub(super) search: &'a Search,
}

pub(super) struct HexView {
    selected: u16,
    /// The first of the two digits of a new value.
    typed: Option<u8>,
    per_row: usize,
    list: List,
}

impl Default for HexView {
    fn default() -> Self {
        let mut view = Self {
            selected: 0,
            typed: None,
            per_row: NARROW,
            list: List::default(),
        };
        view.select(sysvar::PROGRAM);
        view
    }
}

impl HexView {
    pub(super) fn selected(&self) -> u16 {
        self.selected
    }

    pub(super) fn select(&mut self, address: u16) {
        (self.selected, self.typed) = (address, None);
        let row = usize::from(address) / self.per_row;
        self.list.reveal(row..row + 1);
    }

    /// The addresses in sight.
    pub(super) fn shown(&self) -> Range<usize> {
        self.list.shown().start * self.per_row..self.list.shown().end * self.per_row
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: State, marks: &Marks, actions: &mut Actions) {
        self.fit(ui);
        let has_keyboard = state.has_keyboard && ui.memory(|memory| memory.focused().is_none());
        if has_keyboard {
            self.read_keys(ui, state, actions);
        } else {
            self.typed = None;
        }

        let (mut list, mut clicked) = (std::mem::take(&mut self.list), None);
        list.show(ui, "bytes", ADDRESSES / self.per_row, |row, index| {
            let first = (index * self.per_row) as u16;
            row.text(
                0,
                format!("{first:5} {first:04X}"),
                theme::TEXT_WEAK.gamma_multiply(0.8),
            );
            let mut pointed = None;
            for place in 0..self.per_row {
                pointed = pointed.or(self.show_byte(&row, first, place, state.session, marks));
            }
            if let Some(address) = pointed {
                let response = text::tooltip(row.response, |ui| {
                    ui.strong(details::owner(
                        state.session,
                        regions::kind_at(marks.regions, address),
                        address,
                    ));
                    text::describe_byte(ui, address, state.session.machine().peek(address));
                });
                clicked = response.clicked().then_some(address);
            }
        });
        self.list = list;
        if let Some(address) = clicked {
            (self.selected, self.typed) = (address, None);
            actions.push(Action::KeyboardToPane(PaneId::Memory));
        }
    }

    /// Doubles the bytes in a row if the pane is wide enough.
    fn fit(&mut self, ui: &Ui) {
        let glyph_columns = (WIDE as f32 * GLYPH_SIDE / list::column_width(ui)) as usize + 1;
        let is_wide = list::columns(ui) > FIRST_COLUMN + WIDE * COLUMNS_PER_BYTE + glyph_columns;
        let per_row = if is_wide { WIDE } else { NARROW };
        if std::mem::replace(&mut self.per_row, per_row) != per_row {
            self.select(self.selected);
        }
    }

    /// Returns its address if the pointer is over it.
    fn show_byte(
        &self,
        row: &Row,
        first: u16,
        place: usize,
        session: &Session,
        marks: &Marks,
    ) -> Option<u16> {
        let address = first + place as u16;
        let (byte, glow) = (
            session.machine().peek(address),
            marks.changes.glow(address.into()),
        );
        let column_of = |place| FIRST_COLUMN + place * COLUMNS_PER_BYTE;
        let digits = row.patch(column_of(place)..column_of(place) + 2);
        let corner = row.span(0..column_of(self.per_row) + 1).right_top()
            + vec2(place as f32 * GLYPH_SIDE, 0.0);
        let glyph = Rect::from_min_size(corner, vec2(GLYPH_SIDE, GLYPH_SIDE));

        let painter = row.ui.painter();
        if marks.search.covers(address) {
            painter.rect_filled(digits, 2.0, row.ui.visuals().selection.bg_fill);
        }
        let colour = regions::colour(regions::kind_at(marks.regions, address));
        let text = match self.typed {
            Some(digit) if address == self.selected => format!("{digit:X}_"),
            _ => format!("{byte:02X}"),
        };
        row.text(column_of(place), text, row.light(digits, glow, colour));
        let ink = row.light(glyph, glow, colour.gamma_multiply(0.8));
        match charset::glyph(byte) {
            Some(_) => glyphs::paint(painter, glyph, byte, ink, Color32::TRANSPARENT),
            None => _ = painter.circle_filled(glyph.center(), 1.0, theme::TEXT_WEAK),
        }
        if address == self.selected {
            for rect in [digits, glyph] {
                painter.rect_stroke(
                    rect,
                    2.0,
                    Stroke::new(2.0, theme::ACCENT),
                    StrokeKind::Middle,
                );
            }
        }
        let pointer = row.response.hover_pos()?;
        (digits.contains(pointer) || glyph.contains(pointer)).then_some(address)
    }

    fn read_keys(&mut self, ui: &Ui, state: State, actions: &mut Actions) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Text(text) => {
                    for digit in text.chars().filter_map(|character| character.to_digit(16)) {
                        self.take_digit(digit as u8, state, actions);
                    }
                }
                Event::Key {
                    key, pressed: true, ..
                } => {
                    if let Some(distance) = self.distance(key) {
                        self.select(self.selected.saturating_add_signed(distance));
                    }
                }
                _ => {}
            }
        }
    }

    /// How far a key moves the selection.
    fn distance(&self, key: Key) -> Option<i16> {
        let (row, page) = (self.per_row as i16, self.shown().len() as i16);
        Some(match key {
            Key::Backspace => 0,
            Key::ArrowLeft => -1,
            Key::ArrowRight => 1,
            Key::ArrowUp => -row,
            Key::ArrowDown => row,
            Key::PageUp => -page,
            Key::PageDown => page,
            _ => return None,
        })
    }

    fn take_digit(&mut self, low: u8, state: State, actions: &mut Actions) {
        let Some(high) = self.typed.take() else {
            self.typed = Some(low);
            return;
        };
        match details::poke(state.session, self.selected, &[high << 4 | low], actions) {
            Ok(()) => self.select(self.selected.saturating_add(1)),
            Err(refusal) => actions.tell(text::sentence(refusal)),
        }
    }
}
