//! The display file as a grid of 32 x 24.

use egui::{Align, Layout, RichText, Ui, Vec2, vec2};
use zeddy_basic::{DisplayFile, charset, sysvar};
use zeddy_session::Activity;

use super::changes::Changes;
use super::grid::{self, Cell, Face, Grid, Sizes};
use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};

const ROWS: usize = DisplayFile::ROWS;
const COLUMNS: usize = DisplayFile::COLUMNS;
const CAPTION_HEIGHT: f32 = 18.0;

#[derive(Default)]
pub(crate) struct DisplayFilePane {
    /// Followed by place and not by address, since rows move as those above them grow.
    changes: Changes,
    start: u16,
    prefers_characters: bool,
}

impl Pane for DisplayFilePane {
    fn least_size(&self) -> Vec2 {
        let cells = grid::SMALLEST_CELL * vec2(COLUMNS as f32, ROWS as f32);
        grid::GUTTER + cells + vec2(0.0, CAPTION_HEIGHT)
    }

    fn watch(&mut self, state: State) -> bool {
        let memory = state.session.memory();
        let has_moved = store_changed(&mut self.start, memory.word(sysvar::D_FILE));
        // Starting and loading change every byte, and lighting them all would say nothing.
        let activity = state.session.now().activity();
        if has_moved || matches!(activity, Activity::Booting | Activity::Loading) {
            self.changes.forget();
        }
        let mut codes = [[charset::NEWLINE; COLUMNS]; ROWS];
        for (places, row) in codes.iter_mut().zip(memory.display_file().rows()) {
            places[..row.codes.len()].copy_from_slice(row.codes);
        }
        self.changes
            .update(codes.as_flattened(), state.session.is_paused())
    }

    fn hide(&mut self) {
        self.changes.forget();
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let room = ui.available_size() - vec2(0.0, CAPTION_HEIGHT);
        ui.spacing_mut().interact_size.y = CAPTION_HEIGHT;
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        ui.spacing_mut().button_padding = vec2(6.0, 1.0);
        ui.horizontal(|ui| {
            let start = state.radix().address(self.start);
            ui.label(RichText::new(format!("D_FILE is {start}")).small().weak());
            if Sizes::fitting(room, [ROWS, COLUMNS], state.radix()).face == Face::Code {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    for (choice, name) in [(true, "Characters"), (false, "Codes")] {
                        let name = RichText::new(name).small();
                        ui.selectable_value(&mut self.prefers_characters, choice, name);
                    }
                });
            }
        });

        let file = state.session.memory().display_file();
        let grid = Grid {
            rows: ROWS,
            columns: COLUMNS,
            first_column: 0,
            prefers_characters: self.prefers_characters,
            row_address: &|row| file.rows()[row].address,
            cell: &|row, column| {
                file.cell(row, column).map(|cell| Cell {
                    address: cell.address,
                    code: cell.code,
                    glow: self.changes.glow(row * COLUMNS + column),
                })
            },
            place: &|row, column| format!("Row {row}, column {column}"),
        };
        grid.show(ui, room, state, actions);
    }
}
