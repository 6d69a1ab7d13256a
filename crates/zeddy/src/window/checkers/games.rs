//! The two games behind the one board.

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};
use zeddy_checkers::tape::{Program, Stage, TapeGame};
use zeddy_checkers::{ModernGame, Opponent, Position, Record, Side, Turn};
use zeddy_monitor::Session;

use crate::window::actions::Action;
use crate::window::host::Host;
use crate::window::loading::{self, Cassette};

const SETTINGS_TABLE: &str = "checkers";

/// What is remembered from one run to the next.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Options {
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
pub(super) struct Games {
    pub(super) against: Against,
    pub(super) tape: TapeGame,
    modern: ModernGame,
    options: Options,
}

impl Games {
    pub(super) fn new(host: &mut Host) -> Self {
        let seed = RandomState::new().hash_one(());
        Self {
            against: Against::Tape,
            tape: TapeGame::default(),
            modern: ModernGame::new(Opponent::new(seed)),
            options: host.settings.get(SETTINGS_TABLE),
        }
    }

    pub(super) fn options(&self) -> Options {
        self.options
    }

    pub(super) fn change_options(&mut self, host: &mut Host, change: impl FnOnce(&mut Options)) {
        change(&mut self.options);
        host.settings.set(SETTINGS_TABLE, &self.options);
    }

    /// Looks at the ZX81. Returns whether its game has changed.
    pub(super) fn follow(&mut self, session: &mut Session) -> bool {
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
        has_changed || is_fix_due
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

    pub(super) fn play(&mut self, turn: &Turn) -> anyhow::Result<()> {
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

    pub(super) fn undo(&mut self, session: &mut Session) {
        match self.against {
            Against::Tape => self.tape.undo(session),
            Against::Modern => self.modern.undo(),
        }
    }

    pub(super) fn start_again(&mut self, host: &mut Host) {
        match self.against {
            Against::Modern => self.modern.restart(),
            Against::Tape if self.tape.program().is_some() => self.tape.restart(&mut host.session),
            Against::Tape => load_again(host),
        }
    }
}

/// Whether Checkers is the first program on the tape in the deck.
pub(super) fn is_in_deck(session: &Session) -> bool {
    let first = session.tape().and_then(|tape| tape.programs().next());
    first.is_some_and(|program| Program::find(program.memory()).is_some())
}

fn load_again(host: &mut Host) {
    let cassette = Cassette::in_deck(host);
    match cassette.filter(|_| is_in_deck(&host.session)) {
        Some(own_copy) => {
            let outcome = loading::start(host, own_copy);
            host.report(outcome);
        }
        None => host.actions.push(Action::OpenCheckers),
    }
}
