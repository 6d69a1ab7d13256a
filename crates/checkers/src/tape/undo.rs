//! Takes turns against the program back, and plays them again.

use zeddy_session::{Session, SessionState};

use super::log::Log;
use super::{PendingInput, Question, Stage, TapeGame};
use crate::{Position, Side};

/// How many turns keep a copy of the machine. Earlier ones are undone by setting up the board.
const KEPT_MACHINES: usize = 100;

/// The machine as it was when the program asked for one of the player's turns.
pub(super) struct TurnStart {
    game: u32,
    pub(super) records: usize,
    pub(super) checkpoint: SessionState,
}

/// Everything as it was just before an undo.
pub(super) struct Undone {
    checkpoint: SessionState,
    log: Log,
    pending: Option<PendingInput>,
    expected: Option<Position>,
    /// The length of the move list that the undo left.
    records_left: usize,
}

impl TapeGame {
    /// Whether there is a turn to take back.
    pub fn can_undo(&self) -> bool {
        let has_earlier_machine = self.turn_starts.len() > usize::from(self.is_at_turn_start());
        has_earlier_machine || self.is_at_rest() && self.last_players_turn().is_some()
    }

    /// Puts the whole machine back to the start of the player's last turn. If that turn was played
    /// before the game was restored, only the board goes back.
    pub fn undo(&mut self, session: &mut Session) {
        if !self.can_undo() {
            return;
        }
        self.take_back_with(session, |game, session| {
            if game.is_at_turn_start() {
                game.turn_starts.pop();
            }
            let Some(start) = game.turn_starts.last() else {
                return game.set_board_back(session, game.last_players_turn().unwrap_or(0));
            };
            session.restore(&start.checkpoint);
            session.keyboard().cancel_typing();
            game.log.keep_first(start.records);
            game.start_following_at(session.machine().clock());
        });
    }

    /// Takes back all but the first so many records.
    pub(crate) fn go_back_to(&mut self, session: &mut Session, count: usize) {
        self.take_back_with(session, |game, session| game.set_board_back(session, count));
    }

    fn set_board_back(&mut self, session: &mut Session, count: usize) {
        let side = self.side_after(count.min(self.records().len()));
        self.log.keep_first(count);
        self.set_up_logged_position(session, side);
    }

    /// Makes a change that a redo reverses.
    fn take_back_with(
        &mut self,
        session: &mut Session,
        change: impl FnOnce(&mut Self, &mut Session),
    ) {
        let (checkpoint, log) = (session.now().clone(), self.log.clone());
        let (pending, expected) = (self.pending.clone(), self.expected);
        // Earlier undos are put aside, as `follow` would forget them when the machine goes back.
        let mut undone = std::mem::take(&mut self.undone);
        change(self, session);
        self.follow(session);
        if undone.len() >= KEPT_MACHINES {
            undone.remove(0);
        }
        undone.push(Undone {
            checkpoint,
            log,
            pending,
            expected,
            records_left: self.records().len(),
        });
        self.undone = undone;
    }

    /// Whether something has been undone, and nothing played since.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Puts the whole machine back as it was before the last undo.
    pub fn redo(&mut self, session: &mut Session) {
        let Some(undone) = self.undone.pop() else {
            return;
        };
        session.restore(&undone.checkpoint);
        let is_counted = self.log.is_counted;
        self.log = undone.log;
        self.log.is_counted |= is_counted;
        self.start_following_at(session.machine().clock());
        (self.pending, self.expected) = (undone.pending, undone.expected);
        let earlier = std::mem::take(&mut self.undone);
        self.follow(session);
        self.undone = earlier;
    }

    /// Brings what can be undone and redone into step with the move list.
    pub(super) fn note_turn(&mut self, session: &Session) {
        let (game, records) = (self.log.game, self.records().len());
        let is_stale = |last: &Undone| (last.log.game, last.records_left) != (game, records);
        if self.undone.last().is_some_and(is_stale) {
            self.undone.clear();
        }
        self.turn_starts
            .retain(|start| start.game == game && start.records <= records);
        let is_turn_start = self.stage() == Stage::Asks(Question::From) && !self.state.is_mid_turn;
        if is_turn_start && !self.has_turn_start_here() {
            if self.turn_starts.len() > KEPT_MACHINES {
                self.turn_starts.remove(0);
            }
            self.turn_starts.push(TurnStart {
                game,
                records,
                checkpoint: session.now().clone(),
            });
        }
    }

    fn last_players_turn(&self) -> Option<usize> {
        let mut records = self.records().iter();
        records.rposition(|record| record.turn_by(Side::Red).is_some())
    }

    fn is_at_turn_start(&self) -> bool {
        self.stage() == Stage::Asks(Question::From) && self.has_turn_start_here()
    }

    fn has_turn_start_here(&self) -> bool {
        let last = self.turn_starts.last();
        last.is_some_and(|start| start.records == self.records().len())
    }
}
