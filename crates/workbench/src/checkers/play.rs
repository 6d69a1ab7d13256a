//! The pane with the board to play on.

use egui::style::ScrollStyle;
use egui::{Key, Label, RichText, ScrollArea, Ui, Vec2, vec2};
use zeddy_checkers::tape::{Stage, board};
use zeddy_checkers::{Against, Computer, Level, Position, Seat, Side, Square, View};

use super::board_input::BoardInput;
use super::games::{Command, Games};
use super::move_list::MoveList;
use super::request::Request;
use super::wording::{self, Message};
use super::{controls, help, notes, players, setting_up, watching};
use crate::action::{Action, Actions};
use crate::pane::{Pane, State, store_changed};
use crate::{focus, theme, widgets};

/// What the board leaves for the piece counts and the moves: a share of the pane, within these limits.
const ROOM_BELOW: (f32, f32, f32) = (0.2, 60.0, 140.0);
const PLAYERS_HEIGHT: f32 = 40.0;
const LEAST_MOVES_HEIGHT: f32 = 18.0;
/// What the moves of a finished game keep, beside any note.
const REVIEW_HEIGHT: f32 = 44.0;
/// With this much, each row of buttons stays one row.
const LEAST_SIZE: Vec2 = vec2(326.0, 120.0);
/// A shorter pane does without the last line.
const TALL: f32 = 520.0;
/// A shorter pane than this, as on a phone, gives all its room to the board. The rest is scrolled to.
const SHORT: f32 = 420.0;
const LAST_LINE_HEIGHT: f32 = 22.0;
const LEVEL_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];

#[derive(Default)]
pub(crate) struct BoardPane {
    input: BoardInput,
    moves: MoveList,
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
            let note = notes::note(games, state.session);
            match Request::for_key(key, note.map_or(&[], |note| note.requests)) {
                Some(Request::Help) => self.is_helping ^= true,
                Some(request) => actions.ask(Command::Serve(request)),
                None if matches!(games.view(), View::Past(_)) && key == Key::ArrowLeft => {
                    actions.ask(Command::Serve(Request::Earlier))
                }
                None if matches!(games.view(), View::Past(_)) && key == Key::ArrowRight => {
                    actions.ask(Command::Serve(Request::Later))
                }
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
            notes::note(games, state.session)
        };
        let is_playing = games.view() == View::Present && games.outcome().is_none();
        let is_watching = games.watching.is_on && games.against() == Against::Tape && is_playing;
        let card_height = match &note {
            _ if games.view() == View::SettingUp => setting_up::HEIGHT,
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
        let has_review = games.outcome().is_some() && !self.is_short;
        let below = below.max(card_height + if has_review { REVIEW_HEIGHT } else { 0.0 });
        let most_height = bottom - ui.cursor().top() - below - ui.spacing().item_spacing.y;
        let (position, hovered) = self.input.show(ui, state, most_height, actions);
        if let Some(square) = hovered {
            actions.pointed = Some(board::address(square));
        }

        let spare =
            bottom - ui.cursor().top() - card_height - if has_review { REVIEW_HEIGHT } else { 0.0 };
        match games.view() {
            View::SettingUp => self.input.setting_up.show_palette(ui, state, actions),
            View::Past(_) => controls::show_choices(
                ui,
                &[Request::Present, Request::PlayOn],
                state.has_keyboard,
                actions,
            ),
            View::Present if spare >= PLAYERS_HEIGHT => self.show_players(ui, games, &position),
            View::Present => {}
        }
        if let Some(note) = &note {
            controls::show_note(ui, note, state.has_keyboard, actions);
        } else if is_watching {
            watching::show(ui, state, actions);
        }
        let room = bottom - ui.cursor().top() - ui.spacing().item_spacing.y;
        if games.view() == View::SettingUp {
            ui.add_space(room.max(0.0));
        } else if room >= LEAST_MOVES_HEIGHT || self.is_short {
            self.moves.show(
                ui,
                games,
                if self.is_short {
                    room.max(REVIEW_HEIGHT)
                } else {
                    room
                },
                actions,
            );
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

    fn least_size(&self) -> Vec2 {
        LEAST_SIZE
    }

    fn hide(&mut self) {
        (self.jumps, self.is_helping) = (None, false);
    }

    fn reads_keys(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let games = &state.services.checkers;
        self.follow(state);
        // Keys that came just before Esc arrive together with it.
        if (self.had_keyboard || state.has_keyboard) && !focus::has_dialog(ui) {
            self.read_keys(ui, state, actions);
        }
        self.had_keyboard = state.has_keyboard;
        self.is_short = ui.available_height() < SHORT;
        controls::show_top_row(ui, state, actions);
        let foot = if self.is_short {
            0.0
        } else {
            controls::row_height(ui)
        };
        let height = (ui.available_height() - foot).max(0.0);
        // A bar that took up room would move the board whenever a note appeared.
        ui.spacing_mut().scroll = ScrollStyle::thin();
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).max_height(height);
        area.show(ui, |ui| {
            self.show_game(ui, state, ui.cursor().top() + height, actions);
            if self.is_short {
                controls::show_bottom_row(ui, games, &mut self.is_helping, actions);
            }
        });
        if !self.is_short {
            controls::show_bottom_row(ui, games, &mut self.is_helping, actions);
        }
        self.is_helping = self.is_helping && help::show(ui, games, actions);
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
