//! Lends the program's board and screen to another position, and takes them back.
//!
//! Meanwhile its own game is kept in the move list alone.

use zeddy_session::Session;

use super::{PendingInput, Question, Stage, TapeGame, board};
use crate::{Position, Side, Square, Verdict};

/// How much of the program has been lent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loan {
    /// Only the board's bytes, to be looked at. The program stands where it stood.
    Board,
    /// It waits at FROM, and takes the modern game's moves.
    Whole,
}

impl TapeGame {
    /// Whether the program is in memory, and neither running nor being typed for.
    pub fn is_at_rest(&self) -> bool {
        matches!(
            self.stage(),
            Stage::Asks(_) | Stage::Resigned | Stage::Stopped
        )
    }

    pub(crate) fn take_back(&mut self, session: &mut Session) {
        match (self.loan.take(), self.log.position()) {
            (None, _) => {}
            (Some(Loan::Board), Some(position)) => {
                board::show(session, &position);
                self.follow(session);
            }
            (_, Some(_)) => {
                self.set_up_logged_position(session, self.side_after(self.records().len()))
            }
            (_, None) => self.restart(session),
        }
    }

    /// What memory holds, whoever it is lent to.
    pub(crate) fn position_in_memory(&self) -> Position {
        self.state.position
    }

    /// Starts a game from a position. Its result is not tallied.
    pub(crate) fn set_up(&mut self, session: &mut Session, position: Position, to_move: Side) {
        self.log.restart(position);
        self.log.is_counted = true;
        self.set_up_logged_position(session, to_move);
    }

    /// Has the program forget what has been typed, and ask FROM again.
    pub(crate) fn ask_again(&mut self) {
        self.pending = Some(PendingInput::ask_again(self.state.stage));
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

    /// Whose turn it is after so many records.
    pub(super) fn side_after(&self, count: usize) -> Side {
        match self.records()[..count].last() {
            Some(last) if last.verdict == Verdict::Unfinished => Side::Red,
            Some(last) => last.to_move,
            None if let Some(first) = self.records().first() => first.mover(),
            None if self.log.position() == Some(Position::opening()) => Side::Black,
            None => Side::Red,
        }
    }

    /// Has the program go on from the end of the move list.
    pub(super) fn set_up_logged_position(&mut self, session: &mut Session, side: Side) {
        let position = self.log.position().unwrap_or_else(Position::opening);
        board::show(session, &position);
        if side == Side::Red && !self.state.is_mid_turn && !self.log.has_resigned {
            return self.return_to_prompt(session);
        }
        let memory = session.memory();
        self.pending = Some(if self.log.has_resigned {
            PendingInput::resign()
        } else {
            PendingInput::go_on(memory, side)
        });
        self.state.stage = Stage::Busy;
    }
}
