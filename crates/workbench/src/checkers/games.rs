//! The two games behind the one board: a service, so that they go on while it is hidden.

use std::ops::Deref;
use std::time::UNIX_EPOCH;

use egui::{Key, Ui};
use serde::{Deserialize, Serialize};
use zeddy_checkers::tape::{Program, Stage, board};
use zeddy_checkers::{Against, Computer, Level, Tally, Turn, to_pdn};
use zeddy_session::Session;

use super::request::Request;
use super::watching::Watching;
use crate::action::{Action, Actions};
use crate::event::Event;
use crate::host::FileRequest;
use crate::hotkey::Hotkey;
use crate::ids::PaneId;
use crate::layout::speed_menu::SkippableWait;
use crate::pace::Speed;
use crate::pane::store_changed;
use crate::service::Service;
use crate::services::loading;
use crate::shared::Shared;

pub(super) const NEW_GAME: Hotkey =
    Hotkey::command(Key::N, "Checkers: start a new game", |actions| {
        actions.ask(Command::Serve(Request::NewGame))
    });
pub(super) const UNDO: Hotkey =
    Hotkey::command(Key::Z, "Checkers: undo your last turn", |actions| {
        actions.ask(Command::Serve(Request::Undo))
    })
    .repeating();
pub(super) const REDO: Hotkey = Hotkey::command(Key::Y, "Checkers: redo it", |actions| {
    actions.ask(Command::Serve(Request::Redo))
})
.repeating();

const TABLE: &str = "checkers";
const TALLY_TABLE: &str = "checkers_tally";

/// What is remembered from one run to the next.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Options {
    /// Whether true speed holds for the program's replies too.
    pub(super) original_pace: bool,
    /// Whether to put line 230 right. `None` until the player has been asked.
    pub(super) fix_crowning: Option<bool>,
    pub(super) level: Level,
}

pub(crate) enum Command {
    Play(Turn),
    Serve(Request),
    PlayAgainst(Computer),
    FixCrowning(bool),
    /// Whether true speed skips the wait for the program's replies.
    QuickReplies(bool),
    SetWatchingPace(f32),
}

/// The games and their options. Panes read the games through `Deref`.
pub(crate) struct Games {
    games: zeddy_checkers::Games,
    pub(super) options: Options,
    pub(super) tally: Tally,
    pub(super) watching: Watching,
    /// Whether Checkers is in memory or in the deck. That outlasts a reset, so that it can be loaded again.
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
        games.set_fixes_crowning(options.fix_crowning);
        Self {
            games,
            options,
            tally: settings.get(TALLY_TABLE),
            watching: Watching::default(),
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
        if let Some(reason) = self.games.take_complaint() {
            self.refuse(reason);
        }
        if let Some((computer, outcome)) = self.games.take_result(&shared.session) {
            let add = |tally: &mut Tally| tally.add(computer, outcome);
            self.tally = shared.settings.update(TALLY_TABLE, add);
        }
    }

    fn start_again(&mut self, shared: &mut Shared) {
        shared.session.keeping().keep_copy();
        if self.games.start_again(&mut shared.session).is_err() {
            if is_in_deck(&shared.session) {
                shared.actions.ask(loading::Command::LoadAgain { from: 0 });
            } else {
                load_built_in(&mut shared.actions);
            }
        }
    }

    fn fix_crowning(&mut self, is_fixed: bool) {
        self.options.fix_crowning = Some(is_fixed);
        self.games.set_fixes_crowning(Some(is_fixed));
    }

    fn play_against(&mut self, computer: Computer, shared: &mut Shared) {
        if let Computer::Modern(level) = computer {
            self.options.level = level;
            self.games.set_level(level);
        }
        self.games.switch_to(match computer {
            Computer::Tape => Against::Tape,
            _ => Against::Modern,
        });
        shared.session.resume();
        self.jumps += 1;
    }

    fn serve(&mut self, request: Request, shared: &mut Shared) {
        let (games, session) = (&mut self.games, &mut shared.session);
        match request {
            Request::SwitchOpponent => games.switch_to(match games.against() {
                Against::Tape => Against::Modern,
                Against::Modern => Against::Tape,
            }),
            Request::NewGame => self.start_again(shared),
            Request::Undo => games.undo(session),
            Request::Redo => games.redo(session),
            Request::Hint => return games.ask_for_hint(),
            Request::Watch => return self.watching.is_on ^= true,
            Request::Export => {
                let text = to_pdn(games.records(), games.computer(), games.outcome());
                let request = FileRequest::save("Export the game as PDN", "checkers.pdn");
                return shared.actions.save_as(request, |_| text.into_bytes());
            }
            Request::FixCrowning => self.fix_crowning(true),
            Request::KeepFault => return self.fix_crowning(false),
            Request::EndTurn if let Some(tape) = games.tape_mut() => tape.end_turn(),
            Request::CarryOn if let Some(tape) = games.tape_mut() => tape.carry_on(session),
            Request::EndTurn | Request::CarryOn | Request::Help | Request::Resume => {}
        }
        // A player who goes on with the game wants the ZX81 to run, even if it was paused.
        shared.session.resume();
        self.jumps += 1;
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        self.refusal = None;
        // An earlier action of this tick may have replaced the machine.
        self.follow(shared);
        match command {
            Command::Play(turn) => match self.games.play(&turn) {
                Ok(()) => shared.session.resume(),
                Err(reason) => self.refuse(reason.to_string()),
            },
            Command::Serve(request) if self.is_available => self.serve(request, shared),
            Command::Serve(_) => {}
            Command::PlayAgainst(computer) => self.play_against(computer, shared),
            Command::FixCrowning(is_fixed) => self.fix_crowning(is_fixed),
            Command::QuickReplies(is_on) => self.options.original_pace = !is_on,
            Command::SetWatchingPace(pace) => self.watching.lines_a_second = pace,
        }
        shared.settings.set(TABLE, &self.options);
        self.follow(shared);
        self.changes += 1;
    }
}

impl Service for Games {
    fn update(&mut self, shared: &mut Shared) -> bool {
        self.follow(shared);
        if !shared.console.is_busy() && self.watching.move_on(&mut shared.session, shared.now) {
            self.changes += 1;
        }
        let is_available = self.tape().program().is_some() || is_in_deck(&shared.session);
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

    fn skippable_wait(&self) -> Option<SkippableWait> {
        self.is_available.then_some(SkippableWait {
            is_skipped: !self.options.original_pace,
            set_skipped: |is_on, actions| actions.ask(Command::QuickReplies(is_on)),
            name: "Quick replies",
            skipping_hint: "True speed, but flat out while Checkers works on its reply",
            waiting_hint: "A real ZX81 takes about half a minute over each reply in Checkers",
        })
    }

    fn recent_menu(&self, ui: &mut Ui, actions: &mut Actions) {
        if ui.button("Checkers (built in)").clicked() {
            load_built_in(actions);
            actions.push(Action::ShowPane(PaneId::Board));
        }
    }

    fn twin_of(&self, address: u16, session: &Session) -> Option<u16> {
        self.tape().program()?;
        let pairs = board::screen_addresses(session.memory());
        let mut both_ways = pairs.iter().flat_map(|&(of, on)| [(of, on), (on, of)]);
        both_ways.find_map(|(one, twin)| (one == address).then_some(twin))
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) {
        if matches!(event, Event::Started) {
            self.follow(shared);
            self.jumps += 1;
        }
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[NEW_GAME, UNDO, REDO]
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
