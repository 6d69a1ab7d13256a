//! Portable Draughts Notation 3.0, which other draughts programs read and write.
//!
//! There the side that starts is Black, and its men stand on squares 1 to 12 of the 32.

mod reading;
mod tokens;
mod writing;

use crate::{Contents, Piece, Position, Side, Square};

pub use reading::{PdnError, PdnGame};
pub use writing::to_pdn;

/// The code for English draughts.
const GAME_TYPE: &str = "21";
/// The tape's name as a player.
const TAPE: &str = "ZX81 Checkers, tape 1007";

/// The notation's names for squares and sides.
#[derive(Clone, Copy)]
struct Notation {
    /// The side that it calls Black.
    first: Side,
}

impl Notation {
    fn number(self, square: Square) -> usize {
        let from_top = square.index() / 2 + 1;
        match self.first {
            Side::Black => from_top,
            Side::Red => 33 - from_top,
        }
    }

    fn square(self, number: usize) -> Result<Square, String> {
        let found = Square::all().find(|&it| it.is_dark() && self.number(it) == number);
        found.ok_or_else(|| format!("there is no square {number}: English draughts has 32"))
    }

    fn letter(self, side: Side) -> &'static str {
        if side == self.first { "B" } else { "W" }
    }

    fn write_fen(self, position: &Position, to_move: Side) -> String {
        let pieces = |side| {
            let mut pieces: Vec<_> = position.pieces(side).collect();
            pieces.retain(|(square, _)| square.is_dark());
            pieces.sort_by_key(|&(square, _)| self.number(square));
            let names = pieces.iter().map(|&(square, piece)| {
                let crown = if piece.is_king { "K" } else { "" };
                format!("{crown}{}", self.number(square))
            });
            format!(
                "{}{}",
                self.letter(side),
                names.collect::<Vec<_>>().join(",")
            )
        };
        let (white, black) = (pieces(self.first.other()), pieces(self.first));
        format!("{}:{white}:{black}", self.letter(to_move))
    }

    fn read_fen(self, fen: &str) -> Result<(Position, Side), String> {
        let fault = || "the FEN is no position; it should be like B:W18,K24:B1-12".to_owned();
        let side_of = |part: &str| {
            let mut sides = [Side::Red, Side::Black].into_iter();
            sides
                .find(|&side| part.starts_with(self.letter(side)))
                .ok_or_else(fault)
        };
        let fen = fen.split_whitespace().collect::<String>().to_uppercase();
        let (to_move, lists) = fen
            .trim_end_matches('.')
            .split_once(':')
            .ok_or_else(fault)?;
        let mut position = Position::empty();
        for list in lists.split(':') {
            let side = side_of(list)?;
            for item in list[1..].split(',').filter(|item| !item.is_empty()) {
                let range = item.strip_prefix('K').unwrap_or(item);
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let [first, last] = [first, last].map(|it| it.parse().map_err(|_| fault()));
                let (first, last): (usize, usize) = (first?, last?);
                if last < first {
                    return Err(fault());
                }
                for number in first..=last {
                    let (square, is_king) = (self.square(number)?, range != item);
                    if position.piece(square).is_some() {
                        return Err(format!("the FEN has two pieces on square {number}"));
                    }
                    position[square] = Contents::Piece(Piece { side, is_king });
                }
            }
        }
        Ok((position.crowned(), side_of(to_move)?))
    }
}
