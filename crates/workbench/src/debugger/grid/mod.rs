//! Bytes laid out in rows and columns, all in sight. A click on one lets it be typed over.

mod painting;
mod sizes;

use egui::emath::GuiRounding;
use egui::{Color32, FontId, Response, Sense, Ui};

use super::byte_entry::{ByteEntry, Step};
use super::changes::Glow;
use super::stamps::Stamps;
use super::text;
use crate::action::{Action, Actions};
use crate::ids::PaneId;
use crate::pane::State;
use crate::services::edits;
use crate::{marks, theme, widgets};

pub(crate) use sizes::{Face, GUTTER, Sizes, Used};

/// One byte of a grid.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) address: u16,
    pub(crate) code: u8,
    pub(crate) glow: Glow,
    pub(crate) outline: Option<Color32>,
}

/// The cell that typing goes to, by row and column, while the grid's pane has the keyboard.
#[derive(Default)]
pub(crate) struct Cursor {
    pub(crate) place: Option<(usize, usize)>,
    entry: ByteEntry,
}

pub(crate) struct Grid<'a> {
    pub(crate) pane: PaneId,
    /// The number over the first column.
    pub(crate) first_column: usize,
    /// Whether what is typed is characters, and not numbers.
    pub(crate) takes_characters: bool,
    /// The byte at a row and column, both counted from 0, if there is one.
    pub(crate) cell: &'a dyn Fn(usize, usize) -> Option<Cell>,
    /// What the tooltip calls that place.
    pub(crate) place: &'a dyn Fn(usize, usize) -> String,
}

impl Grid<'_> {
    pub(crate) fn show(
        &self,
        ui: &mut Ui,
        sizes: &Sizes,
        cursor: &mut Cursor,
        state: State,
        actions: &mut Actions,
    ) {
        if state.has_keyboard {
            self.read_keys(ui, sizes, cursor, state, actions);
        } else {
            *cursor = Cursor::default();
        }
        let (whole, response) = ui.allocate_exact_size(GUTTER + sizes.size(), Sense::CLICK);
        let corner = (whole.min + GUTTER)
            .round_to_pixels(ui.pixels_per_point())
            .to_vec2();
        let (painter, mut shown) = (ui.painter(), Vec::new());
        let mut stamps = Stamps::new(painter, FontId::monospace(sizes.type_size), state.radix());
        self.paint_backing(painter, corner, sizes);
        for place in places(sizes) {
            let Some(mut cell) = (self.cell)(place.0, place.1) else {
                continue;
            };
            let (rect, is_chosen) = (
                sizes.rect(place).translate(corner),
                cursor.place == Some(place),
            );
            cell.glow = cell.glow.or_full(state.marks.is_lit(cell.address));
            sizes.paint_cell(
                painter,
                &mut stamps,
                rect,
                cell,
                cursor.entry.unfinished().filter(|_| is_chosen),
                state,
            );
            shown.push((
                rect,
                cell.address,
                is_chosen.then_some(theme::ACCENT).or(cell.outline),
            ));
        }
        stamps.glyphs.paint(painter);
        self.paint_ruling(painter, corner, sizes, state.radix());
        for (rect, address, outline) in shown {
            match outline {
                Some(colour) => widgets::paint_outline(painter, rect.expand(1.0), 3.0, colour),
                None if state.marks.is_pointed(address) => marks::paint_ring(painter, rect),
                None => {}
            }
        }
        if let Some(place) = response
            .hover_pos()
            .and_then(|at| sizes.at(at.to_vec2() - corner))
        {
            self.use_pointer(response, place, cursor, state, actions);
        }
    }

    fn use_pointer(
        &self,
        response: Response,
        place: (usize, usize),
        cursor: &mut Cursor,
        state: State,
        actions: &mut Actions,
    ) {
        let Some(cell) = (self.cell)(place.0, place.1) else {
            return;
        };
        actions.pointed = Some(cell.address);
        if response.double_clicked() {
            actions.inspect(cell.address);
        } else if response.clicked() {
            *cursor = Cursor {
                place: Some(place),
                ..Cursor::default()
            };
            actions.push(Action::KeyboardToPane(self.pane));
            let what = if self.takes_characters {
                "characters"
            } else {
                "a number, and Enter"
            };
            actions.tell(format!(
                "Type {what}. Ctrl+Z undoes it, and Esc goes back to the machine"
            ));
        } else if cursor.place.is_none() {
            text::tooltip(response, |ui| {
                ui.strong((self.place)(place.0, place.1));
                text::describe_byte(ui, state.session.memory(), cell.address, state.radix());
                ui.weak("Click to change it");
            });
        }
    }

    fn read_keys(
        &self,
        ui: &Ui,
        sizes: &Sizes,
        cursor: &mut Cursor,
        state: State,
        actions: &mut Actions,
    ) {
        let Some(place) = &mut cursor.place else {
            return;
        };
        let width = sizes.columns.len();
        for step in cursor.entry.read(ui, self.takes_characters, state, actions) {
            match step {
                Step::Write(byte) if let Some(cell) = (self.cell)(place.0, place.1) => {
                    actions.ask(edits::Command::Poke(vec![(cell.address, byte)]));
                }
                Step::Move(down, right) => {
                    let distance = isize::from(down) * width as isize + isize::from(right);
                    let index = (place.0 * width + place.1).saturating_add_signed(distance);
                    let next = (index / width, index % width);
                    if next.0 < sizes.rows.len() && (self.cell)(next.0, next.1).is_some() {
                        *place = next;
                    }
                }
                Step::Write(_) | Step::Page(_) => {}
            }
        }
    }
}

fn places(sizes: &Sizes) -> impl Iterator<Item = (usize, usize)> {
    (0..sizes.rows.len()).flat_map(|row| (0..sizes.columns.len()).map(move |column| (row, column)))
}
