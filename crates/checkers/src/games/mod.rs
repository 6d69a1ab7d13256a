//! The two games behind one board, kept in step with a session.
//!
//! Whichever is on the board is also in the ZX81's memory and on its screen. Both are attached to
//! the session, so they come back with a snapshot or a rewind.

mod following;
mod hint;
mod saved;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zeddy_host::{Runner, Task};
use zeddy_session::Session;

use crate::tape::{Program, Refusal, Stage, TapeGame};
use crate::{Computer, Level, ModernGame, Opponent, Outcome, Position, Record, Side, Square, Turn};
use hint::Hint;

pub use saved::has_unfinished_game;
pub(crate) use saved::is_modern;

/// Which game is on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Against {
    /// That against the 1980s program.
    #[default]
    Tape,
    /// That against the modern opponent.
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
    fixes_crowning: Option<bool>,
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
            fixes_crowning: None,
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
        self.against = against;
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

    /// Says whether line 230 is to be put right, or with `None` that the player has yet to choose.
    pub fn set_fixes_crowning(&mut self, choice: Option<bool>) {
        self.fixes_crowning = choice;
        self.is_stale = true;
    }

    /// Who has black in the game on the board.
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
        self.against == Against::Tape && !self.tape.is_lent
    }

    /// Whether line 230 is as the tape has it.
    pub fn has_misprint(&self) -> bool {
        self.tape.program().and_then(Program::misprint).is_some()
    }

    /// What the ZX81 is doing, if the game on the board is against it.
    pub fn stage(&self) -> Option<Stage> {
        match self.against {
            Against::Tape if self.tape.is_at_rest() && self.tape.is_lent => Some(Stage::Busy),
            Against::Tape => Some(self.tape.stage()),
            Against::Modern => None,
        }
    }

    /// The board as it stands.
    pub fn position(&self) -> Position {
        match self.against {
            Against::Tape => self.tape.position(),
            Against::Modern => self.modern.position(),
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
            Against::Tape if self.tape.is_lent => Vec::new(),
            Against::Tape => self.tape.choices().to_vec(),
            Against::Modern => self.modern.choices(),
        }
    }

    /// How the game has ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.against {
            Against::Tape if self.tape.is_lent => None,
            Against::Tape => self.tape.winner().map(Outcome::Won),
            Against::Modern => self.modern.outcome(),
        }
    }

    /// Has the player's turn refereed, and plays it. The reply comes in a later `follow`.
    pub fn play(&mut self, turn: &Turn) -> Result<(), Refusal> {
        self.play_path(turn.path())
    }

    pub(crate) fn play_path(&mut self, path: &[Square]) -> Result<(), Refusal> {
        match (self.against, self.outcome()) {
            (Against::Tape, _) if self.tape.is_lent => return Err(Refusal::NotAsking),
            (Against::Tape, _) => self.tape.play_path(path)?,
            (_, Some(Outcome::Won(Side::Red))) => return Err(Refusal::Won),
            (_, Some(Outcome::Won(Side::Black))) => return Err(Refusal::Lost),
            (_, Some(Outcome::Drawn(draw))) => return Err(Refusal::Drawn(draw)),
            _ if self.modern.side_to_move() == Side::Black => return Err(Refusal::NotAsking),
            _ => self.modern.play_for(Side::Red, path)?,
        }
        self.note_players_change();
        Ok(())
    }

    /// Whether there is a turn to take back.
    pub fn can_undo(&self) -> bool {
        match self.against {
            Against::Tape => self.is_tapes_game() && self.tape.can_undo(),
            Against::Modern => !self.modern.records().is_empty(),
        }
    }

    /// Whether something has been undone, and nothing played since.
    pub fn can_redo(&self) -> bool {
        match self.against {
            Against::Tape => self.is_tapes_game() && self.tape.can_redo(),
            Against::Modern => self.modern.can_redo(),
        }
    }

    /// Takes back the player's last turn, and the reply to it.
    pub fn undo(&mut self, session: &mut Session) {
        if self.can_undo() {
            self.change(session, TapeGame::undo, ModernGame::undo);
        }
    }

    /// Plays again what was last undone.
    pub fn redo(&mut self, session: &mut Session) {
        if self.can_redo() {
            self.change(session, TapeGame::redo, ModernGame::redo);
        }
    }

    /// Starts the game on the board again. Without the program in memory it is refused, and the
    /// new game starts once the caller has loaded the tape.
    pub fn start_again(&mut self, session: &mut Session) -> Result<(), Refusal> {
        if self.tape.program().is_none() {
            self.after_loading = Some(self.against);
            return Err(Refusal::Absent);
        }
        if self.against == Against::Modern {
            (self.weakest_reply, self.is_modern_counted) = (None, false);
        }
        self.change(session, TapeGame::restart, ModernGame::restart);
        Ok(())
    }

    /// Why a move typed in the modern game was not played, or a restored game was not read.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.complaint.take()
    }

    fn change(
        &mut self,
        session: &mut Session,
        of_tape: fn(&mut TapeGame, &mut Session),
        of_modern: fn(&mut ModernGame),
    ) {
        match self.against {
            Against::Tape => of_tape(&mut self.tape, session),
            Against::Modern => {
                self.reply = None;
                of_modern(&mut self.modern);
            }
        }
        // An earlier machine has earlier games attached, which must not replace these.
        self.attached = session.now().attachment(saved::NAME).cloned();
        self.clock = session.machine().clock();
        self.note_players_change();
    }

    fn note_players_change(&mut self) {
        (self.is_stale, self.has_player_acted, self.needs_prompt) = (true, true, true);
        self.hint = None;
        self.typed.clear();
    }
}
