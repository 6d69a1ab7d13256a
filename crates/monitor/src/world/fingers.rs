//! The keys that the user is holding down.

use serde::{Deserialize, Serialize};
use zeddy_machine::{Key, Keys};

use super::typist::KEY_FRAMES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Finger {
    keys: Keys,
    is_down: bool,
    /// The frames for which it counts as down regardless, so that the briefest tap is seen.
    frames_owed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingers(Vec<Finger>);

impl Fingers {
    /// A chord goes down. `is_queued` says that the typist has promised to deliver it.
    pub(crate) fn press(&mut self, keys: Keys, is_queued: bool) {
        self.0.retain(|finger| finger.keys != keys);
        self.0.push(Finger {
            keys,
            is_down: true,
            frames_owed: if is_queued { 0 } else { KEY_FRAMES },
        });
    }

    pub(crate) fn release(&mut self, keys: Keys) {
        for finger in &mut self.0 {
            finger.is_down &= finger.keys != keys;
        }
        self.drop_lifted();
    }

    pub(crate) fn count_frame(&mut self) {
        for finger in &mut self.0 {
            finger.frames_owed = finger.frames_owed.saturating_sub(1);
        }
        self.drop_lifted();
    }

    fn drop_lifted(&mut self) {
        self.0
            .retain(|finger| finger.is_down || finger.frames_owed > 0);
    }

    /// The chords that have been pressed and not released.
    pub(crate) fn held(&self) -> impl Iterator<Item = Keys> {
        self.0
            .iter()
            .filter(|finger| finger.is_down)
            .map(|finger| finger.keys)
    }

    /// A chord as it is meant while another finger may be on SHIFT.
    pub(crate) fn with_held_shift(&self, keys: Keys) -> Keys {
        match self.held().any(is_only_shift) {
            true => keys.with(Key::SHIFT),
            false => keys,
        }
    }

    pub(crate) fn keys(&self) -> Keys {
        self.0
            .iter()
            .fold(Keys::NONE, |keys, finger| keys.union(finger.keys))
    }
}

pub(crate) fn is_only_shift(keys: Keys) -> bool {
    keys == Keys::NONE.with(Key::SHIFT)
}
