//! Lends the program's board and screen to the modern game, and takes them back.
//!
//! Meanwhile the program waits at FROM, and its own game is kept in the move list alone.

use zeddy_session::Session;

use super::{PendingInput, Question, Stage, TapeGame, board};
use crate::{Position, Side, Square, Verdict};

impl TapeGame {
    /// Whether the program is in memory, and neither running nor being typed for.
    pub(crate) fn is_at_rest(&self) -> bool {
        matches!(
            self.stage(),
            Stage::Asks(_) | Stage::Resigned | Stage::Stopped
        )
    }

    pub(crate) fn take_back(&mut self, session: &mut Session) {
        self.is_lent = false;
        match self.log.position() {
            Some(_) => self.set_up_logged_position(session),
            None => self.restart(session),
        }
    }

    /// The hop that the player has just typed. The program is sent back to ask for another, so
    /// that it never replies.
    pub(crate) fn take_typed_hop(&mut self) -> Option<[Option<Square>; 2]> {
        (self.stage() == Stage::Asks(Question::Again)).then(|| {
            self.pending = Some(PendingInput::move_again());
            [self.state.from, self.state.to]
        })
    }

    /// Has the program print its board and ask FROM, unless that is on the screen already.
    pub(crate) fn return_to_prompt(&mut self, session: &Session) {
        let memory = session.memory();
        if self.stage() != Stage::Asks(Question::From) || !board::is_on_screen(memory) {
            self.pending = Some(PendingInput::go_on(memory, Side::Red));
        }
    }

    /// Has the program go on from the end of the move list.
    pub(super) fn set_up_logged_position(&mut self, session: &mut Session) {
        let position = self.log.position().unwrap_or_else(Position::opening);
        let side = match self.records().last() {
            Some(last) if last.verdict == Verdict::Unfinished => Side::Red,
            Some(last) if last.turn_by(Side::Red).is_some() => Side::Black,
            None if position == Position::opening() => Side::Black,
            _ => Side::Red,
        };
        board::show(session, &position);
        if side == Side::Red && !self.state.is_mid_turn {
            return self.return_to_prompt(session);
        }
        let memory = session.memory();
        self.pending = Some(PendingInput::go_on(memory, side));
        self.state.stage = Stage::Busy;
    }
}
