//! A ZX81 key, with or without SHIFT.

use zeddy_machine::{Key, Keys};

pub(super) fn alone(key: Key) -> Keys {
    Keys::NONE.with(key)
}

pub(super) fn shifted(key: Key) -> Keys {
    alone(key).with(Key::SHIFT)
}
