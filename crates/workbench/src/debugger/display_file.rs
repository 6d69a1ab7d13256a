//! The display file as a grid of 32 x 24.

use egui::{Align, Layout, RichText, Ui, Vec2, vec2};
use zeddy_basic::{DisplayFile, charset, sysvar};
use zeddy_session::Activity;

use super::changes::Changes;
use super::grid::{Cell, Cursor, Face, Grid, Sizes, Used};
use crate::action::Actions;
use crate::ids::PaneId;
use crate::pane::{Pane, State, store_changed};
use crate::widgets;

const ROWS: usize = DisplayFile::ROWS;
const COLUMNS: usize = DisplayFile::COLUMNS;
const CAPTION_HEIGHT: f32 = 18.0;
/// The caption spells out the first word on the screen that has so many letters.
const EXAMPLE_LENGTHS: std::ops::RangeInclusive<usize> = 2..=6;

pub(crate) struct DisplayFilePane {
    /// Followed by place and not by address, since rows move as those above them grow.
    changes: Changes,
    start: u16,
    /// A row or column stays wide once it has held something, so that the grid keeps still.
    used: Used,
    cursor: Cursor,
    prefers_characters: bool,
}

impl Default for DisplayFilePane {
    fn default() -> Self {
        Self {
            changes: Changes::default(),
            start: 0,
            used: Used::all(false, [ROWS, COLUMNS]),
            cursor: Cursor::default(),
            prefers_characters: false,
        }
    }
}

impl Pane for DisplayFilePane {
    fn least_size(&self) -> Vec2 {
        let least = self.used.least_size() + vec2(0.0, CAPTION_HEIGHT);
        // The width does not follow the screen, or the panes beside this one would move.
        vec2(Used::all(true, [ROWS, COLUMNS]).least_size().x, least.y)
    }

    fn watch(&mut self, state: State) -> bool {
        let memory = state.session.memory();
        let has_moved = store_changed(&mut self.start, memory.word(sysvar::D_FILE));
        // Starting and loading change every byte, and lighting them all would say nothing.
        let activity = state.session.now().activity();
        if has_moved || matches!(activity, Activity::Booting | Activity::Loading) {
            self.changes.forget();
            self.used = Used::all(false, [ROWS, COLUMNS]);
        }
        let mut codes = [[charset::NEWLINE; COLUMNS]; ROWS];
        for (places, row) in codes.iter_mut().zip(memory.display_file().rows()) {
            places[..row.codes.len()].copy_from_slice(row.codes);
        }
        let has_changed = self
            .changes
            .update(codes.as_flattened(), state.session.is_paused());
        if has_changed {
            let is_blank = |code| matches!(code, charset::SPACE | charset::NEWLINE);
            let filled = (0..ROWS * COLUMNS).filter(|&at| !is_blank(codes.as_flattened()[at]));
            filled.for_each(|at| self.widen((at / COLUMNS, at % COLUMNS)));
        }
        has_changed
    }

    fn hide(&mut self) {
        self.changes.forget();
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        if let Some(place) = self.cursor.place {
            self.widen(place);
        }
        let room = ui.available_size() - vec2(0.0, CAPTION_HEIGHT);
        let mut sizes = Sizes::fitting(room, &self.used, state.radix());
        ui.spacing_mut().interact_size.y = CAPTION_HEIGHT;
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        ui.spacing_mut().button_padding = vec2(6.0, 1.0);
        let row = vec2(ui.available_width(), CAPTION_HEIGHT);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            if sizes.face == Face::Code {
                for (choice, name) in [(true, "Characters"), (false, "Codes")] {
                    let name = RichText::new(name).small();
                    ui.selectable_value(&mut self.prefers_characters, choice, name);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                widgets::caption(ui, &caption(state), false)
            });
        });
        if sizes.face == Face::Code && self.prefers_characters {
            sizes.face = Face::Character;
        }

        let file = state.session.memory().display_file();
        let grid = Grid {
            pane: PaneId::DisplayFile,
            first_column: 0,
            takes_characters: true,
            cell: &|row, column| {
                file.cell(row, column).map(|cell| Cell {
                    address: cell.address,
                    code: cell.code,
                    glow: self.changes.glow(row * COLUMNS + column),
                    outline: None,
                })
            },
            place: &|row, column| format!("Row {row}, column {column}"),
        };
        grid.show(ui, &sizes, &mut self.cursor, state, actions);
    }
}

impl DisplayFilePane {
    fn widen(&mut self, (row, column): (usize, usize)) {
        (self.used.rows[row], self.used.columns[column]) = (true, true);
    }
}

fn caption(state: State) -> String {
    let memory = state.session.memory();
    let is_letter = |code| {
        memory
            .basic()
            .glyph(code)
            .is_some_and(|it| !it.inverse && it.character.is_ascii_uppercase())
    };
    let file = memory.display_file();
    let mut words = file
        .rows()
        .iter()
        .flat_map(|row| row.codes.split(|&it| !is_letter(it)));
    let example = words
        .find(|word| EXAMPLE_LENGTHS.contains(&word.len()))
        .map(|word| {
            let codes: Vec<_> = word.iter().map(|&it| state.radix().bare_byte(it)).collect();
            format!(": {} is {}", codes.join(" "), memory.basic().text(word))
        });
    format!(
        "The screen as bytes{}.",
        example.unwrap_or(", one for each character".to_owned())
    )
}
