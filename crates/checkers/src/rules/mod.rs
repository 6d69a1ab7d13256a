//! English draughts.

mod judge;
mod position;
mod square;
mod turn;

pub use judge::Illegal;
pub use position::{Contents, Piece, Position, Side};
pub use square::{NotASquare, Square};
pub use turn::Turn;
