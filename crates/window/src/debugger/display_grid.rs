//! The display file as a grid of 32 x 24.

use egui::Ui;
use zeddy_basic::{DisplayFile, Memory, charset};

use super::changes::Changes;
use super::grid::{Cell, Grid};

const ROWS: usize = DisplayFile::ROWS;
const COLUMNS: usize = DisplayFile::COLUMNS;

/// Changes are followed by place and not by address, since the whole file moves as the program grows.
#[derive(Default)]
pub(crate) struct DisplayGrid {
    changes: Changes,
}

impl DisplayGrid {
    /// Takes a look, once a tick. Returns whether the grid now looks different.
    pub(crate) fn update(&mut self, memory: Memory, is_paused: bool) -> bool {
        let mut codes = [[charset::NEWLINE; COLUMNS]; ROWS];
        for (places, row) in codes.iter_mut().zip(memory.display_file().rows()) {
            places[..row.codes.len()].copy_from_slice(row.codes);
        }
        self.changes.update(codes.as_flattened(), is_paused)
    }

    /// Call this in place of [`update`](Self::update) while the grid is hidden.
    pub(crate) fn forget(&mut self) {
        self.changes.forget();
    }

    /// Returns the address of the cell that was clicked.
    pub(crate) fn show(&self, ui: &mut Ui, memory: Memory) -> Option<u16> {
        let file = memory.display_file();
        let grid = Grid {
            rows: ROWS,
            columns: COLUMNS,
            first_column: 0,
            cell: &|row, column| {
                file.cell(row, column).map(|cell| Cell {
                    address: cell.address,
                    code: cell.code,
                    glow: self.changes.glow(row * COLUMNS + column),
                })
            },
            place: &|row, column| format!("Row {row}, column {column}"),
        };
        grid.show(ui)
    }
}
