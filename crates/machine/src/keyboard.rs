//! The keyboard: eight half-rows of five keys.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::UnknownName;

const COLUMNS: u8 = 5;
const HALF_ROWS: u8 = 8;
const COLUMN_BITS: u8 = (1 << COLUMNS) - 1;

#[rustfmt::skip]
const NAMES: [&str; 40] = [
    "SHIFT", "Z", "X", "C", "V",
    "A", "S", "D", "F", "G",
    "Q", "W", "E", "R", "T",
    "1", "2", "3", "4", "5",
    "0", "9", "8", "7", "6",
    "P", "O", "I", "U", "Y",
    "NEWLINE", "L", "K", "J", "H",
    "SPACE", ".", "M", "N", "B",
];

const ROWS: [&str; 4] = [
    "1 2 3 4 5 6 7 8 9 0",
    "Q W E R T Y U I O P",
    "A S D F G H J K L NEWLINE",
    "SHIFT Z X C V B N M . SPACE",
];

/// One of the forty keys. It is written as its legend: `P`, `1`, `.`, `SHIFT`, `NEWLINE`, `SPACE`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u8);

impl Key {
    /// The SHIFT key.
    pub const SHIFT: Self = Self(0);
    /// The NEWLINE key, which the Timex models call ENTER.
    pub const NEWLINE: Self = Self(30);
    /// The SPACE key, which is also BREAK.
    pub const SPACE: Self = Self(35);

    /// Every key, by half-row from port FEFE to 7FFE, and within each from bit 0.
    pub const ALL: [Self; NAMES.len()] = {
        let mut keys = [Self(0); NAMES.len()];
        let mut index = 0;
        while index < keys.len() {
            keys[index] = Self(index as u8);
            index += 1;
        }
        keys
    };

    /// The forty keys as they lie on the case, row by row.
    pub fn rows() -> [Vec<Self>; 4] {
        let row = |names: &str| names.split(' ').flat_map(str::parse).collect();
        ROWS.map(row)
    }

    /// Its place in [`Self::ALL`].
    pub const fn place(self) -> usize {
        self.0 as usize
    }

    /// This key together with SHIFT.
    pub const fn shifted(self) -> Keys {
        Keys::NONE.with(self).with(Self::SHIFT)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[usize::from(self.0)])
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Key {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        if name.eq_ignore_ascii_case("ENTER") {
            return Ok(Self::NEWLINE);
        }
        let index = NAMES
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name));
        index
            .map(|index| Self::ALL[index])
            .ok_or_else(|| UnknownName {
                name: name.into(),
                choices: "the keys A-Z, 0-9, `.`, SHIFT, NEWLINE and SPACE".into(),
            })
    }
}

/// A set of keys held down together. It is written with plus signs: `SHIFT+P`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Keys(u64);

impl Keys {
    /// No key.
    pub const NONE: Self = Self(0);

    /// These keys and one more.
    pub const fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key.0)
    }

    /// The keys of both sets.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether a key is among them.
    pub const fn contains(self, key: Key) -> bool {
        self.0 >> key.0 & 1 != 0
    }

    /// Bits 0-4 of a port read, low where a key is down in a half-row that a 0 in `selection` picks.
    pub(crate) fn columns(self, selection: u8) -> u8 {
        if self == Self::NONE {
            return COLUMN_BITS;
        }
        let pressed = (0..HALF_ROWS)
            .filter(|row| selection >> row & 1 == 0)
            .fold(0, |pressed, row| pressed | self.0 >> (row * COLUMNS));
        !pressed as u8 & COLUMN_BITS
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self::NONE.with(key)
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::NONE, Self::with)
    }
}

impl FromStr for Keys {
    type Err = UnknownName;

    fn from_str(names: &str) -> Result<Self, UnknownName> {
        names.split('+').map(str::parse::<Key>).collect()
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = Key::ALL.into_iter().filter(|&key| self.contains(key));
        f.pad(
            &held
                .map(|key| key.to_string())
                .collect::<Vec<_>>()
                .join("+"),
        )
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Keys({self})")
    }
}
