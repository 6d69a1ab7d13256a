//! The board's 100 bytes, as they change.

use egui::{Color32, RichText, Sense, Ui, Vec2, vec2};
use zeddy_checkers::tape::board::{self, ORIGIN, WIDTH};
use zeddy_checkers::{Contents, Piece, Side, Square};

use super::wording;
use crate::action::Actions;
use crate::debugger::changes::Changes;
use crate::debugger::grid::{self, Cell, Grid};
use crate::pane::{Pane, State, store_changed};
use crate::radix::Radix;
use crate::{glyphs, widgets};

/// Enough for a code.
const LEAST_CELL: Vec2 = vec2(18.0, 14.0);
const CAPTION_HEIGHT: f32 = 18.0;
/// The legend goes beside the grid if the pane is this much wider than it is high.
const LEGEND_WIDTH: f32 = 160.0;
const GLYPH_SIZE: f32 = 16.0;
const LEGEND: [Contents; 6] = [
    Contents::Piece(Piece::man(Side::Black)),
    Contents::Piece(Piece::king(Side::Black)),
    Contents::Piece(Piece::man(Side::Red)),
    Contents::Piece(Piece::king(Side::Red)),
    Contents::Empty,
    Contents::Unused,
];

#[derive(Default)]
pub(crate) struct BytesPane {
    changes: Changes,
    is_loaded: bool,
}

impl Pane for BytesPane {
    fn is_offered(&self, state: State) -> bool {
        state.services.checkers.is_available
    }

    fn least_size(&self) -> Vec2 {
        grid::GUTTER + LEAST_CELL * WIDTH as f32
    }

    fn hide(&mut self) {
        self.changes.forget();
    }

    fn watch(&mut self, state: State) -> bool {
        // Loading the program changes every byte, and should light none.
        let is_loaded = state.services.checkers.tape().program().is_some();
        if store_changed(&mut self.is_loaded, is_loaded) {
            self.changes.forget();
        }
        let memory = state.session.memory();
        self.changes
            .update(board::bytes(memory), state.session.is_paused())
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let mut room = ui.available_size();
        ui.spacing_mut().item_spacing.y = 0.0;
        if room.y >= self.least_size().y + CAPTION_HEIGHT {
            room.y -= CAPTION_HEIGHT;
            let origin = state.radix().address(ORIGIN);
            let caption = RichText::new(format!("REM line 10: square N is at {origin} + N"));
            widgets::weak_line(ui, caption.small());
            ui.add_space(3.0);
        }
        let has_legend = room.x >= room.y + LEGEND_WIDTH;
        if has_legend {
            room.x -= LEGEND_WIDTH;
        }
        ui.horizontal_top(|ui| {
            self.show_grid(ui, room, state, actions);
            if has_legend {
                ui.vertical(|ui| show_legend(ui, state.radix()));
            }
        });
    }
}

impl BytesPane {
    fn show_grid(&self, ui: &mut Ui, room: Vec2, state: State, actions: &mut Actions) {
        let memory = state.session.memory();
        let bytes = board::bytes(memory);
        let number = |row, column| (row * WIDTH + column + 1) as u8;
        let address = |row, column| ORIGIN + u16::from(number(row, column));
        let grid = Grid {
            rows: WIDTH,
            columns: WIDTH,
            first_column: 1,
            prefers_characters: false,
            row_address: &|row| address(row, 0),
            cell: &|row, column| {
                let index = row * WIDTH + column;
                Some(Cell {
                    address: address(row, column),
                    code: *bytes.get(index)?,
                    glow: self.changes.glow(index),
                })
            },
            place: &|row, column| match Square::new(number(row, column)) {
                Some(square) => {
                    let contents = board::position(memory)[square];
                    format!("Square {square}: {}", wording::contents(contents))
                }
                None => format!("Square {}: the frame", number(row, column)),
            },
        };
        grid.show(ui, room, state, actions);
    }
}

fn show_legend(ui: &mut Ui, radix: Radix) {
    ui.spacing_mut().interact_size.y = GLYPH_SIZE + 6.0;
    ui.add_space(grid::GUTTER.y);
    for contents in LEGEND {
        ui.horizontal(|ui| {
            let code = board::code(contents);
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(GLYPH_SIZE), Sense::hover());
            glyphs::paint(ui.painter(), rect, code, Color32::BLACK, Color32::WHITE);
            let number = RichText::new(format!("{:>3}", radix.bare_byte(code)));
            ui.label(number.monospace().small());
            ui.small(wording::contents(contents));
        });
    }
}
