//! The 1980s program, as it runs in an emulated ZX81.
//!
//! Its position is read from memory, and the player's moves are typed on the emulated keyboard.
//! The program alone chooses its replies.

pub mod board;
mod dictation;
mod game;
mod log;
mod program;
mod sight;

pub(crate) use dictation::{Dictation, Outcome};
pub use game::TapeGame;
pub use program::Program;
pub(crate) use sight::Sight;
pub use sight::{Question, Refusal, Stage};
