//! A game's keys: a mapping for the arrows and the gamepad, and buttons for a phone.
//!
//! Only what a program says for itself counts. Trying each key on a copy of the game, to see what
//! moves, was measured to be wrong four times in ten.

use std::collections::BTreeMap;

use zeddy_basic::Memory;
use zeddy_machine::{Key, Keys};
use zeddy_session::{Control, Mapping, SessionState};

use crate::named_keys::{has_machine_code, keys_in_basic};
use crate::stated_keys::stated_keys;

/// The usual keys, likeliest first: for left and right, for down and up, and to fire.
const USUAL: [(&[Control], &str); 3] = [
    (
        &[Control::Down, Control::Up],
        "6+7 A+Q S+W Z+A K+I M+K M+I 8+9 L+P Z+Q X+S X+W Q+1",
    ),
    (
        &[Control::Left, Control::Right],
        "5+8 O+P A+D Z+X N+M H+J J+L Z+M K+L J+K Z+. M+. Q+P A+L Q+W A+S 9+0 1+0",
    ),
    (&[Control::A], "0 SPACE M NEWLINE F 9 1"),
];
/// With more keys than this, the whole keyboard is as easy to use.
const MOST_BUTTONS: usize = 12;

/// The keys that a game is known to read, and what it says that they are for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    /// Empty unless it names two opposite directions.
    pub stated: BTreeMap<Control, Key>,
    /// The keys that its BASIC tests for, unless machine code may steer with others.
    read: Keys,
}

impl Controls {
    /// Those of the first program on a machine's tape, or with no tape of the one in its memory.
    pub fn of(now: &SessionState) -> Self {
        let first = now.tape().and_then(|tape| tape.programs().next());
        Self::of_program(first.map_or(now.memory(), |it| it.memory()))
    }

    /// Those of any program. A ZX80's has none, as it cannot read a key while it runs.
    pub fn of_program(memory: Memory) -> Self {
        if memory.is_zx80() {
            return Self::default();
        }
        let stated = stated_keys(memory.between(memory.basic().program_start(), u16::MAX));
        let is_whole = !stated.is_empty() || !has_machine_code(memory);
        let read = if is_whole {
            keys_in_basic(memory)
        } else {
            Keys::NONE
        };
        Self { stated, read }
    }

    /// For keys that a game's author has listed. They are taken to have their usual meanings.
    pub fn of_keys(read: Keys) -> Self {
        let mut stated = BTreeMap::new();
        for (controls, usual) in USUAL {
            let keys =
                |names: &str| Vec::from_iter(names.split('+').filter_map(|it| it.parse().ok()));
            let is_free = |key: &Key| read.contains(*key) && !stated.values().any(|it| it == key);
            let found = usual.split(' ').map(keys).find(|it| it.iter().all(is_free));
            stated.extend(controls.iter().copied().zip(found.into_iter().flatten()));
        }
        Self { stated, read }
    }

    /// A mapping, changed as far as the game calls for. None if it does not say how it is steered.
    pub fn adapt(&self, general: &Mapping) -> Option<Mapping> {
        Control::DIRECTIONS
            .iter()
            .find(|it| self.stated.contains_key(it))?;
        let is_taken = |keys| self.stated.values().any(|&taken| keys == taken.into());
        let mut adapted = general.clone();
        for control in Control::ALL {
            // 6 and 7 may have become left and right, and must then not be down and up too.
            let is_twin =
                Control::JOYSTICK.contains(&control) && general.keys(control).is_some_and(is_taken);
            match self.stated.get(&control) {
                Some(key) => adapted.0.insert(control, key.to_string()),
                None if is_twin => adapted.0.insert(control, "none".to_owned()),
                None => None,
            };
        }
        Some(adapted)
    }

    /// The keys to show on a touch screen, those that steer first. None if there are too many, or
    /// if none is known.
    pub fn buttons(&self) -> Vec<Keys> {
        use Control::*;
        let stated = [Left, Right, Down, Up, A, Start].map(|it| self.stated.get(&it).copied());
        let read = Key::rows()
            .into_iter()
            .flatten()
            .filter(|&key| self.read.contains(key));
        let mut buttons: Vec<Keys> = Vec::new();
        // Nearly every title page takes NEWLINE.
        for key in stated
            .into_iter()
            .flatten()
            .chain(read)
            .chain([Key::NEWLINE])
        {
            if !buttons.contains(&key.into()) {
                buttons.push(key.into());
            }
        }
        if *self == Self::default() || buttons.len() > MOST_BUTTONS {
            buttons.clear();
        }
        buttons
    }
}
