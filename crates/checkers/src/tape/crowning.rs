//! Gives the crowns that line 230 fails to give.

use zeddy_session::Session;

use super::board;
use crate::{Contents, Piece, Side, Square};

/// What becomes of a red man that reaches the far row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Crowning {
    /// The referee POKEs a king into its square, and leaves the program as it is.
    #[default]
    ByReferee,
    /// Line 230 is put right in memory.
    ByProgram,
    /// It stays a man, exactly as on the tape.
    Never,
}

impl Crowning {
    /// Why the referee has crowned the man on a square.
    pub fn explain(square: Square) -> String {
        let address = board::address(square);
        format!(
            "Line 230 of the tape should crown your man on {square}, but it has = for +. So the referee did it with POKE {address},12, as a player of the time could. The program is unchanged."
        )
    }
}

/// Crowns the red men on the far row, in memory and on the screen. Returns the first one's square.
pub(crate) fn crown_men(session: &mut Session) -> Option<Square> {
    let memory = session.memory();
    let squares: Vec<_> = board::position(memory).uncrowned(Side::Red).collect();
    let addresses = squares.iter().flat_map(|&it| board::places(memory, it));
    let king = board::code(Contents::Piece(Piece::king(Side::Red)));
    for address in addresses.collect::<Vec<_>>() {
        session.poke(address, &[king]);
    }
    squares.first().copied()
}
