//! How hard the modern opponent tries.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// From 1, which looks one turn ahead, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

/// Text or a number that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a level: give 1 to 5")]
pub struct NotALevel(String);

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];
    /// Level 1.
    pub const WEAKEST: Self = Self(1);
    /// Level 5.
    pub const STRONGEST: Self = Self(5);

    /// The turns that it searches ahead, counting both sides'. Level 1 does not search.
    pub(crate) fn depth(self) -> Option<u8> {
        match self.0 {
            1 => None,
            2 => Some(2),
            3 => Some(4),
            4 => Some(7),
            _ => Some(40),
        }
    }
}

/// Level 2: it sees a simple trap, and a newcomer can still beat it.
impl Default for Level {
    fn default() -> Self {
        Self(2)
    }
}

impl TryFrom<u8> for Level {
    type Error = NotALevel;

    fn try_from(number: u8) -> Result<Self, NotALevel> {
        let level = Self::ALL.into_iter().find(|level| level.0 == number);
        level.ok_or_else(|| NotALevel(number.to_string()))
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0
    }
}

impl FromStr for Level {
    type Err = NotALevel;

    fn from_str(text: &str) -> Result<Self, NotALevel> {
        let number: u8 = text.parse().map_err(|_| NotALevel(text.to_owned()))?;
        number.try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
