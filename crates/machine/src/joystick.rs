//! The joystick that plugs into a ZXpand.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::UnknownName;

/// The switches of a joystick that are closed. It is written with plus signs: `UP+FIRE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joystick(u8);

impl Joystick {
    /// At rest.
    pub const NONE: Self = Self(0);
    /// Pushed up.
    pub const UP: Self = Self(0x80);
    /// Pulled down.
    pub const DOWN: Self = Self(0x40);
    /// Pushed left.
    pub const LEFT: Self = Self(0x20);
    /// Pushed right.
    pub const RIGHT: Self = Self(0x10);
    /// The button.
    pub const FIRE: Self = Self(0x08);

    /// The switches of both.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether all of another's switches are closed.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The byte that a program reads, in which a closed switch is a 0.
    pub const fn port_value(self) -> u8 {
        const AT_REST: u8 = 0xF9;
        AT_REST & !self.0
    }

    /// What a ZXpand's command A2 gives: bits 3 to 0 are up, down, left and right, high when closed.
    /// It means bit 5 for fire, but repeats right there.
    pub(crate) const fn decoded_value(self) -> u8 {
        self.0 >> 4 | (self.0 & Self::RIGHT.0) << 1
    }
}

impl FromStr for Joystick {
    type Err = UnknownName;

    fn from_str(names: &str) -> Result<Self, UnknownName> {
        names.split('+').try_fold(Self::NONE, |closed, name| {
            Ok(closed.union(match name.to_ascii_uppercase().as_str() {
                "NONE" => Self::NONE,
                "UP" => Self::UP,
                "DOWN" => Self::DOWN,
                "LEFT" => Self::LEFT,
                "RIGHT" => Self::RIGHT,
                "FIRE" => Self::FIRE,
                _ => {
                    return Err(UnknownName {
                        name: name.into(),
                        choices: "up, down, left, right, fire and none".into(),
                    });
                }
            }))
        })
    }
}
