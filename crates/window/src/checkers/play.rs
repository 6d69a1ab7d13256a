//! The pane with the board to play on.

use egui::style::ScrollStyle;
use egui::{Event as Input, Key, Label, RichText, ScrollArea, Ui};
use zeddy_checkers::tape::{Stage, board};
use zeddy_checkers::{Side, Square};

use super::board_input::BoardInput;
use super::games::{Against, Command, Games};
use super::request::Request;
use super::wording::{self, Message};
use super::{controls, help, move_list, players};
use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};
use crate::theme;

/// What the board leaves for the piece counts, and then a note or the moves.
const ROOM_BELOW: f32 = 138.0;
const LAST_LINE_HEIGHT: f32 = 22.0;
const LEAST_MOVES_HEIGHT: f32 = 34.0;

#[derive(Default)]
pub(crate) struct BoardPane {
    input: BoardInput,
    is_helping: bool,
    had_keyboard: bool,
    /// The games' counts when they were last looked at. `None` while hidden.
    changes: Option<u64>,
    jumps: Option<u64>,
}

impl BoardPane {
    /// Returns whether the games have changed.
    fn follow(&mut self, games: &Games) -> bool {
        let has_jumped = store_changed(&mut self.jumps, Some(games.jumps));
        let has_changed = store_changed(&mut self.changes, Some(games.changes));
        if has_jumped {
            self.is_helping = false;
            self.input.start_afresh(games);
        } else if has_changed {
            self.input.follow(games);
        }
        has_jumped || has_changed
    }

    fn serve(&mut self, request: Request, actions: &mut Actions) {
        match request {
            Request::Help => self.is_helping ^= true,
            _ => actions.ask::<Games>(Command::Serve(request)),
        }
    }

    fn read_keys(&mut self, ui: &Ui, state: State, actions: &mut Actions) {
        let games = state.service::<Games>();
        for (key, is_shifted) in pressed_keys(ui) {
            let note = wording::note(games, state.session);
            match Request::for_key(key, note.map_or(&[], |note| note.requests)) {
                Some(request) => self.serve(request, actions),
                None if self.is_helping => {}
                None => self.input.press(key, is_shifted, games),
            }
        }
    }

    fn message(&self, games: &Games, state: State) -> Message {
        if self.input.animation.is_replying() {
            return Message::thinking();
        }
        let mut message = wording::message(games, &self.input.selection, state.session);
        if let Some(reason) = self.input.complaint.as_ref().or(games.refusal.as_ref()) {
            message.complain(reason);
        }
        message
    }

    fn side_to_move(&self, games: &Games) -> Option<Side> {
        match games.stage() {
            _ if self.input.animation.is_replying() => Some(Side::Black),
            _ if games.winner().is_some() => None,
            None | Some(Stage::Asks(_)) => Some(Side::Red),
            Some(stage) => stage.is_working().then_some(Side::Black),
        }
    }

    /// Fits the game into `height` if it can.
    fn show_game(&mut self, ui: &mut Ui, state: State, height: f32) -> Option<Request> {
        let (games, has_keyboard) = (state.service::<Games>(), state.has_keyboard);
        let bottom = ui.cursor().top() + height;
        controls::show_message(ui, &self.message(games, state));
        let most_height = bottom - ui.cursor().top() - ROOM_BELOW;
        let (position, hovered) = self.input.show(ui, games, most_height, has_keyboard);

        let computer = match games.against {
            Against::Tape => "The tape",
            Against::Modern => "Modern",
        };
        players::show_players(ui, &position, computer, self.side_to_move(games));
        let note = wording::note(games, state.session);
        let note = note.filter(|_| !self.input.animation.is_replying());
        let asked = note.and_then(|note| controls::show_note(ui, &note, has_keyboard));
        let room = bottom - ui.cursor().top() - LAST_LINE_HEIGHT;
        move_list::show_moves(ui, games.records(), room.max(LEAST_MOVES_HEIGHT));
        ui.add(Label::new(Self::last_line(state, hovered).small()).truncate());
        asked
    }

    /// Says where the keys go, or what memory holds for the square under the pointer.
    fn last_line(state: State, hovered: Option<Square>) -> RichText {
        match (
            state.has_keyboard,
            hovered,
            state.service::<Games>().against,
        ) {
            (true, ..) => {
                let keys =
                    "Keys go to the board: Tab moves, Enter clicks, Esc returns to the ZX81.";
                RichText::new(keys).color(theme::FOCUS)
            }
            (_, Some(square), Against::Tape) => {
                let address = board::address(square);
                let code = state.session.machine().peek(address);
                RichText::new(format!(
                    "Square {square} is address {address}, which holds {code}."
                ))
                .weak()
            }
            (_, _, Against::Tape) => {
                RichText::new("Keys go to the ZX81. Tab brings them to the board.").weak()
            }
            (_, _, Against::Modern) => RichText::new(
                "Keys go to the ZX81, which sits this game out. Tab brings them to the board.",
            )
            .weak(),
        }
    }
}

impl Pane for BoardPane {
    fn is_offered(&self, state: State) -> bool {
        state.service::<Games>().is_at_hand
    }

    fn watch(&mut self, state: State) -> bool {
        self.follow(state.service())
    }

    fn hide(&mut self) {
        self.jumps = None;
    }

    fn reads_keys(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let games = state.service::<Games>();
        self.follow(games);
        // Keys that came just before Esc arrive together with it.
        let has_keyboard = state.has_keyboard;
        if std::mem::replace(&mut self.had_keyboard, has_keyboard) || has_keyboard {
            self.read_keys(ui, state, actions);
        }
        let on_top = controls::show_top_row(ui, games, self.is_helping);
        let height = ui.available_height();
        // A bar that took up room would move the board whenever a note appeared.
        ui.spacing_mut().scroll = ScrollStyle::thin();
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        let area = ScrollArea::vertical().id_salt(self.is_helping);
        let below = area
            .auto_shrink(false)
            .show(ui, |ui| match self.is_helping {
                true => {
                    help::show(ui, games, actions);
                    None
                }
                false => self.show_game(ui, state, height),
            });
        if let Some(request) = on_top.or(below.inner) {
            self.serve(request, actions);
            ui.request_repaint();
        }
        if let Some(turn) = self.input.finished.take() {
            actions.ask::<Games>(Command::Play(turn));
        }
    }
}

/// Each key that has gone down without Ctrl or Alt, and whether Shift was held.
fn pressed_keys(ui: &Ui) -> Vec<(Key, bool)> {
    let pressed = |input: &Input| match *input {
        Input::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } if !modifiers.command && !modifiers.alt => Some((key, modifiers.shift)),
        _ => None,
    };
    ui.input(|input| input.events.iter().filter_map(pressed).collect())
}
