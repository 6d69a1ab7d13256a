//! English draughts, a one-move-ahead opponent, and a referee for the tape 1007 Checkers program.
//!
//! [`Position`] has the rules. A [`ModernGame`] is played against the [`Opponent`], and a
//! [`tape::TapeGame`] against the 1980s program in an emulated ZX81. A [`Selection`] turns clicks
//! into turns for either.
//!
//! ```
//! use zeddy_checkers::{Opponent, Position, Side};
//!
//! let position = Position::opening();
//! assert_eq!(position.legal_turns(Side::Red).len(), 7);
//! let turn = Opponent::new(1007).choose(&position, Side::Red).unwrap();
//! assert_ne!(position.after(turn.path()), position);
//! ```

mod commands;
mod modern;
mod opponent;
mod record;
mod rules;
mod selection;
pub mod tape;

pub use commands::commands;
pub use modern::ModernGame;
pub use opponent::Opponent;
pub use record::{Record, Verdict};
pub use rules::{Contents, Illegal, NotASquare, Piece, Position, Side, Square, Turn};
pub use selection::{Click, Selection};
