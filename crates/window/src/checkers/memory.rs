//! The board's 100 bytes and the display file, as they change.

use egui::{Color32, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use zeddy_basic::{Memory, sysvar};
use zeddy_checkers::tape::board::{self, ORIGIN, WIDTH};
use zeddy_checkers::{Contents, Piece, Side, Square};

use super::games::Games;
use super::wording;
use crate::action::Actions;
use crate::debugger::changes::Changes;
use crate::debugger::display_grid::DisplayGrid;
use crate::debugger::grid::{Cell, Grid};
use crate::pane::{Pane, State};
use crate::{glyphs, widgets};

/// Just wide enough for decimal codes, which leaves room for the display file below.
const GRID_WIDTH: f32 = 290.0;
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
    display: DisplayGrid,
}

impl BytesPane {
    /// Returns the address of the byte that was clicked.
    fn show_board(&self, ui: &mut Ui, memory: Memory) -> Option<u16> {
        let bytes = board::bytes(memory);
        let number = |row, column| (row * WIDTH + column + 1) as u8;
        let grid = Grid {
            rows: WIDTH,
            columns: WIDTH,
            first_column: 1,
            cell: &|row, column| {
                let index = row * WIDTH + column;
                Some(Cell {
                    address: ORIGIN + u16::from(number(row, column)),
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
        let has_room_for_legend = ui.available_width() >= GRID_WIDTH + LEGEND_WIDTH;
        let row = ui.horizontal_top(|ui| {
            let size = vec2(GRID_WIDTH.min(ui.available_width()), 0.0);
            let clicked = ui.allocate_ui(size, |ui| grid.show(ui)).inner;
            if has_room_for_legend {
                ui.vertical(show_legend);
            }
            clicked
        });
        row.inner
    }
}

impl Pane for BytesPane {
    fn is_offered(&self, state: State) -> bool {
        state.service::<Games>().is_at_hand
    }

    fn hide(&mut self) {
        self.changes.forget();
        self.display.forget();
    }

    fn watch(&mut self, state: State) -> bool {
        let memory = Memory::new(state.session.machine().memory());
        let is_paused = state.session.is_paused();
        self.changes.update(board::bytes(memory), is_paused)
            | self.display.update(memory, is_paused)
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let memory = Memory::new(state.session.machine().memory());
        let area = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::section(ui, &format!("The board: 100 bytes after {ORIGIN}"));
            let on_board = self.show_board(ui, memory);
            let display_file = memory.word(sysvar::D_FILE);
            widgets::section(ui, &format!("The display file, at {display_file}"));
            self.display.show(ui, memory).or(on_board)
        });
        if let Some(address) = area.inner {
            actions.inspect(address);
        }
    }
}

fn show_legend(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = GLYPH_SIZE;
    ui.add_space(GLYPH_SIZE);
    for contents in LEGEND {
        ui.horizontal(|ui| {
            let code = board::code(contents);
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(GLYPH_SIZE), Sense::hover());
            glyphs::paint(ui.painter(), rect, code, Color32::BLACK, Color32::WHITE);
            ui.label(RichText::new(format!("{code:3}")).monospace().small());
            ui.small(wording::contents(contents));
        });
    }
    for remark in [
        format!("A square's address is {ORIGIN} plus its number."),
        "These bytes are the text of REM line 10. The program prints them into the display file."
            .to_owned(),
        "A byte lights up when it changes. Point at one for its address, or click it for more."
            .to_owned(),
    ] {
        ui.add_space(4.0);
        ui.label(RichText::new(remark).small().weak());
    }
}
