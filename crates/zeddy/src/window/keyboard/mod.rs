//! The two ways to press the ZX81's keys: the host's keyboard, and the one on screen.

mod membrane;
mod typing;

use zeddy_machine::{Key, Keys};

pub(super) use membrane::Membrane;
pub(super) use typing::Typing;

fn alone(key: Key) -> Keys {
    Keys::NONE.with(key)
}

fn shifted(key: Key) -> Keys {
    alone(key).with(Key::SHIFT)
}
