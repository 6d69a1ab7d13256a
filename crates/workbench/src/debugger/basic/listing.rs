//! The program as it stands in memory. A click on a line sets or clears a breakpoint.

use std::ops::Range;

use egui::Ui;
use zeddy_basic::Memory;
use zeddy_basic::charset::Glyph;
use zeddy_session::{Breakpoint, Session};

use crate::action::Actions;
use crate::debugger::breakpoints;
use crate::debugger::list::{self, GUTTER, List};
use crate::theme;

/// The column at which statements start, after the gutter and the line number.
const TEXT_COLUMN: usize = GUTTER + 5;
/// A longer line, such as a REM full of machine code, is cut short.
const MOST_ROWS: usize = 8;
const ELLIPSIS: Glyph = Glyph {
    character: '…',
    inverse: false,
};

/// One row's worth of a line.
struct Piece {
    number: u16,
    address: u16,
    is_first: bool,
    glyphs: Vec<Glyph>,
}

#[derive(Default)]
pub(super) struct Listing {
    program: Vec<u8>,
    /// The rows, and the width to which they are wrapped.
    wrapped: Option<(Vec<Piece>, usize)>,
    /// The running line, or the one that a report names.
    pub(super) marked: Option<u16>,
    wanted: Option<u16>,
    list: List,
}

impl Listing {
    /// Returns whether the program has changed.
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let program = session.memory().program_area();
        let has_changed = program != self.program;
        if has_changed {
            program.clone_into(&mut self.program);
            self.wrapped = None;
        }
        has_changed
    }

    pub(super) fn reveal(&mut self, line: u16) {
        self.wanted = Some(line);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Actions) {
        let width = list::columns(ui).saturating_sub(TEXT_COLUMN).max(1);
        self.wrapped.take_if(|(_, wrapped_to)| *wrapped_to != width);
        let (pieces, _) = self
            .wrapped
            .get_or_insert_with(|| (wrap(session.memory(), width), width));
        if pieces.is_empty() {
            ui.weak("There is no BASIC program in memory.");
            return;
        }
        if let Some(rows) = self.wanted.take().and_then(|line| rows_of(pieces, line)) {
            self.list.reveal(rows);
        }
        self.list.show(ui, "listing", pieces.len(), |row, index| {
            let (row, piece) = (row.clickable(), &pieces[index]);
            let place = Breakpoint::Line {
                number: piece.number,
                condition: None,
            };
            let is_marked = self.marked == Some(piece.number);
            if is_marked {
                row.shade(list::CURRENT);
            }
            if piece.is_first {
                row.gutter(breakpoints::is_set(session, &place), is_marked);
                row.text_before(TEXT_COLUMN - 1, piece.number, theme::TEXT_WEAK);
            }
            row.glyphs(TEXT_COLUMN, &piece.glyphs, theme::TEXT);
            if row.response.secondary_clicked() {
                actions.inspect(piece.address);
            } else if row.response.clicked() && session.now().firmware().is_known() {
                breakpoints::toggle(place, actions);
            } else if row.response.clicked() {
                actions.tell("BASIC lines cannot be followed on an unknown ROM");
            }
        });
    }
}

fn wrap(memory: Memory, width: usize) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for line in memory.lines() {
        let mut glyphs = line.glyphs();
        if glyphs.len() > MOST_ROWS * width {
            glyphs.truncate(MOST_ROWS * width - 1);
            glyphs.push(ELLIPSIS);
        }
        let (mut rest, mut is_first) = (&glyphs[..], true);
        while is_first || !rest.is_empty() {
            let (row, after) = rest.split_at(row_length(rest, width));
            pieces.push(Piece {
                number: line.number,
                address: line.address,
                is_first,
                glyphs: row.to_vec(),
            });
            (rest, is_first) = (after, false);
        }
    }
    pieces
}

/// How many glyphs go on a row: up to a space, if there is one in its second half.
fn row_length(glyphs: &[Glyph], width: usize) -> usize {
    if glyphs.len() <= width {
        return glyphs.len();
    }
    let space = (width / 2..width).rfind(|&at| glyphs[at].character == ' ');
    space.map_or(width, |at| at + 1)
}

fn rows_of(pieces: &[Piece], line: u16) -> Option<Range<usize>> {
    let start = pieces.iter().position(|piece| piece.number == line)?;
    let next_line = (start + 1..pieces.len()).find(|&row| pieces[row].is_first);
    Some(start..next_line.unwrap_or(pieces.len()))
}
