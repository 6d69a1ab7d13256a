//! The two games behind the one board: a service, so that they go on while it is hidden.

use std::hash::{BuildHasher, RandomState};
use std::ops::Deref;
use std::path::PathBuf;

use anyhow::Context;
use egui::Key;
use zeddy_basic::Memory;
use zeddy_checkers::tape::{Program, Stage, board};
use zeddy_checkers::{Against, Computer, Tally, Turn, to_pdn};
use zeddy_monitor::Session;

use super::options::{self, Options};
use super::request::Request;
use super::watching::Watching;
use crate::action::FileDialog;
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::ids::DialogId;
use crate::pace::Speed;
use crate::pane::store_changed;
use crate::service::Service;
use crate::services::loading::{self, Loader};
use crate::settings::Settings;
use crate::shared::Shared;

pub(super) const NEW_GAME: Hotkey =
    Hotkey::command(Key::N, "Checkers: start a new game", |actions| {
        actions.ask::<Games>(Command::Serve(Request::NewGame))
    });
pub(super) const UNDO: Hotkey =
    Hotkey::command(Key::Z, "Checkers: undo your last turn", |actions| {
        actions.ask::<Games>(Command::Serve(Request::Undo))
    })
    .repeating();
pub(super) const REDO: Hotkey = Hotkey::command(Key::Y, "Checkers: redo it", |actions| {
    actions.ask::<Games>(Command::Serve(Request::Redo))
})
.repeating();

pub(crate) enum Command {
    Play(Turn),
    Serve(Request),
    PlayAgainst(Computer),
    FixCrowning(bool),
    /// Whether true speed skips the wait for the program's replies.
    QuickReplies(bool),
    SetWatchingPace(f32),
    WritePdn(PathBuf),
}

/// Panes read the games through it.
pub(crate) struct Games {
    games: zeddy_checkers::Games,
    pub(super) options: Options,
    pub(super) tally: Tally,
    pub(super) watching: Watching,
    /// Whether Checkers is in memory or in the deck. That outlasts a reset, so that it can be loaded again.
    pub(super) is_at_hand: bool,
    /// Counts every change, so that a pane can tell when to look again.
    pub(super) changes: u64,
    /// Counts the changes that are no move: to another game, or another moment of it.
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
    pub(crate) fn new(settings: &mut Settings) -> Self {
        let options: Options = settings.get(options::TABLE);
        let mut games = zeddy_checkers::Games::new(RandomState::new().hash_one(()));
        games.set_level(options.level);
        games.set_fixes_crowning(options.fix_crowning);
        Self {
            games,
            options,
            tally: settings.get(options::TALLY_TABLE),
            watching: Watching::default(),
            is_at_hand: false,
            changes: 0,
            jumps: 0,
            refusal: None,
        }
    }

    /// Whether true speed skips the wait for replies. `None` while there are none to wait for.
    pub(crate) fn has_quick_replies(&self) -> Option<bool> {
        self.is_at_hand.then_some(!self.options.original_pace)
    }

    pub(super) fn refusal(&self) -> Option<&str> {
        let (reason, records) = self.refusal.as_ref()?;
        (*records == self.records().len()).then_some(reason)
    }

    fn refuse(&mut self, reason: String) {
        self.refusal = Some((reason, self.records().len()));
    }

    fn change_options(&mut self, settings: &mut Settings, change: impl FnOnce(&mut Options)) {
        change(&mut self.options);
        settings.set(options::TABLE, &self.options);
    }

    /// Looks at the ZX81.
    fn follow(&mut self, shared: &mut Shared) {
        let has_changed = self.games.follow(&mut shared.session);
        let is_thinking = self.is_tapes_game() && self.tape().stage() == Stage::Thinking;
        self.changes += u64::from(self.watching.read(&shared.session, is_thinking) | has_changed);
        if !has_changed {
            return;
        }
        if let Some(reason) = self.games.take_complaint() {
            self.refuse(reason);
        }
        if let Some((computer, outcome)) = self.games.take_result(&shared.session) {
            let add = |tally: &mut Tally| tally.add(computer, outcome);
            self.tally = shared.settings.update(options::TALLY_TABLE, add);
        }
    }

    fn start_again(&mut self, shared: &mut Shared) {
        shared.session.set_aside();
        if self.games.start_again(&mut shared.session).is_err() {
            shared
                .actions
                .ask::<Loader>(match is_in_deck(&shared.session) {
                    true => loading::Command::LoadAgain { from: 0 },
                    false => loading::Command::OpenCheckers,
                });
        }
    }

    fn fix_crowning(&mut self, is_fixed: bool, settings: &mut Settings) {
        self.change_options(settings, |options| options.fix_crowning = Some(is_fixed));
        self.games.set_fixes_crowning(Some(is_fixed));
    }

    fn play_against(&mut self, computer: Computer, shared: &mut Shared) {
        if let Computer::Modern(level) = computer {
            self.change_options(&mut shared.settings, |options| options.level = level);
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
            Request::Export => return shared.actions.choose_file(pdn_dialog()),
            Request::FixCrowning => self.fix_crowning(true, &mut shared.settings),
            Request::KeepFault => return self.fix_crowning(false, &mut shared.settings),
            Request::EndTurn => games
                .tape_mut()
                .into_iter()
                .for_each(|tape| tape.end_turn()),
            Request::CarryOn => (games.tape_mut().into_iter()).for_each(|it| it.carry_on(session)),
            Request::Help | Request::Resume => {}
        }
        // Whoever plays on against a paused ZX81 means it to run.
        shared.session.resume();
        self.jumps += 1;
    }

    fn write_pdn(&self, path: PathBuf, shared: &mut Shared) {
        let text = to_pdn(self.records(), self.computer(), self.outcome());
        shared.actions.attempt(move |session| {
            let written = session.write_file(&path, text.as_bytes());
            written.with_context(|| path.display().to_string())?;
            Ok(format!("Saved {}", path.display()))
        });
    }
}

impl Service for Games {
    type Command = Command;

    fn perform(&mut self, command: Command, shared: &mut Shared) {
        self.refusal = None;
        // An earlier action of this tick may have replaced the machine.
        self.follow(shared);
        match command {
            Command::Play(turn) => match self.games.play(&turn) {
                Ok(()) => shared.session.resume(),
                Err(reason) => self.refuse(reason.to_string()),
            },
            Command::Serve(request) if self.is_at_hand => self.serve(request, shared),
            Command::Serve(_) => {}
            Command::PlayAgainst(computer) => self.play_against(computer, shared),
            Command::FixCrowning(is_fixed) => self.fix_crowning(is_fixed, &mut shared.settings),
            Command::QuickReplies(is_on) => {
                self.change_options(&mut shared.settings, |it| it.original_pace = !is_on);
            }
            Command::SetWatchingPace(pace) => self.watching.lines_a_second = pace,
            Command::WritePdn(path) => self.write_pdn(path, shared),
        }
        self.follow(shared);
        self.changes += 1;
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        self.follow(shared);
        if !shared.console.is_busy() && self.watching.move_on(&mut shared.session) {
            self.changes += 1;
        }
        let is_at_hand = self.tape().program().is_some() || is_in_deck(&shared.session);
        store_changed(&mut self.is_at_hand, is_at_hand)
    }

    fn wants_full_speed(&mut self, shared: &mut Shared) -> bool {
        self.follow(shared);
        let skips_waits = shared.speed == Speed::TRUE && !self.options.original_pace;
        // The editor takes several frames over each key, the one that ends the turn included.
        let is_working = match self.tape().stage() {
            Stage::Asks(_) => !shared.session.is_ready(),
            stage => stage.is_working(),
        };
        is_working && (skips_waits || !self.is_tapes_game())
    }

    fn holds_machine(&self) -> bool {
        self.watching.thought.is_some()
    }

    fn twin_of(&self, address: u16, session: &Session) -> Option<u16> {
        self.tape().program()?;
        let pairs = board::screen_addresses(Memory::new(session.machine().memory()));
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

fn pdn_dialog() -> FileDialog {
    FileDialog {
        id: DialogId::ExportGame,
        title: "Export the game as PDN",
        extensions: vec!["pdn"],
        save_as: Some("checkers.pdn".into()),
        chosen: |path, actions| actions.ask::<Games>(Command::WritePdn(path)),
    }
}

/// Whether Checkers is the first program on the tape in the deck.
fn is_in_deck(session: &Session) -> bool {
    let first = session.tape().and_then(|tape| tape.programs().next());
    first.is_some_and(|program| Program::find(program.memory()).is_some())
}
