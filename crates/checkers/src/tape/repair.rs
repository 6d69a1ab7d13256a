//! Mends what the program has POKEd over itself, since it takes any number for a square.

use serde::{Deserialize, Serialize};
use zeddy_basic::{Memory, sysvar};
use zeddy_session::Session;

use super::{Program, Question, Stage, board};
use crate::{Contents, Position, Side, Square};

/// A byte of the program that a move has overwritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Damage {
    address: u16,
    was: u8,
    /// Once the program has been edited to another length, the address means nothing.
    program_end: u16,
}

#[derive(Default)]
pub(super) struct Repairs {
    /// The program as it was when it asked TO, until that move has been made.
    before_move: Option<Vec<u8>>,
    pub(super) damage: Vec<Damage>,
}

impl Repairs {
    /// Needs a call whenever the stage changes.
    pub(super) fn watch(&mut self, stage: Stage, memory: Memory) {
        if stage == Stage::Asks(Question::To) {
            self.before_move = Some(memory.program_area().to_vec());
        } else if !stage.is_working()
            && let Some(before) = self.before_move.take()
            && before.len() == memory.program_area().len()
        {
            let program_end = memory.word(sysvar::D_FILE);
            for (was, address) in before.into_iter().zip(sysvar::PROGRAM..) {
                let is_known = |it: &Damage| (it.address, it.program_end) == (address, program_end);
                if memory.byte(address) != was
                    && !board::ADDRESSES.contains(&address)
                    && !self.damage.iter().any(is_known)
                {
                    self.damage.push(Damage {
                        address,
                        was,
                        program_end,
                    });
                }
            }
        }
    }

    /// Puts back what has been overwritten, and the true starting position in any case.
    pub(super) fn mend(&mut self, session: &mut Session) {
        let end = session.machine().peek_word(sysvar::D_FILE);
        let damage = std::mem::take(self).damage.into_iter();
        let overwritten = damage.filter(|it| it.program_end == end);
        let start = true_start(session).into_iter();
        let bytes = overwritten.map(|it| (it.address, it.was));
        board::poke_changes(session, bytes.chain(board::START_ADDRESSES.zip(start)));
    }
}

/// Line 11 as the tape has it. The user's own copy may set a position of its own, but one that was
/// saved with the line overwritten gets ours.
fn true_start(session: &Session) -> Vec<u8> {
    let in_deck = session.now().tape().and_then(|tape| tape.programs().next());
    let is_usable =
        |&copy: &Memory| Program::find(copy).is_some() && is_possible(board::start_position(copy));
    let copy = in_deck.map(|program| program.memory()).filter(is_usable);
    let copy = copy.unwrap_or(Memory::of_image(zeddy_tapes::CHECKERS_P));
    board::START_ADDRESSES
        .map(|address| copy.byte(address))
        .collect()
}

fn is_possible(position: Position) -> bool {
    let is_in_place = |square: Square| match position[square] {
        Contents::Empty | Contents::Piece(_) => square.is_dark(),
        Contents::Unused => !square.is_dark(),
        Contents::Stray(_) => false,
    };
    let has_no_extra =
        |side| position.pieces(side).count() <= Position::opening().pieces(side).count();
    Square::all().all(is_in_place) && [Side::Red, Side::Black].into_iter().all(has_no_extra)
}
