//! Shares out the pane's height: the message, the board, and what lies under it.

use egui::{Label, RichText, Ui, Vec2};
use zeddy_checkers::tape::{Stage, board};
use zeddy_checkers::{Against, Position, Seat, Side, Square, View};

use super::board_input::BoardInput;
use super::games::Games;
use super::move_list::MoveList;
use super::request::Request;
use super::wording::{self, Message};
use super::{controls, notes, players, setting_up, watching};
use crate::action::Actions;
use crate::pane::State;
use crate::{theme, widgets};

/// What the board leaves for the piece counts and the moves: a share of the pane, within these limits.
const ROOM_BELOW: (f32, f32, f32) = (0.2, 60.0, 140.0);
const PLAYERS_HEIGHT: f32 = 40.0;
const LEAST_MOVES_HEIGHT: f32 = 18.0;
/// What the moves of a finished game keep, beside any note.
const REVIEW_HEIGHT: f32 = 44.0;
/// A shorter pane does without the last line.
const LEAST_FOR_LAST_LINE: f32 = 520.0;
const LAST_LINE_HEIGHT: f32 = 22.0;
const LEAST_TALL: f32 = 420.0;
/// The room that all but the board needs beside it.
const LEAST_COLUMN: f32 = 240.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Tall,
    /// As on a phone, the board has all the height, and the rest is scrolled to.
    Short,
    /// The same, with the board at the side.
    Wide,
}

impl Shape {
    pub(super) fn of(size: Vec2) -> Self {
        match size {
            _ if size.y >= LEAST_TALL => Self::Tall,
            _ if size.x >= size.y + LEAST_COLUMN => Self::Wide,
            _ => Self::Short,
        }
    }
}

#[derive(Default)]
pub(super) struct Table {
    pub(super) input: BoardInput,
    moves: MoveList,
}

impl Table {
    /// A note always gets its room, from the board if need be.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        shape: Shape,
        state: State,
        height: f32,
        actions: &mut Actions,
    ) {
        let (games, has_last_line) = (&state.services.checkers, height >= LEAST_FOR_LAST_LINE);
        let bottom =
            ui.cursor().top() + height - if has_last_line { LAST_LINE_HEIGHT } else { 0.0 };
        let room = |ui: &Ui| bottom - ui.cursor().top() - ui.spacing().item_spacing.y;
        controls::show_message(ui, &self.message(games, state), shape == Shape::Short);

        let is_busy = self.input.animation.is_replying() || games.watching.thought.is_some();
        let note = notes::note(games, state.session).filter(|_| !is_busy);
        let is_playing = games.view() == View::Present && games.outcome().is_none();
        let is_watching = games.watching.is_on && games.against() == Against::Tape && is_playing;
        let mut needed = match &note {
            _ if games.view() == View::SettingUp => setting_up::HEIGHT,
            Some(note) => controls::note_height(ui, note),
            None if is_watching => watching::HEIGHT,
            None => 0.0,
        };
        let (share, least, most) = ROOM_BELOW;
        let (position, hovered) = match shape {
            Shape::Tall => {
                needed += games.outcome().map_or(0.0, |_| REVIEW_HEIGHT);
                let below = (height * share).clamp(least, most).max(needed);
                self.input.show(ui, state, room(ui) - below, actions)
            }
            Shape::Short => {
                self.input
                    .show(ui, state, bottom - ui.cursor().top() - needed, actions)
            }
            Shape::Wide => (games.position(), None),
        };

        let choices = [Request::Present, Request::PlayOn];
        match games.view() {
            View::SettingUp => return self.input.setting_up.show_palette(ui, state, actions),
            View::Past(_) => controls::show_choices(ui, &choices, state.has_keyboard, actions),
            View::Present if room(ui) - needed >= PLAYERS_HEIGHT => {
                self.show_players(ui, games, &position)
            }
            View::Present => {}
        }
        if let Some(note) = &note {
            controls::show_note(ui, note, state.has_keyboard, actions);
        } else if is_watching {
            watching::show(ui, state, actions);
        }
        let moves_height = if shape == Shape::Tall {
            room(ui)
        } else {
            REVIEW_HEIGHT
        };
        if moves_height >= LEAST_MOVES_HEIGHT {
            self.moves.show(ui, games, moves_height, actions);
        }
        if has_last_line {
            ui.add(Label::new(last_line(state, hovered).small()).truncate());
        }
    }

    fn message(&self, games: &Games, state: State) -> Message {
        if self.input.animation.is_replying() {
            return Message::thinking("");
        }
        let mut message = wording::message(games, &self.input.selection, state);
        if let Some(reason) = self.input.complaint.as_deref().or(games.refusal()) {
            message.complain(reason);
        }
        message
    }

    fn side_to_move(&self, games: &Games) -> Option<Side> {
        match games.stage() {
            _ if self.input.animation.is_replying() => {
                games.records().last().map(|it| it.to_move.other())
            }
            _ if games.outcome().is_some() => None,
            None => Some(games.side_to_move()),
            Some(Stage::Asks(_)) => Some(Side::Red),
            Some(stage) => stage.is_working().then_some(Side::Black),
        }
    }

    fn show_players(&self, ui: &mut Ui, games: &Games, position: &Position) {
        ui.columns_const(|columns: &mut [Ui; 2]| {
            for (ui, side) in columns.iter_mut().zip([Side::Red, Side::Black]) {
                let name = match games.seat() {
                    Seat::Both => widgets::sentence_case(side),
                    seat if seat.has(side) => "You".to_owned(),
                    _ => controls::opponent(games).to_string(),
                };
                players::show(ui, position, side, &name, self.side_to_move(games));
            }
        });
    }
}

/// Says where the keys go, or what memory holds for the square under the pointer.
fn last_line(state: State, hovered: Option<Square>) -> RichText {
    if state.has_keyboard {
        let keys = "Tab moves, Enter clicks, and Esc gives the keys to the ZX81.";
        return RichText::new(keys).color(theme::FOCUS);
    }
    let Some(square) = hovered else {
        return RichText::new("Keys go to the ZX81. Tab brings them to the board.").weak();
    };
    let (address, radix) = (board::address(square), state.radix());
    let code = radix.byte(state.session.machine().peek(address));
    let address = radix.address(address);
    let text = format!("Square {square} is address {address}, which holds {code}.");
    RichText::new(text).weak()
}
