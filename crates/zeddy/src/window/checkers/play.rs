//! The pane with the board to play on.

use std::cell::Cell;
use std::rc::Rc;

use egui::style::ScrollStyle;
use egui::{Event as Input, Key, Label, RichText, ScrollArea, Ui};
use zeddy_checkers::tape::{Stage, TapeGame, board};
use zeddy_checkers::{Side, Square};

use super::controls::{self, NEW_GAME, Request, UNDO};
use super::games::{self, Against, Games};
use super::hand::Hand;
use super::wording::{self, Message};
use super::{help, score};
use crate::window::host::{Host, Keyboard};
use crate::window::pane::{Event, Hotkey, Pane};
use crate::window::{theme, widgets};

const TITLE: &str = "Board";
/// What the board leaves for the piece counts, and then a note or the moves.
const ROOM_BELOW: f32 = 138.0;
const LAST_LINE_HEIGHT: f32 = 22.0;
const LEAST_MOVES_HEIGHT: f32 = 34.0;

pub(super) struct PlayPane {
    is_offered: Rc<Cell<bool>>,
    games: Games,
    hand: Hand,
    is_helping: bool,
    has_changed: bool,
    had_keyboard: bool,
}

impl PlayPane {
    pub(super) fn new(host: &mut Host, is_offered: Rc<Cell<bool>>) -> Self {
        Self {
            is_offered,
            games: Games::new(host),
            hand: Hand::default(),
            is_helping: false,
            has_changed: false,
            had_keyboard: false,
        }
    }

    fn follow(&mut self, host: &mut Host) {
        if self.games.follow(&mut host.session) {
            self.has_changed = true;
            self.hand.follow(&self.games);
        }
    }

    fn serve(&mut self, request: Request, host: &mut Host) {
        let games = &mut self.games;
        self.is_helping = request == Request::Help && !self.is_helping;
        match request {
            Request::Help => return,
            Request::SwitchOpponent => {
                games.against = match games.against {
                    Against::Tape => Against::Modern,
                    Against::Modern => Against::Tape,
                };
            }
            Request::NewGame => games.start_again(host),
            Request::Undo => games.undo(&mut host.session),
            Request::FixCrowning => {
                games.change_options(host, |options| options.fix_crowning = Some(true));
                games.tape.fix_crowning(&mut host.session);
            }
            Request::KeepFault => {
                games.change_options(host, |options| options.fix_crowning = Some(false));
            }
            Request::EndTurn => games.tape.end_turn(),
            Request::CarryOn => games.tape.carry_on(&host.session),
            Request::Resume => {}
        }
        if !matches!(request, Request::SwitchOpponent | Request::KeepFault) {
            self.resume(host);
        }
        self.hand.start_afresh(&self.games);
        self.has_changed = true;
    }

    /// Whoever plays on against a paused ZX81 means it to run.
    fn resume(&self, host: &mut Host) {
        if self.games.against == Against::Tape {
            host.session.resume();
        }
    }

    fn read_keys(&mut self, ui: &Ui, host: &mut Host) {
        for (key, is_shifted) in pressed_keys(ui) {
            let note = wording::note(&self.games, &host.session);
            match Request::for_key(key, note.as_ref()) {
                Some(request) => self.serve(request, host),
                None if self.is_helping => {}
                None => self.hand.press(key, is_shifted, &mut self.games),
            }
        }
    }

    fn message(&self, host: &Host) -> Message {
        if self.hand.animation.is_replying() {
            return Message::thinking();
        }
        let mut message = wording::message(&self.games, &self.hand.selection, &host.session);
        if let Some(reason) = &self.hand.complaint {
            message.complain(reason);
        }
        message
    }

    fn side_to_move(&self) -> Option<Side> {
        match self.games.stage() {
            _ if self.hand.animation.is_replying() => Some(Side::Black),
            _ if self.games.winner().is_some() => None,
            None | Some(Stage::Asks(_)) => Some(Side::Red),
            Some(stage) => stage.is_working().then_some(Side::Black),
        }
    }

    /// Fits the game into `height` if it can.
    fn show_game(&mut self, ui: &mut Ui, host: &mut Host, height: f32) -> Option<Request> {
        let bottom = ui.cursor().top() + height;
        let has_keyboard = host.keyboard == Keyboard::Pane;
        controls::show_message(ui, &self.message(host));
        let most_height = bottom - ui.cursor().top() - ROOM_BELOW;
        let (position, hovered) = self
            .hand
            .show(ui, &mut self.games, most_height, has_keyboard);

        let computer = match self.games.against {
            Against::Tape => "The tape",
            Against::Modern => "Modern",
        };
        score::show_players(ui, &position, computer, self.side_to_move());
        let note = wording::note(&self.games, &host.session);
        let note = note.filter(|_| !self.hand.animation.is_replying());
        let asked = note.and_then(|note| controls::show_note(ui, &note, has_keyboard));
        let room = bottom - ui.cursor().top() - LAST_LINE_HEIGHT;
        score::show_moves(ui, self.games.records(), room.max(LEAST_MOVES_HEIGHT));
        ui.add(Label::new(self.last_line(host, hovered).small()).truncate());
        asked
    }

    /// Says where the keys go, or what memory holds for the square under the pointer.
    fn last_line(&self, host: &Host, hovered: Option<Square>) -> RichText {
        match (host.keyboard, hovered, self.games.against) {
            (Keyboard::Pane, ..) => {
                let keys =
                    "Keys go to the board: Tab moves, Enter clicks, Esc returns to the ZX81.";
                RichText::new(keys).color(theme::FOCUS)
            }
            (_, Some(square), Against::Tape) => {
                let address = board::address(square);
                let code = host.session.machine().peek(address);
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

impl Pane for PlayPane {
    fn title(&self) -> &'static str {
        TITLE
    }

    /// The tab outlasts a reset, so that the game can be loaded again.
    fn is_offered(&self) -> bool {
        self.is_offered.get()
    }

    fn update(&mut self, host: &mut Host, is_shown: bool) -> bool {
        self.follow(host);
        let is_at_hand = self.games.tape.program().is_some() || games::is_in_deck(&host.session);
        let was_at_hand = self.is_offered.replace(is_at_hand);
        if is_at_hand && !was_at_hand && host.preferences.panes {
            host.show_pane(TITLE);
        }
        std::mem::take(&mut self.has_changed) && is_shown
    }

    fn wants_full_speed(&mut self, host: &mut Host) -> bool {
        self.follow(host);
        self.games.tape.stage().is_working() && !self.games.options().original_pace
    }

    fn toolbar(&mut self, ui: &mut Ui, host: &mut Host) {
        let mut is_on = self.games.options().original_pace;
        if self.is_offered()
            && widgets::switch(ui, &mut is_on, "Original pace")
                .on_hover_text("A real ZX81 takes about half a minute over each reply in Checkers. With this off, the wait is skipped.")
                .changed()
        {
            self.games.change_options(host, |options| options.original_pace = is_on);
        }
    }

    fn reads_keys(&self) -> bool {
        true
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[NEW_GAME, UNDO]
    }

    fn handle(&mut self, event: &Event, host: &mut Host) {
        match event {
            Event::Started => {
                self.games.tape = TapeGame::default();
                self.hand.follow(&self.games);
            }
            Event::Hotkey(NEW_GAME) if self.is_offered() => self.serve(Request::NewGame, host),
            Event::Hotkey(UNDO) if self.is_offered() => self.serve(Request::Undo, host),
            _ => {}
        }
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        // Keys that came just before Esc arrive together with it.
        let has_keyboard = host.keyboard == Keyboard::Pane;
        if std::mem::replace(&mut self.had_keyboard, has_keyboard) || has_keyboard {
            self.read_keys(ui, host);
        }
        let on_top = controls::show_top_row(ui, &self.games, self.is_helping);
        let height = ui.available_height();
        // A bar that took up room would move the board whenever a note appeared.
        ui.spacing_mut().scroll = ScrollStyle::thin();
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        let area = ScrollArea::vertical().id_salt(self.is_helping);
        let below = area
            .auto_shrink(false)
            .show(ui, |ui| match self.is_helping {
                true => {
                    help::show(ui, &mut self.games, host);
                    None
                }
                false => self.show_game(ui, host, height),
            });
        if let Some(request) = on_top.or(below.inner) {
            self.serve(request, host);
            ui.request_repaint();
        }
        if std::mem::take(&mut self.hand.has_played) {
            self.resume(host);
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
