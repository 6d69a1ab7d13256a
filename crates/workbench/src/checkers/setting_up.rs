//! Changes the board by POKEs: one square from its menu, or a whole position from a palette.

use egui::{Button, Response, Sense, Ui, Vec2};
use zeddy_checkers::tape::board;
use zeddy_checkers::{Contents, Piece, Position, Side, Square};

use super::games::Command;
use super::request::Request;
use super::{controls, pieces, wording};
use crate::action::Actions;
use crate::pane::State;
use crate::services::edits;
use crate::{theme, widgets};

/// The palette and its buttons.
pub(super) const HEIGHT: f32 = 72.0;
const SWATCH: f32 = 32.0;
const PIECE_RADIUS: f32 = 12.0;
const CHOICES: [Contents; 5] = [
    Contents::Piece(Piece::man(Side::Red)),
    Contents::Piece(Piece::king(Side::Red)),
    Contents::Piece(Piece::man(Side::Black)),
    Contents::Piece(Piece::king(Side::Black)),
    Contents::Empty,
];

#[derive(Default)]
pub(super) struct SettingUp {
    /// Which of the choices a click puts down.
    brush: usize,
    /// The squares that have been clicked since the last layout.
    clicked: Vec<Square>,
    menu_square: Option<Square>,
}

impl SettingUp {
    pub(super) fn choose(&mut self, square: Square) {
        self.clicked.extend(square.is_dark().then_some(square));
    }

    /// Pokes the squares that have been clicked, and shows a square's menu.
    pub(super) fn use_board(
        &mut self,
        response: &Response,
        pointed: Option<Square>,
        state: State,
        actions: &mut Actions,
    ) {
        let games = &state.services.checkers;
        for square in self.clicked.drain(..) {
            let is_there = games.position()[square] == on(square, CHOICES[self.brush]);
            let contents = if is_there {
                Contents::Empty
            } else {
                CHOICES[self.brush]
            };
            poke([(square, contents)], state, actions);
        }
        if response.secondary_clicked() {
            self.menu_square = pointed.filter(|it| it.is_dark());
        }
        let Some(square) = self.menu_square.filter(|_| games.can_change_board()) else {
            return;
        };
        response.context_menu(|ui| {
            let address = state.radix().address(board::address(square));
            ui.weak(format!("POKE {address}, which is square {square}"));
            for contents in CHOICES.into_iter().filter(|&it| on(square, it) == it) {
                let name = widgets::sentence_case(wording::contents(contents));
                let code = state.radix().byte(board::code(contents));
                let entry = Button::selectable(games.position()[square] == contents, name);
                if ui.add(entry.right_text(code)).clicked() {
                    poke([(square, contents)], state, actions);
                }
            }
        });
    }

    pub(super) fn show_palette(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ui.horizontal(|ui| {
            controls::tighten(ui);
            for (index, contents) in CHOICES.into_iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::click());
                ui.painter()
                    .rect_filled(rect, theme::CORNER, super::board::DARK);
                if let Contents::Piece(piece) = contents {
                    pieces::paint(ui.painter(), rect.center(), PIECE_RADIUS, piece);
                }
                if index == self.brush {
                    widgets::paint_outline(ui.painter(), rect, 3.0, theme::FOCUS);
                }
                if response
                    .on_hover_text(widgets::sentence_case(wording::contents(contents)))
                    .clicked()
                {
                    self.brush = index;
                }
            }
            for (name, position) in [
                ("Clear", Position::empty()),
                ("Opening", Position::opening()),
            ] {
                if ui.button(name).clicked() {
                    poke(Square::all().map(|it| (it, position[it])), state, actions);
                }
            }
        });
        ui.horizontal(|ui| {
            controls::tighten(ui);
            for (side, name) in [
                (Side::Red, "Play: red first"),
                (Side::Black, "Play: black first"),
            ] {
                if widgets::choice(ui, name, side == Side::Red) {
                    actions.ask(Command::Begin(side));
                }
            }
            if ui.button("Cancel").clicked() {
                actions.ask(Command::Serve(Request::Present));
            }
        });
    }
}

/// What a square holds once something is put there. A man on his far row is a king.
fn on(square: Square, contents: Contents) -> Contents {
    let mut position = Position::empty();
    position[square] = contents;
    position.crowned()[square]
}

/// Changes squares in the board's bytes and on the screen, as one step that can be undone.
fn poke(
    changes: impl IntoIterator<Item = (Square, Contents)>,
    state: State,
    actions: &mut Actions,
) {
    let bytes = changes.into_iter().flat_map(|(square, contents)| {
        let code = board::code(on(square, contents));
        board::places(state.session.memory(), square).map(move |address| (address, code))
    });
    actions.ask(edits::Command::Poke(bytes.collect()));
}
