//! A ZX81 key, with or without SHIFT.

use zeddy_machine::{Key, Keys};

pub(crate) fn alone(key: Key) -> Keys {
    Keys::NONE.with(key)
}

pub(crate) fn shifted(key: Key) -> Keys {
    alone(key).with(Key::SHIFT)
}
