//! Puts another position than the game's on the board and in memory: an earlier one, or one that is
//! being set up.

use zeddy_session::Session;

use super::{Against, Games};
use crate::tape::{Loan, Refusal, board};
use crate::{Position, Side};

/// What the board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The game as it stands.
    Present,
    /// The game after this many records, which is fewer than it has.
    Past(usize),
    /// Whatever the player pokes into memory. The game waits.
    SettingUp,
}

impl Games {
    /// What the board shows. Any answer to the ZX81 brings the present back.
    pub fn view(&self) -> View {
        self.view
    }

    /// How many of the records have happened in the position on the board.
    pub fn records_shown(&self) -> usize {
        match self.view {
            View::Past(count) => count.min(self.records().len()),
            _ => self.records().len(),
        }
    }

    /// Shows the game after so many records. With all of them, that is the present.
    pub fn look_back(&mut self, count: usize) {
        let is_past = count < self.records().len();
        self.view = if is_past {
            View::Past(count)
        } else {
            View::Present
        };
        self.is_stale = true;
    }

    /// Lets the player change the position on the board, if the program is at rest.
    pub fn begin_setting_up(&mut self) {
        if self.tape.is_at_rest() {
            self.view = View::SettingUp;
            (self.is_stale, self.has_player_acted) = (true, true);
        }
    }

    /// Goes on from the past position that is shown. A redo brings the later turns back.
    pub fn play_on(&mut self, session: &mut Session) {
        if let View::Past(count) = self.view
            && (self.against == Against::Modern || self.tape.is_at_rest())
        {
            self.change(
                session,
                |tape, session| tape.go_back_to(session, count),
                |modern| modern.go_back_to(count),
            );
        }
    }

    /// Starts a game, which is not tallied, from the position that has been set up.
    pub fn finish_setting_up(
        &mut self,
        session: &mut Session,
        to_move: Side,
    ) -> Result<(), Refusal> {
        let position = self.position().crowned();
        if self.view != View::SettingUp {
            return Err(Refusal::NotAsking);
        }
        let mut sides = [Side::Red, Side::Black].into_iter();
        if let Some(side) = sides.find(|&side| position.pieces(side).next().is_none()) {
            return Err(Refusal::NoPieces(side));
        }
        self.is_modern_counted |= self.against == Against::Modern;
        self.change(
            session,
            |tape, session| tape.set_up(session, position, to_move),
            |modern| modern.replace((position, to_move), Vec::new()),
        );
        Ok(())
    }

    /// Takes in what has happened to a position since it was put in memory.
    pub(super) fn follow_shown(&mut self) {
        let Some((shown, stage)) = self.shown else {
            return;
        };
        let now = self.tape.position_in_memory();
        match self.view {
            _ if self.tape.stage() != stage => (self.view, self.shown) = (View::Present, None),
            _ if now == shown => {}
            View::Present if self.against == Against::Modern => {
                self.modern.change_board(now);
                (self.reply, self.hint) = (None, None);
                self.typed.clear();
            }
            View::Past(_) => self.view = View::SettingUp,
            View::Present | View::SettingUp => {}
        }
    }

    pub(super) fn show_view(&mut self, session: &mut Session) {
        if self.tape.loan.is_none() {
            self.outcome_before_view = self.outcome();
            self.tape.loan = Some(Loan::Board);
        }
        self.put_in_memory(session, self.position());
    }

    pub(super) fn put_in_memory(&mut self, session: &mut Session, position: Position) {
        board::show(session, &position);
        self.shown = self
            .tape
            .is_at_rest()
            .then(|| (position, self.tape.stage()));
    }

    pub(super) fn end_loan_to_view(&mut self, session: &mut Session) {
        if self.tape.loan == Some(Loan::Board) {
            self.shown = None;
            self.tape.take_back(session);
        }
    }
}
