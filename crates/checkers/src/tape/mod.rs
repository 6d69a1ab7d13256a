//! The 1980s program, as it runs in an emulated ZX81.
//!
//! Its position is read from memory, and the player's moves are typed on the emulated keyboard.
//! The program alone chooses its replies.

pub mod board;
mod crowning;
mod game;
mod lending;
mod log;
mod program;
mod repair;
mod restoring;
mod saved;
mod state;
mod thought;
mod typed_turn;
mod typing;
mod undo;

pub use crowning::Crowning;
pub(crate) use crowning::crown_men;
pub use game::TapeGame;
pub(crate) use lending::Loan;
pub use program::Program;
pub(crate) use program::line;
pub use restoring::restore_spaces;
pub(crate) use saved::SavedTapeGame;
pub(crate) use state::GameState;
pub use state::{Question, Refusal, Stage};
pub use thought::{Tested, Thought, purpose};
pub(crate) use typing::{PendingInput, TypingProgress};
