//! The two games behind the one board: a service, so that they go on while it is hidden.

use std::hash::{BuildHasher, RandomState};

use egui::{Key, Ui};
use serde::{Deserialize, Serialize};
use zeddy_checkers::tape::{Program, Stage, TapeGame};
use zeddy_checkers::{ModernGame, Opponent, Position, Record, Side, Turn};
use zeddy_monitor::Session;

use super::request::Request;
use crate::action::{Action, Actions};
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::ids::PaneId;
use crate::pane::store_changed;
use crate::service::Service;
use crate::services::loading::{self, Loader};
use crate::settings::Settings;
use crate::shared::Shared;
use crate::widgets;

const SETTINGS_TABLE: &str = "checkers";

pub(super) const NEW_GAME: Hotkey =
    Hotkey::command(Key::N, "Checkers: start a new game", |actions| {
        actions.ask::<Games>(Command::Serve(Request::NewGame))
    });
pub(super) const UNDO: Hotkey =
    Hotkey::command(Key::Z, "Checkers: undo your last turn", |actions| {
        actions.ask::<Games>(Command::Serve(Request::Undo))
    })
    .repeating();

pub(crate) enum Command {
    Play(Turn),
    Serve(Request),
    SetOptions(Options),
}

/// What is remembered from one run to the next.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    pub(super) original_pace: bool,
    /// Whether to put line 230 right. `None` until the player has been asked.
    pub(super) fix_crowning: Option<bool>,
}

/// Who has black.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Against {
    Tape,
    Modern,
}

/// Both games go on while the other is on the board.
pub(crate) struct Games {
    pub(super) against: Against,
    pub(super) tape: TapeGame,
    modern: ModernGame,
    options: Options,
    /// Whether Checkers is in memory or in the deck. That outlasts a reset, so that it can be loaded again.
    pub(super) is_at_hand: bool,
    /// Counts every change, so that a pane can tell when to look again.
    pub(super) changes: u64,
    /// Counts the changes that are no move: to another game, or another moment of it.
    pub(super) jumps: u64,
    /// Why the last turn was not played.
    pub(super) refusal: Option<String>,
}

impl Games {
    pub(crate) fn new(settings: &mut Settings) -> Self {
        let seed = RandomState::new().hash_one(());
        Self {
            against: Against::Tape,
            tape: TapeGame::default(),
            modern: ModernGame::new(Opponent::new(seed)),
            options: settings.get(SETTINGS_TABLE),
            is_at_hand: false,
            changes: 0,
            jumps: 0,
            refusal: None,
        }
    }

    pub(super) fn options(&self) -> Options {
        self.options
    }

    fn set_options(&mut self, options: Options, settings: &mut Settings) {
        self.options = options;
        settings.set(SETTINGS_TABLE, &options);
    }

    /// Looks at the ZX81.
    fn follow(&mut self, session: &mut Session) {
        let has_changed = self.tape.follow(session);
        // A poke would end a replay of the past, and is no business of someone who is stepping.
        let is_fix_due = self.options.fix_crowning == Some(true)
            && self.has_misprint()
            && matches!(self.tape.stage(), Stage::Asks(_) | Stage::Busy)
            && !session.is_paused()
            && session.machine().clock() >= *session.timeline().end();
        if is_fix_due {
            self.tape.fix_crowning(session);
        }
        if has_changed || is_fix_due {
            self.changes += 1;
            self.refusal = None;
        }
    }

    pub(super) fn has_misprint(&self) -> bool {
        self.tape.program().and_then(Program::misprint).is_some()
    }

    pub(super) fn position(&self) -> Position {
        match self.against {
            Against::Tape => self.tape.position(),
            Against::Modern => self.modern.position(),
        }
    }

    pub(super) fn records(&self) -> &[Record] {
        match self.against {
            Against::Tape => self.tape.records(),
            Against::Modern => self.modern.records(),
        }
    }

    pub(super) fn choices(&self) -> Vec<Turn> {
        match self.against {
            Against::Tape => self.tape.choices().to_vec(),
            Against::Modern => self.modern.choices(),
        }
    }

    pub(super) fn winner(&self) -> Option<Side> {
        match self.against {
            Against::Tape => self.tape.winner(),
            Against::Modern => self.modern.winner(),
        }
    }

    /// What the ZX81 is doing, if the game on the board is against it.
    pub(super) fn stage(&self) -> Option<Stage> {
        (self.against == Against::Tape).then(|| self.tape.stage())
    }

    fn play(&mut self, turn: &Turn) -> anyhow::Result<()> {
        match self.against {
            Against::Tape => self.tape.play(turn)?,
            Against::Modern => self.modern.play(turn)?,
        }
        Ok(())
    }

    pub(super) fn can_undo(&self) -> bool {
        match self.against {
            Against::Tape => self.tape.can_undo(),
            Against::Modern => !self.modern.records().is_empty(),
        }
    }

    fn undo(&mut self, session: &mut Session) {
        match self.against {
            Against::Tape => self.tape.undo(session),
            Against::Modern => self.modern.undo(),
        }
    }

    fn start_again(&mut self, shared: &mut Shared) {
        match self.against {
            Against::Modern => self.modern.restart(),
            Against::Tape if self.tape.program().is_some() => {
                self.tape.restart(&mut shared.session)
            }
            Against::Tape => shared
                .actions
                .ask::<Loader>(match is_in_deck(&shared.session) {
                    true => loading::Command::LoadAgain { from: 0 },
                    false => loading::Command::OpenCheckers,
                }),
        }
    }

    fn serve(&mut self, request: Request, shared: &mut Shared) {
        match request {
            Request::SwitchOpponent => {
                self.against = match self.against {
                    Against::Tape => Against::Modern,
                    Against::Modern => Against::Tape,
                };
            }
            Request::NewGame => self.start_again(shared),
            Request::Undo => self.undo(&mut shared.session),
            Request::FixCrowning | Request::KeepFault => {
                let is_fixed = request == Request::FixCrowning;
                let options = Options {
                    fix_crowning: Some(is_fixed),
                    ..self.options
                };
                self.set_options(options, &mut shared.settings);
                if is_fixed {
                    self.tape.fix_crowning(&mut shared.session);
                }
            }
            Request::EndTurn => self.tape.end_turn(),
            Request::CarryOn => self.tape.carry_on(&shared.session),
            Request::Help | Request::Resume => {}
        }
        if !matches!(request, Request::SwitchOpponent | Request::KeepFault) {
            self.resume(&mut shared.session);
        }
        self.jumps += 1;
    }

    /// Whoever plays on against a paused ZX81 means it to run.
    fn resume(&self, session: &mut Session) {
        if self.against == Against::Tape {
            session.resume();
        }
    }
}

impl Service for Games {
    type Command = Command;

    fn perform(&mut self, command: Command, shared: &mut Shared) {
        self.refusal = None;
        match command {
            Command::Play(turn) => match self.play(&turn) {
                Ok(()) => self.resume(&mut shared.session),
                Err(reason) => self.refusal = Some(reason.to_string()),
            },
            Command::Serve(request) if self.is_at_hand => self.serve(request, shared),
            Command::Serve(_) => {}
            Command::SetOptions(options) => self.set_options(options, &mut shared.settings),
        }
        self.changes += 1;
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        self.follow(&mut shared.session);
        let is_at_hand = self.tape.program().is_some() || is_in_deck(&shared.session);
        let has_changed = store_changed(&mut self.is_at_hand, is_at_hand);
        if has_changed && is_at_hand && shared.preferences.panes {
            shared.actions.push(Action::ShowPane(PaneId::Board));
        }
        has_changed
    }

    fn wants_full_speed(&mut self, shared: &mut Shared) -> bool {
        self.follow(&mut shared.session);
        self.tape.stage().is_working() && !self.options.original_pace
    }

    fn handle(&mut self, event: &Event, _: &mut Shared) {
        if matches!(event, Event::Started) {
            self.tape = TapeGame::default();
            self.changes += 1;
        }
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[NEW_GAME, UNDO]
    }

    fn toolbar(&self, ui: &mut Ui, actions: &mut Actions) {
        let mut options = self.options;
        if self.is_at_hand
            && widgets::switch(ui, &mut options.original_pace, "Original pace")
                .on_hover_text("A real ZX81 takes about half a minute over each reply in Checkers. With this off, the wait is skipped.")
                .changed()
        {
            actions.ask::<Self>(Command::SetOptions(options));
        }
    }
}

/// Whether Checkers is the first program on the tape in the deck.
fn is_in_deck(session: &Session) -> bool {
    let first = session.tape().and_then(|tape| tape.programs().next());
    first.is_some_and(|program| Program::find(program.memory()).is_some())
}
