//! The board's 100 bytes, as they change.

use egui::{Color32, RichText, Sense, Ui, Vec2, vec2};
use zeddy_checkers::tape::board::{self, ORIGIN, WIDTH};
use zeddy_checkers::{Contents, Piece, Side, Square};

use super::{watching, wording};
use crate::action::Actions;
use crate::debugger::changes::Changes;
use crate::debugger::grid::{self, Cell, Cursor, Grid, Sizes, Used};
use crate::ids::PaneId;
use crate::pane::{Pane, State, store_changed};
use crate::radix::Radix;
use crate::{glyphs, widgets};

/// The board's rows come after one that has only the byte from which its squares are counted.
const ROWS: usize = WIDTH + 1;
/// Enough for a code.
const LEAST_CELL: Vec2 = vec2(19.0, 12.0);
const CAPTION_HEIGHT: f32 = 34.0;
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
    cursor: Cursor,
}

impl Pane for BytesPane {
    fn is_offered(&self, state: State) -> bool {
        state.services.checkers.is_available
    }

    fn least_size(&self) -> Vec2 {
        grid::GUTTER + LEAST_CELL * vec2(WIDTH as f32, ROWS as f32) + vec2(0.0, CAPTION_HEIGHT)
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
        let bytes = state
            .session
            .memory()
            .between(ORIGIN, board::ADDRESSES.end() + 1);
        self.changes.update(bytes, state.session.is_paused())
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let origin = state.radix().address(ORIGIN);
        let caption = format!(
            "The board as the program keeps it: square N is the byte at {origin}\u{A0}+\u{A0}N."
        );
        widgets::caption(ui, &caption, true);
        let mut room = ui.available_size();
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
    fn show_grid(&mut self, ui: &mut Ui, room: Vec2, state: State, actions: &mut Actions) {
        let memory = state.session.memory();
        let number = |row: usize, column: usize| (row * WIDTH + column + 1).checked_sub(WIDTH);
        let thought = state.services.checkers.watching.thought.iter();
        let tested: Vec<_> = thought.flat_map(watching::tested).collect();
        let grid = Grid {
            pane: PaneId::BoardMemory,
            first_column: 1,
            takes_characters: false,
            cell: &|row, column| {
                let number = number(row, column)?;
                let address = ORIGIN + number as u16;
                let mut marks = tested.iter().filter(|(byte, ..)| byte.address == address);
                Some(Cell {
                    address,
                    code: memory.byte(address),
                    glow: self.changes.glow(number),
                    outline: marks.next().map(|&(.., colour)| colour),
                })
            },
            place: &|row, column| match number(row, column).unwrap_or(0) as u8 {
                0 => "The last letter of REM AAA, from which the squares are counted".to_owned(),
                number if let Some(square) = Square::new(number) => {
                    let contents = board::position(memory)[square];
                    format!("Square {square}: {}", wording::contents(contents))
                }
                number => format!("Square {number}: the frame"),
            },
        };
        let sizes = Sizes::fitting(room, &Used::all(true, [ROWS, WIDTH]), state.radix());
        grid.show(ui, &sizes, &mut self.cursor, state, actions);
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
