//! The two games behind the one board: a service, so that they go on while it is hidden.

mod commands;

use std::ops::Deref;
use std::time::UNIX_EPOCH;

use egui::{Key, Ui};
use serde::{Deserialize, Serialize};
use zeddy_checkers::tape::{Crowning, Program, Stage, board};
use zeddy_checkers::{Against, Level, Seat, Square, Tally, View};
use zeddy_session::Session;

use super::request::Request;
use super::watching::Watching;
use crate::action::Actions;
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::layout::speed_menu::SkippableWait;
use crate::pace::Speed;
use crate::pane::store_changed;
use crate::service::Service;
use crate::services::{edits, loading};
use crate::shared::Shared;

pub(crate) use commands::Command;

pub(super) const NEW_GAME: Hotkey =
    Hotkey::command(Key::N, "Checkers: start a new game", |actions| {
        actions.ask(Command::Serve(Request::NewGame))
    });
const EARLIER: Hotkey = Hotkey::plain(Key::ArrowLeft, "Checkers: look back a move", |actions| {
    actions.ask(Command::Serve(Request::Earlier))
})
.repeating()
.for_machine();
const LATER: Hotkey = Hotkey::plain(Key::ArrowRight, "Checkers: look on a move", |actions| {
    actions.ask(Command::Serve(Request::Later))
})
.repeating()
.for_machine();

const TABLE: &str = "checkers";
const TALLY_TABLE: &str = "checkers_tally";

/// What is remembered from one run to the next.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Options {
    /// Whether true speed holds for the program's replies too.
    pub(super) original_pace: bool,
    /// Whether to put line 230 right, or to keep its fault. With `None` the referee crowns.
    fix_crowning: Option<bool>,
    has_explained_crowning: bool,
    pub(super) level: Level,
}

impl Options {
    pub(super) fn crowning(self) -> Crowning {
        match self.fix_crowning {
            None => Crowning::ByReferee,
            Some(true) => Crowning::ByProgram,
            Some(false) => Crowning::Never,
        }
    }
}

/// The games and their options. Panes read the games through `Deref`.
pub(crate) struct Games {
    games: zeddy_checkers::Games,
    pub(super) options: Options,
    pub(super) tally: Tally,
    pub(super) watching: Watching,
    /// Whether the player has turned the board round from the way that their side has it.
    is_flipped: bool,
    /// The square of the first man that the referee has ever crowned, until the next turn.
    pub(super) first_crown: Option<Square>,
    /// Whether the ZX81's editor has a use for the arrows.
    is_editing: bool,
    /// Which game is on the board, the turns in it, and whether the board shows the present.
    progress: (Against, usize, bool),
    /// Whether Checkers is in memory, or in the deck with no other program in memory.
    pub(super) is_available: bool,
    /// Counts every change, so that a pane can tell when to look again.
    pub(super) changes: u64,
    /// Counts the changes other than moves, such as an undo or a new game, which are not animated.
    pub(super) jumps: u64,
    /// Why the last turn was not played, with the length of the move list at the time.
    refusal: Option<(String, usize)>,
}

impl Deref for Games {
    type Target = zeddy_checkers::Games;

    fn deref(&self) -> &Self::Target {
        &self.games
    }
}

impl Games {
    pub(crate) fn new(shared: &mut Shared) -> Self {
        let since_1970 = shared.date.duration_since(UNIX_EPOCH).unwrap_or_default();
        let settings = &mut shared.settings;
        let options: Options = settings.get(TABLE);
        let mut games =
            zeddy_checkers::Games::new(since_1970.as_nanos() as u64, shared.host.runner.clone());
        games.set_level(options.level);
        games.set_crowning(options.crowning());
        Self {
            games,
            options,
            tally: settings.get(TALLY_TABLE),
            watching: Watching::default(),
            is_flipped: false,
            first_crown: None,
            is_editing: false,
            progress: Default::default(),
            is_available: false,
            changes: 0,
            jumps: 0,
            refusal: None,
        }
    }

    pub(super) fn refusal(&self) -> Option<&str> {
        let (reason, records) = self.refusal.as_ref()?;
        (*records == self.records().len()).then_some(reason)
    }

    /// Whether black is at the bottom.
    pub(super) fn is_flipped(&self) -> bool {
        self.is_flipped != (self.seat() == Seat::Black)
    }

    /// Whether a change to memory would now be a change to the board.
    pub(super) fn can_change_board(&self) -> bool {
        self.tape().is_at_rest()
    }

    fn refuse(&mut self, reason: String) {
        self.refusal = Some((reason, self.records().len()));
    }

    /// Brings the games up to date with the ZX81's memory.
    fn follow(&mut self, shared: &mut Shared) {
        let has_changed = self.games.follow(&mut shared.session);
        let is_thinking = self.is_tapes_game() && self.tape().stage() == Stage::Thinking;
        self.changes += u64::from(self.watching.read(shared, is_thinking) | has_changed);
        if !has_changed {
            return;
        }
        let turns = self
            .records()
            .iter()
            .filter(|it| it.played.is_some())
            .count();
        let progress = (self.against(), turns, self.view() == View::Present);
        if store_changed(&mut self.progress, progress) {
            shared.actions.ask(edits::Command::Forget);
        }
        if let Some(square) = self.games.take_crowned()
            && !self.options.has_explained_crowning
        {
            (self.first_crown, self.options.has_explained_crowning) = (Some(square), true);
            shared.settings.set(TABLE, &self.options);
        }
        if let Some(reason) = self.games.take_complaint() {
            self.refuse(reason);
        }
        if let Some((computer, outcome)) = self.games.take_result(&shared.session) {
            let add = |tally: &mut Tally| tally.add(computer, outcome);
            self.tally = shared.settings.update(TALLY_TABLE, add);
        }
    }
}

impl Service for Games {
    fn update(&mut self, shared: &mut Shared) -> bool {
        self.follow(shared);
        if !shared.console.is_busy() && self.watching.move_on(&mut shared.session, shared.now) {
            self.changes += 1;
        }
        let now = shared.session.now();
        let is_on_its_way = || self.tape().stage() == Stage::Loading || !now.has_other_program();
        let is_available =
            self.tape().program().is_some() || is_in_deck(&shared.session) && is_on_its_way();
        self.is_editing =
            !self.tape().is_at_rest() || now.is_typing() || !now.typed_so_far().is_empty();
        store_changed(&mut self.is_available, is_available)
    }

    fn wants_full_speed(&mut self, shared: &mut Shared) -> bool {
        self.follow(shared);
        let skips_waits = shared.speed == Speed::TRUE && !self.options.original_pace;
        // The editor takes several frames over each key, the one that ends the turn included.
        let is_working = match self.tape().stage() {
            Stage::Asks(_) => !shared.session.now().is_ready(),
            stage => stage.is_working(),
        };
        is_working && (skips_waits || !self.is_tapes_game())
    }

    fn holds_machine(&self) -> bool {
        self.watching.thought.is_some()
    }

    fn shows_display_file(&self) -> bool {
        self.watching.thought.is_some()
    }

    fn explains_report(&self, session: &Session) -> bool {
        session.now().report().is_some() && Program::find(session.memory()).is_some()
    }

    fn skippable_wait(&self) -> Option<SkippableWait> {
        self.is_available.then_some(SkippableWait {
            is_skipped: !self.options.original_pace,
            set_skipped: |is_on, actions| actions.ask(Command::QuickReplies(is_on)),
            name: "Skip its thinking",
            skipping_hint: "True speed, but flat out while Checkers works on its reply",
            waiting_hint: "A real ZX81 takes about half a minute over each reply in Checkers",
        })
    }

    fn recent_menu(&self, ui: &mut Ui, actions: &mut Actions) {
        if ui.button("Checkers (built in)").clicked() {
            load_built_in(actions);
        }
    }

    fn twin_of(&self, address: u16, session: &Session) -> Option<u16> {
        self.tape().program()?;
        let pairs = board::screen_addresses(session.memory());
        let mut both_ways = pairs.iter().flat_map(|&(of, on)| [(of, on), (on, of)]);
        both_ways.find_map(|(one, twin)| (one == address).then_some(twin))
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) {
        match event {
            Event::Started => {
                self.follow(shared);
                self.jumps += 1;
            }
            Event::Undo => self.step(
                zeddy_checkers::Games::can_undo,
                zeddy_checkers::Games::undo,
                shared,
            ),
            Event::Redo => self.step(
                zeddy_checkers::Games::can_redo,
                zeddy_checkers::Games::redo,
                shared,
            ),
            _ => {}
        }
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        if self.is_editing {
            &[NEW_GAME]
        } else {
            &[NEW_GAME, EARLIER, LATER]
        }
    }
}

fn load_built_in(actions: &mut Actions) {
    if let Some(tape) = actions.report(super::built_in()) {
        actions.ask(loading::Command::Start(Box::new(tape)));
    }
}

/// Whether Checkers is the first program on the tape in the deck.
fn is_in_deck(session: &Session) -> bool {
    let first = session.now().tape().and_then(|tape| tape.programs().next());
    first.is_some_and(|program| Program::find(program.memory()).is_some())
}
