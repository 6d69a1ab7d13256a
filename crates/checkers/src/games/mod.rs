//! The two games behind one board, kept in step with a session.
//!
//! Whichever is on the board is also in the ZX81's memory and on its screen. Both are attached to
//! the session, so they come back with a snapshot or a rewind.

mod analysis;
mod changing;
mod following;
mod hint;
mod saved;
mod viewing;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zeddy_host::{Runner, Task};

use crate::tape::{Crowning, Loan, Program, Stage, TapeGame};
use crate::{
    Computer, Level, ModernGame, Opponent, Outcome, Position, Record, Seat, Side, Square, Turn,
    to_pdn,
};
use analysis::Analysis;
use hint::Hint;

pub use saved::{has_unfinished_game, may_have_game};
pub(crate) use saved::{is_modern, keeps_fault};
pub use viewing::View;

/// Which game is on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Against {
    /// That against the 1980s program.
    #[default]
    Tape,
    /// That against the modern opponent, or between two people.
    Modern,
}

/// A search for the best turn. One that is dropped soon ends by itself.
type Search = Task<Option<Turn>>;

/// A game against the tape and one against the modern opponent. Each waits while the other is on
/// the board.
///
/// It needs a call of [`follow`](Self::follow) before every frame, and after every change.
pub struct Games {
    runner: Arc<dyn Runner>,
    against: Against,
    tape: TapeGame,
    modern: ModernGame,
    /// The weakest level that has replied in the modern game. The result counts against that.
    weakest_reply: Option<Level>,
    is_modern_counted: bool,
    reply: Option<Search>,
    /// The hint, with the position that it is for.
    hint: Option<(Position, Hint)>,
    /// The start of a chain of jumps that is being typed in the modern game.
    typed: Vec<Square>,
    crowning: Crowning,
    /// The square on which the referee has crowned a man, until that is taken.
    crowned: Option<Square>,
    view: View,
    /// How the tape's game had ended when its board was lent to a view.
    outcome_before_view: Option<Outcome>,
    /// The position that has been put in memory, and the program's stage at the time.
    shown: Option<(Position, Stage)>,
    analysis: Analysis,
    random: fastrand::Rng,
    complaint: Option<String>,
    /// The game to go on with once the tape has been loaded again.
    after_loading: Option<Against>,
    /// The attachment and the machine's clock, as last seen.
    attached: Option<Arc<[u8]>>,
    clock: u64,
    /// Whether the machine has yet to be told of a change.
    is_stale: bool,
    /// Whether that change is the player's, which ends any replay of the past.
    has_player_acted: bool,
    needs_prompt: bool,
    has_seeded_tape: bool,
}

impl Games {
    /// The seed decides the modern opponent's choices, and the tape's too. Searches go to the runner.
    pub fn new(seed: u64, runner: Arc<dyn Runner>) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let opponent = Opponent::new(random.u64(..), Level::default());
        Self {
            runner,
            against: Against::Tape,
            tape: TapeGame::default(),
            modern: ModernGame::new(opponent),
            weakest_reply: None,
            is_modern_counted: false,
            reply: None,
            hint: None,
            typed: Vec::new(),
            crowning: Crowning::default(),
            crowned: None,
            view: View::Present,
            outcome_before_view: None,
            shown: None,
            analysis: Analysis::default(),
            random,
            complaint: None,
            after_loading: None,
            attached: None,
            clock: 0,
            is_stale: false,
            has_player_acted: false,
            needs_prompt: false,
            has_seeded_tape: false,
        }
    }

    /// Which game is on the board.
    pub fn against(&self) -> Against {
        self.against
    }

    /// Puts one of the games on the board.
    pub fn switch_to(&mut self, against: Against) {
        (self.against, self.view) = (against, View::Present);
        self.note_players_change();
    }

    /// The modern opponent's level.
    pub fn level(&self) -> Level {
        self.modern.level()
    }

    /// Changes the modern opponent's level, from its next search on.
    pub fn set_level(&mut self, level: Level) {
        self.modern.set_level(level);
        self.is_stale = true;
    }

    /// Says what becomes of a red man on the far row, in the tape's game.
    pub fn set_crowning(&mut self, crowning: Crowning) {
        self.crowning = crowning;
        self.is_stale = true;
    }

    /// The square on which the referee has just crowned a man.
    pub fn take_crowned(&mut self) -> Option<Square> {
        self.crowned.take()
    }

    /// The sides that people play in the game on the board.
    pub fn seat(&self) -> Seat {
        match self.against {
            Against::Tape => Seat::Red,
            Against::Modern => self.modern.seat,
        }
    }

    /// Who plays any other side in that game.
    pub fn computer(&self) -> Computer {
        match self.against {
            Against::Tape => Computer::Tape,
            Against::Modern => Computer::Modern(self.weakest_reply.unwrap_or(self.level())),
        }
    }

    /// The game against the tape.
    pub fn tape(&self) -> &TapeGame {
        &self.tape
    }

    /// The same, for what only that game can do. `None` unless it is being played.
    pub fn tape_mut(&mut self) -> Option<&mut TapeGame> {
        self.is_tapes_game().then_some(&mut self.tape)
    }

    /// Whether the game on the board is the tape's, and memory holds it.
    pub fn is_tapes_game(&self) -> bool {
        self.against == Against::Tape && self.tape.loan.is_none()
    }

    /// Whether line 230 is as the tape has it.
    pub fn has_misprint(&self) -> bool {
        self.tape.program().and_then(Program::misprint).is_some()
    }

    /// What the ZX81 is doing, if the game on the board is against it.
    pub fn stage(&self) -> Option<Stage> {
        match self.against {
            Against::Tape if self.tape.is_at_rest() && self.tape.loan.is_some() => {
                Some(Stage::Busy)
            }
            Against::Tape => Some(self.tape.stage()),
            Against::Modern => None,
        }
    }

    /// The position on the board, which depends on the [`View`].
    pub fn position(&self) -> Position {
        match (self.view, self.against) {
            (View::Past(count), _) if let Some(next) = self.records().get(count) => next.before,
            (View::SettingUp, _) => self.tape.position_in_memory(),
            (_, Against::Tape) => self.tape.position(),
            (_, Against::Modern) => self.modern.position(),
        }
    }

    /// Whose turn it is in the modern game. Against the tape it is always red, the only side with choices.
    pub fn side_to_move(&self) -> Side {
        match self.against {
            Against::Tape => Side::Red,
            Against::Modern => self.modern.side_to_move(),
        }
    }

    /// The changes to the board in this game.
    pub fn records(&self) -> &[Record] {
        match self.against {
            Against::Tape => self.tape.records(),
            Against::Modern => self.modern.records(),
        }
    }

    /// The turns open to the player now.
    pub fn choices(&self) -> Vec<Turn> {
        match self.against {
            _ if self.view != View::Present => Vec::new(),
            Against::Tape if self.tape.loan.is_some() => Vec::new(),
            Against::Tape => self.tape.choices().to_vec(),
            Against::Modern => self.modern.choices(),
        }
    }

    /// How the game has ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.against {
            Against::Tape if let Some(loan) = self.tape.loan => {
                self.outcome_before_view.filter(|_| loan == Loan::Board)
            }
            Against::Tape => self.tape.winner().map(Outcome::Won),
            Against::Modern => self.modern.outcome(),
        }
    }

    /// Whether the game was ended by a resignation, or its file's result, and not on the board.
    pub fn is_declared(&self) -> bool {
        self.against == Against::Modern && self.modern.declared.is_some()
    }

    /// The game on the board, as the text of a `.pdn` file.
    pub fn to_pdn(&self) -> String {
        to_pdn(self.records(), self.computer(), self.seat(), self.outcome())
    }

    /// Why a typed turn was not played, or a restored game was not read.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.complaint.take()
    }

    fn note_players_change(&mut self) {
        (self.is_stale, self.has_player_acted, self.needs_prompt) = (true, true, true);
        (self.hint, self.shown) = (None, None);
        self.typed.clear();
    }
}
