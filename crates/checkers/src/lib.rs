//! English draughts, an opponent with five levels, and a referee for the tape 1007 Checkers program.
//!
//! [`Position`] has the rules. A [`ModernGame`] is played against the [`Opponent`], and a
//! [`tape::TapeGame`] against the 1980s program in an emulated ZX81. [`Games`] puts both behind
//! one board, and a [`Selection`] turns clicks into turns for either.
//!
//! ```
//! use zeddy_checkers::{Level, Opponent, Position, Side};
//!
//! let position = Position::opening();
//! assert_eq!(position.legal_turns(Side::Red).len(), 7);
//! let turn = Opponent::new(1007, Level::WEAKEST).choose_after(&[], Side::Red).unwrap();
//! assert_ne!(position.after(turn.path()), position);
//! ```

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

mod blunders;
mod commands;
mod draw;
mod games;
mod level;
mod modern;
mod opponent;
mod pdn;
mod record;
mod rules;
mod saved_records;
mod search;
mod selection;
mod tally;
pub mod tape;

pub use blunders::Blunder;
pub use commands::commands;
pub use draw::Draw;
pub use games::{Against, Games, View, has_unfinished_game, may_have_game};
pub use level::{Level, NotALevel};
pub use modern::{ModernGame, Seat};
pub use opponent::Opponent;
pub use pdn::{PdnError, PdnGame, to_pdn};
pub use record::{Record, Verdict, rounds};
pub use rules::{Contents, Illegal, NotASquare, Piece, Position, Side, Square, Turn};
pub use selection::{Click, Selection};
pub use tally::{Computer, Outcome, Results, Tally};
