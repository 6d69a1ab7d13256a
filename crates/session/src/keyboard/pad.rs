//! Which of the ZX81's keys the gamepad and the arrow keys press.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zeddy_machine::{Joystick, Keys};

use crate::Session;

/// A direction or a button of a joystick of the period with a few more buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Control {
    Left,
    Down,
    Up,
    Right,
    A,
    B,
    X,
    Y,
    Start,
}

impl Control {
    /// Every control.
    pub const ALL: [Self; 9] = {
        use Control::*;
        [Left, Down, Up, Right, A, B, X, Y, Start]
    };
    /// The first four.
    pub const DIRECTIONS: [Self; 4] = [Self::Left, Self::Down, Self::Up, Self::Right];
    /// The first five: those, and the one that fires.
    pub const JOYSTICK: [Self; 5] = [Self::Left, Self::Down, Self::Up, Self::Right, Self::A];

    /// What it does to a ZXpand's joystick, as well as pressing its key.
    pub fn joystick_switch(self) -> Option<Joystick> {
        Some(match self {
            Self::Left => Joystick::LEFT,
            Self::Down => Joystick::DOWN,
            Self::Up => Joystick::UP,
            Self::Right => Joystick::RIGHT,
            Self::A => Joystick::FIRE,
            _ => return None,
        })
    }
}

/// The name of the key that each control presses. With any other name it presses nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mapping(pub BTreeMap<Control, String>);

impl Mapping {
    /// The usual mappings: a name for each, and the keys for [`Self::preset`].
    pub const PRESETS: [(&str, &str); 3] = [
        ("5 6 7 8 and 0", "5 6 7 8 0 SPACE Y N NEWLINE"),
        ("Q A O P and SPACE", "O A Q P SPACE M Y N NEWLINE"),
        ("W A S D and SPACE", "A S W D SPACE 0 Y N NEWLINE"),
    ];

    /// From the names of keys, in the order of [`Control::ALL`] and with spaces between.
    pub fn preset(keys: &str) -> Self {
        let names = keys.split(' ').map(String::from);
        Self(Control::ALL.into_iter().zip(names).collect())
    }

    /// What the arrow keys and Tab press in a game, in the order of [`Control::JOYSTICK`].
    pub fn arrows(&self) -> [Option<Keys>; 5] {
        Control::JOYSTICK.map(|control| self.keys(control))
    }

    /// What a control presses.
    pub fn keys(&self, control: Control) -> Option<Keys> {
        self.0.get(&control)?.parse().ok()
    }
}

impl Default for Mapping {
    fn default() -> Self {
        Self::preset(Self::PRESETS[0].1)
    }
}

/// The controls of a gamepad that are down.
#[derive(Default)]
pub struct Pad {
    /// Each with the keys that it pressed, as the mapping may since have changed.
    held: BTreeMap<Control, Keys>,
}

impl Pad {
    /// Presses or releases a control's keys, and works a ZXpand's joystick with it.
    pub fn change(
        &mut self,
        control: Control,
        is_down: bool,
        mapping: &Mapping,
        session: &mut Session,
    ) {
        if let Some(keys) = self.held.remove(&control) {
            session.keyboard().release(keys);
        }
        let switch = control.joystick_switch();
        if let Some(switch) = switch {
            session.keyboard().work_joystick(switch, is_down);
        }
        if is_down
            && let Some(keys) = mapping.keys(control)
            && !(session.now().has_joystick_keys() && switch.is_some())
        {
            self.held.insert(control, keys);
            session.keyboard().press(keys);
        }
    }

    /// Lets go of everything, since a gamepad that is unplugged reports no releases.
    pub fn release_all(&mut self, session: &mut Session) {
        for keys in std::mem::take(&mut self.held).into_values() {
            session.keyboard().release(keys);
        }
        session.keyboard().set_joystick(Joystick::NONE);
    }

    /// The controls that are pressing a key.
    pub fn held(&self) -> impl Iterator<Item = Control> {
        self.held.keys().copied()
    }
}
