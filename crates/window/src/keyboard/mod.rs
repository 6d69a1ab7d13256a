//! The two ways to press the ZX81's keys: the host's keyboard, and the one on screen.

mod chords;
mod on_screen;
mod typing;

pub(super) use on_screen::OnScreenKeyboard;
pub(super) use typing::Typing;
