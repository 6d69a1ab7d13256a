//! The keys that the user is holding down.

use serde::{Deserialize, Serialize};
use zeddy_machine::{Key, Keys};

use super::typist::KEY_FRAMES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct HeldChord {
    keys: Keys,
    is_down: bool,
    /// The frames for which it counts as down regardless, so that the briefest tap is seen.
    frames_owed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HeldKeys(Vec<HeldChord>);

impl HeldKeys {
    /// A chord goes down. `is_queued` says that the typist has promised to deliver it.
    pub(crate) fn press(&mut self, keys: Keys, is_queued: bool) {
        self.0.retain(|chord| chord.keys != keys);
        self.0.push(HeldChord {
            keys,
            is_down: true,
            frames_owed: if is_queued { 0 } else { KEY_FRAMES },
        });
    }

    pub(crate) fn release(&mut self, keys: Keys) {
        for chord in &mut self.0 {
            chord.is_down &= chord.keys != keys;
        }
        self.drop_lifted();
    }

    pub(crate) fn count_frame(&mut self) {
        for chord in &mut self.0 {
            chord.frames_owed = chord.frames_owed.saturating_sub(1);
        }
        self.drop_lifted();
    }

    fn drop_lifted(&mut self) {
        self.0.retain(|it| it.is_down || it.frames_owed > 0);
    }

    /// The chords that have been pressed and not released.
    pub(crate) fn held(&self) -> impl Iterator<Item = Keys> {
        self.0.iter().filter(|it| it.is_down).map(|it| it.keys)
    }

    /// A chord as it is meant while SHIFT may be held on its own.
    pub(crate) fn with_held_shift(&self, keys: Keys) -> Keys {
        if self.held().any(is_only_shift) {
            keys.with(Key::SHIFT)
        } else {
            keys
        }
    }

    pub(crate) fn keys(&self) -> Keys {
        self.0.iter().fold(Keys::NONE, |all, it| all.union(it.keys))
    }
}

pub(crate) fn is_only_shift(keys: Keys) -> bool {
    keys == Key::SHIFT.into()
}
