//! Lends the program's board and screen to the modern game, and takes them back.
//!
//! Meanwhile the program waits at FROM, and its own game is kept in the move list alone.

use zeddy_basic::Memory;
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

    /// Whether memory holds another game's position.
    pub(crate) fn is_lent(&self) -> bool {
        self.is_lent
    }

    pub(crate) fn lend(&mut self) {
        self.is_lent = true;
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
        let memory = Memory::new(session.machine().memory());
        if self.stage() != Stage::Asks(Question::From) || !board::is_on_screen(memory) {
            self.pending = Some(PendingInput::go_on(memory, Side::Red));
        }
    }

    /// Has the program go on from the end of the move list.
    pub(super) fn set_up_logged_position(&mut self, session: &mut Session) {
        let position = self.log.position().unwrap_or_else(Position::opening);
        let is_programs_turn = match self.records().last() {
            Some(last) => last.turn_by(Side::Red).is_some() && last.verdict != Verdict::Unfinished,
            None => position == Position::opening(),
        };
        board::show(session, &position);
        match is_programs_turn {
            false if !self.state.is_mid_turn => self.return_to_prompt(session),
            _ => {
                let side = if is_programs_turn {
                    Side::Black
                } else {
                    Side::Red
                };
                let memory = Memory::new(session.machine().memory());
                self.pending = Some(PendingInput::go_on(memory, side));
            }
        }
        self.state.stage = Stage::Busy;
    }
}
