//! The pane with the board to play on.

use egui::style::ScrollStyle;
use egui::{Key, Label, RichText, ScrollArea, Ui};
use zeddy_checkers::tape::{Stage, board};
use zeddy_checkers::{Against, Computer, Level, Side, Square};

use super::board_input::BoardInput;
use super::games::{Command, Games};
use super::request::Request;
use super::wording::{self, Message};
use super::{controls, help, move_list, players, watching};
use crate::action::{Action, Actions};
use crate::pane::{Pane, State, store_changed};
use crate::{focus, theme};

/// What the board leaves for the piece counts and the moves: a share of the pane, within these limits.
const ROOM_BELOW: (f32, f32, f32) = (0.2, 60.0, 140.0);
const PLAYERS_HEIGHT: f32 = 40.0;
const LEAST_MOVES_HEIGHT: f32 = 18.0;
/// A shorter pane does without the last line.
const TALL: f32 = 520.0;
/// A shorter pane than this, as on a phone, gives all its room to the board. The rest is scrolled to.
const SHORT: f32 = 420.0;
const LAST_LINE_HEIGHT: f32 = 22.0;
const LEVEL_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];

#[derive(Default)]
pub(crate) struct BoardPane {
    input: BoardInput,
    is_helping: bool,
    is_short: bool,
    had_keyboard: bool,
    /// The games' counts when they were last looked at. `None` while hidden.
    changes: Option<u64>,
    jumps: Option<u64>,
}

impl BoardPane {
    /// Returns whether the games have changed.
    fn follow(&mut self, state: State) -> bool {
        let games = &state.services.checkers;
        self.input.animation.now = state.now;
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

    fn read_keys(&mut self, ui: &Ui, state: State, actions: &mut Actions) {
        let games = &state.services.checkers;
        let events = ui.input(|input| input.events.clone());
        let presses = events.iter().filter_map(focus::key_press);
        for (key, held) in presses.filter(|(_, held)| !held.command && !held.alt) {
            if let Some((_, level)) = LEVEL_KEYS.iter().zip(Level::ALL).find(|it| *it.0 == key) {
                actions.ask(Command::PlayAgainst(Computer::Modern(level)));
                continue;
            }
            let note = wording::note(games, state.session);
            match Request::for_key(key, note.map_or(&[], |note| note.requests)) {
                Some(Request::Help) => self.is_helping ^= true,
                Some(request) => actions.ask(Command::Serve(request)),
                None if self.is_helping => {}
                None => self.input.press(key, held.shift, games),
            }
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
            _ if self.input.animation.is_replying() => Some(Side::Black),
            _ if games.outcome().is_some() => None,
            None if games.choices().is_empty() => Some(Side::Black),
            None | Some(Stage::Asks(_)) => Some(Side::Red),
            Some(stage) => stage.is_working().then_some(Side::Black),
        }
    }

    /// Fits the game above `bottom`. A note always gets its room, from the board if need be.
    fn show_game(&mut self, ui: &mut Ui, state: State, bottom: f32, actions: &mut Actions) {
        let (games, height) = (&state.services.checkers, bottom - ui.cursor().top());
        let has_last_line = height >= TALL;
        let bottom = bottom - if has_last_line { LAST_LINE_HEIGHT } else { 0.0 };
        controls::show_message(ui, &self.message(games, state));

        let is_busy = self.input.animation.is_replying() || games.watching.thought.is_some();
        let note = if is_busy {
            None
        } else {
            wording::note(games, state.session)
        };
        let is_watching = games.watching.is_on && games.against() == Against::Tape;
        let card_height = match &note {
            Some(note) => controls::note_height(ui, note),
            None if is_watching => watching::HEIGHT,
            None => 0.0,
        };
        let (share, least, most) = ROOM_BELOW;
        let below = if self.is_short {
            0.0
        } else {
            (height * share).clamp(least, most)
        };
        let below = below.max(card_height);
        let most_height = bottom - ui.cursor().top() - below - ui.spacing().item_spacing.y;
        let (position, hovered) = self.input.show(ui, state, most_height);
        if let Some(square) = hovered {
            actions.pointed = Some(board::address(square));
        }

        if bottom - ui.cursor().top() - card_height >= PLAYERS_HEIGHT {
            let computer = controls::opponent(games).to_string();
            let to_move = self.side_to_move(games);
            ui.columns_const(|[left, right]| {
                players::show(left, &position, Side::Red, "You", to_move);
                players::show(right, &position, Side::Black, &computer, to_move);
            });
        }
        if let Some(note) = &note {
            controls::show_note(ui, note, state.has_keyboard, actions);
        } else if is_watching {
            watching::show(ui, state, actions);
        }
        let room = bottom - ui.cursor().top() - ui.spacing().item_spacing.y;
        if room >= LEAST_MOVES_HEIGHT {
            move_list::show_moves(ui, games.records(), room);
        }
        if has_last_line {
            ui.add(Label::new(last_line(state, hovered).small()).truncate());
        }
    }
}

impl Pane for BoardPane {
    fn is_offered(&self, state: State) -> bool {
        state.services.checkers.is_available
    }

    fn watch(&mut self, state: State) -> bool {
        self.follow(state)
    }

    fn hide(&mut self) {
        self.jumps = None;
    }

    fn reads_keys(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let games = &state.services.checkers;
        self.follow(state);
        // Keys that came just before Esc arrive together with it.
        if self.had_keyboard || state.has_keyboard {
            self.read_keys(ui, state, actions);
        }
        self.had_keyboard = state.has_keyboard;
        self.is_short = ui.available_height() < SHORT;
        controls::show_top_row(ui, games, actions);
        let foot = if self.is_short {
            0.0
        } else {
            controls::row_height(ui)
        };
        let height = (ui.available_height() - foot).max(0.0);
        // A bar that took up room would move the board whenever a note appeared.
        ui.spacing_mut().scroll = ScrollStyle::thin();
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        let area = ScrollArea::vertical().id_salt(self.is_helping);
        let area = area.auto_shrink(false).max_height(height);
        area.show(ui, |ui| {
            if self.is_helping {
                help::show(ui, games, actions)
            } else {
                self.show_game(ui, state, ui.cursor().top() + height, actions)
            }
            if self.is_short {
                controls::show_bottom_row(ui, games, &mut self.is_helping, actions);
            }
        });
        if !self.is_short {
            controls::show_bottom_row(ui, games, &mut self.is_helping, actions);
        }
        for square in self.input.touched.drain(..) {
            actions.push(Action::Light(board::address(square)));
        }
        if let Some(turn) = self.input.finished.take() {
            actions.ask(Command::Play(turn));
        }
    }
}

/// Says where the keys go, or what memory holds for the square under the pointer.
fn last_line(state: State, hovered: Option<Square>) -> RichText {
    if state.has_keyboard {
        let keys = "Keys go to the board: Tab moves, Enter clicks, Esc returns to the ZX81.";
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
