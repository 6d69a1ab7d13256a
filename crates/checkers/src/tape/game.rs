//! A game against the program, followed as the machine runs.

use zeddy_session::{Activity, Session};

use super::log::Log;
use super::program::ProgramCache;
use super::repair::Repairs;
use super::typed_turn::TypedTurn;
use super::undo::{TurnStart, Undone};
use super::{
    GameState, Loan, PendingInput, Program, Question, Refusal, Stage, TypingProgress, board,
};
use crate::{Position, Record, Side, Square, Turn};

/// Follows the game in a [`Session`], and types the player's turns.
///
/// It needs a call of [`follow`](Self::follow) at least whenever the program waits for a key.
/// A call costs little enough to make before every frame.
#[derive(Default)]
pub struct TapeGame {
    programs: ProgramCache,
    pub(super) state: GameState,
    pub(super) log: Log,
    clock: u64,
    pub(super) turn_starts: Vec<TurnStart>,
    pub(super) undone: Vec<Undone>,
    pub(super) pending: Option<PendingInput>,
    /// Where the turn that is being typed leads.
    pub(super) expected: Option<Position>,
    pub(super) repairs: Repairs,
    /// Present while memory holds another position than this game's.
    pub(crate) loan: Option<Loan>,
    /// Whether someone will crown a man that line 230 does not.
    pub(crate) expects_crowns: bool,
    typed_turn: TypedTurn,
    /// A whole turn that has been typed at FROM, until it is taken.
    pub(crate) typed_path: Option<Vec<Square>>,
    is_paused: bool,
}

impl TapeGame {
    /// Looks at the machine, and types what is due. Returns whether anything has changed.
    pub fn follow(&mut self, session: &mut Session) -> bool {
        let clock = session.machine().clock();
        if clock < self.clock {
            self.log.rewind(clock);
            let is_past = |start: &TurnStart| start.checkpoint.machine().clock() <= clock;
            self.turn_starts.retain(is_past);
            self.start_following_at(clock);
        }
        self.clock = clock;
        let mut has_changed = self.look(session) || self.is_paused != session.is_paused();
        self.is_paused = session.is_paused();
        if self.program().is_some()
            && let Some(path) = self.typed_turn.watch(session)
            && self.pending.is_none()
        {
            (self.typed_path, has_changed) = (Some(path), true);
        }
        if let Some(pending) = &mut self.pending
            && (self.state.program.is_none()
                || pending.type_next(session) != TypingProgress::Typing)
        {
            (self.pending, self.expected) = (None, None);
            if self.loan.is_none() {
                self.note_turn(session);
            }
            has_changed = true;
        }
        has_changed
    }

    /// The program, while it is in memory.
    pub fn program(&self) -> Option<Program> {
        self.state.program
    }

    /// What the program is doing. It counts as busy for as long as a turn is being typed.
    pub fn stage(&self) -> Stage {
        match self.pending {
            Some(_) => Stage::Busy,
            None => self.state.stage,
        }
    }

    /// The board in memory. Unless the machine is paused, a move shows whole or not at all.
    pub fn position(&self) -> Position {
        match (self.log.position(), self.expected) {
            (Some(own), _) if self.loan.is_some() => own,
            _ if self.is_paused => self.state.position,
            (_, Some(expected)) => expected,
            (Some(whole), _) if self.stage().is_working() => whole,
            _ => self.state.position,
        }
    }

    /// The changes to the board in this game.
    pub fn records(&self) -> &[Record] {
        self.log.records()
    }

    /// The turns open to the player now. In the middle of a typed chain, its possible endings.
    pub fn choices(&self) -> &[Turn] {
        match self.pending {
            Some(_) => &[],
            None => &self.state.choices,
        }
    }

    /// The square that has been typed for FROM, while the program asks TO.
    pub fn named_square(&self) -> Option<Square> {
        let is_named = self.stage() == Stage::Asks(Question::To);
        if is_named { self.state.from } else { None }
    }

    /// Who has won. The program never notices that it has.
    pub fn winner(&self) -> Option<Side> {
        match self.stage() {
            Stage::Resigned => Some(Side::Red),
            // A key has cleared YOU WIN, or BREAK came before it.
            Stage::Stopped if self.log.has_resigned || self.is_beaten() => Some(Side::Red),
            Stage::Asks(_) if self.state.is_lost() => Some(Side::Black),
            _ => None,
        }
    }

    fn is_beaten(&self) -> bool {
        !self.records().is_empty() && self.position().pieces(Side::Black).next().is_none()
    }

    /// Has a turn refereed, and begins to type it. A refused turn changes nothing.
    pub fn play(&mut self, turn: &Turn) -> Result<(), Refusal> {
        self.play_path(turn.path())
    }

    pub(crate) fn play_path(&mut self, path: &[Square]) -> Result<(), Refusal> {
        if self.pending.is_some() {
            return Err(Refusal::NotAsking);
        }
        let turn = self.state.referee(path)?;
        let before = self.state.position;
        let mut expected = before.after(turn.path());
        if !self.expects_crowns && self.program().and_then(Program::misprint).is_some() {
            expected[turn.to()] = before[turn.from()];
        }
        self.expected = Some(expected);
        self.pending = Some(PendingInput::turn(&self.state, &turn));
        Ok(())
    }

    /// Ends a turn that has been typed straight into the ZX81.
    pub fn end_turn(&mut self) {
        self.pending.get_or_insert_with(PendingInput::end_turn);
    }

    /// Whether the program has stopped with all that it needs to go on.
    pub fn can_carry_on(&self, session: &Session) -> bool {
        self.stage() == Stage::Stopped
            && self.winner().is_none()
            && PendingInput::carry_on(session).is_some()
    }

    /// Takes up a game that has stopped at BREAK or an error.
    pub fn carry_on(&mut self, session: &Session) {
        if self.can_carry_on(session) {
            self.pending = PendingInput::carry_on(session);
        }
    }

    /// Stops the program, whatever it is doing, mends what wild moves have overwritten, and
    /// types RUN.
    pub fn restart(&mut self, session: &mut Session) {
        session.keyboard().cancel_typing();
        self.expected = None;
        self.repairs.mend(session);
        self.undone.clear();
        if self.loan.take().is_some() {
            self.log.restart(Position::opening());
            board::show(session, &Position::opening());
        }
        self.pending = Some(PendingInput::restart());
    }

    /// Puts line 230 right in memory, and crowns the men that it has missed.
    pub fn fix_crowning(&mut self, session: &mut Session) {
        if let Some(program) = self.program() {
            program.fix_crowning(session);
            self.follow(session);
        }
    }

    pub(crate) fn is_counted(&self) -> bool {
        self.log.is_counted
    }

    /// Notes that the game's result has been tallied, and says whether it had been before.
    pub(crate) fn mark_counted(&mut self) -> bool {
        std::mem::replace(&mut self.log.is_counted, true)
    }

    /// Forgets what the machine was doing, as it has been put at another moment.
    pub(super) fn start_following_at(&mut self, clock: u64) {
        (self.pending, self.expected) = (None, None);
        self.clock = clock;
        (self.state, self.typed_turn) = Default::default();
    }

    fn look(&mut self, session: &Session) -> bool {
        let memory = session.memory();
        let Some(program) = self.programs.find(memory) else {
            return self.note_absence(session);
        };
        // Between two keys, the program is where it was.
        let stage = Stage::of(session).unwrap_or(match self.state.program {
            Some(_) => self.state.stage,
            None => Stage::Busy,
        });
        let old = &self.state;
        if (Some(program), stage, board::position(memory)) == (old.program, old.stage, old.position)
        {
            return false;
        }
        let before = (old.stage, old.from, old.to);
        self.state = GameState::new(program, stage, memory);
        let is_poked = before == (stage, self.state.from, self.state.to);
        self.repairs.watch(stage, memory);
        if stage != Stage::Loading && self.loan.is_none() {
            let start = board::start_position(memory);
            self.log.follow(&self.state, start, is_poked, self.clock);
            self.note_turn(session);
        }
        true
    }

    fn note_absence(&mut self, session: &Session) -> bool {
        let stage = match session.now().activity() {
            Activity::Booting | Activity::Loading => Stage::Loading,
            _ if session.is_hurrying() => Stage::Loading,
            _ => Stage::Absent,
        };
        let has_changed = (self.state.program, self.state.stage) != (None, stage);
        if has_changed {
            self.state = GameState::default();
            self.state.stage = stage;
            self.repairs = Repairs::default();
        }
        has_changed
    }
}
