//! What the player can do to the game on the board.

use zeddy_session::Session;

use super::{Against, Games, View, saved};
use crate::tape::{Refusal, TapeGame};
use crate::{ModernGame, Outcome, PdnGame, Seat, Square, Turn};

impl Games {
    /// Has the player's turn refereed, and plays it. The reply comes in a later `follow`.
    pub fn play(&mut self, turn: &Turn) -> Result<(), Refusal> {
        self.play_path(turn.path())
    }

    pub(crate) fn play_path(&mut self, path: &[Square]) -> Result<(), Refusal> {
        match (self.against, self.outcome()) {
            _ if self.view != View::Present => return Err(Refusal::NotAsking),
            (Against::Tape, _) if self.tape.loan.is_some() => return Err(Refusal::NotAsking),
            (Against::Tape, _) => self.tape.play_path(path)?,
            (_, Some(Outcome::Won(side))) => return Err(Refusal::WonBy(side)),
            (_, Some(Outcome::Drawn(draw))) => return Err(Refusal::Drawn(draw)),
            _ if !self.seat().has(self.side_to_move()) => return Err(Refusal::NotAsking),
            _ => self.modern.play_path(path)?,
        }
        self.note_players_change();
        Ok(())
    }

    /// Says which sides people play in the modern game, and puts that on the board. A game in
    /// which they change sides is not tallied.
    pub fn take_seat(&mut self, seat: Seat) {
        self.switch_to(Against::Modern);
        self.is_modern_counted |= seat != self.seat() && self.has_person_moved(Against::Modern);
        (self.modern.seat, self.reply) = (seat, None);
    }

    /// Whether the game on the board can be resigned. The tape has no way to hear of it.
    pub fn can_resign(&self) -> bool {
        self.against == Against::Modern && self.view == View::Present && self.outcome().is_none()
    }

    /// The player gives up, or of two the one whose turn it is.
    pub fn resign(&mut self, session: &mut Session) {
        if self.can_resign() {
            self.change(session, |_, _| {}, ModernGame::resign);
        }
    }

    /// Whether there is a turn to take back.
    pub fn can_undo(&self) -> bool {
        self.can(TapeGame::can_undo, ModernGame::can_undo)
    }

    /// Whether something has been undone, and nothing played since.
    pub fn can_redo(&self) -> bool {
        self.can(TapeGame::can_redo, ModernGame::can_redo)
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

    /// Puts a game from a file in place of the modern one, for two people, and shows its start.
    pub fn open(&mut self, session: &mut Session, game: PdnGame) {
        self.take_seat(Seat::Both);
        self.change(
            session,
            |_, _| {},
            |modern| {
                modern.replace(game.start, game.records);
                modern.declared = game.outcome.filter(|_| modern.outcome().is_none());
            },
        );
        (self.weakest_reply, self.is_modern_counted) = (None, true);
        self.analyse();
        self.look_back(0);
    }

    fn can(&self, of_tape: fn(&TapeGame) -> bool, of_modern: fn(&ModernGame) -> bool) -> bool {
        match self.against {
            _ if self.view != View::Present => false,
            Against::Tape => self.is_tapes_game() && of_tape(&self.tape),
            Against::Modern => of_modern(&self.modern),
        }
    }

    pub(super) fn change(
        &mut self,
        session: &mut Session,
        of_tape: impl FnOnce(&mut TapeGame, &mut Session),
        of_modern: impl FnOnce(&mut ModernGame),
    ) {
        self.view = View::Present;
        self.end_loan_to_view(session);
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
}
