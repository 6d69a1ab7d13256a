//! Which of the ZX81's keys the gamepad and the arrow keys press.

use std::collections::BTreeMap;
use std::iter::zip;

use serde::{Deserialize, Serialize};
use zeddy_library::Controls;
use zeddy_machine::{Joystick, Key, Keys};

/// Keys in the order of [`Control::ALL`].
pub(crate) const PRESETS: [(&str, &str); 3] = [
    ("5 6 7 8 and 0", "5 6 7 8 0 SPACE Y N NEWLINE"),
    ("Q A O P and SPACE", "O A Q P SPACE M Y N NEWLINE"),
    ("W A S D and SPACE", "A S W D SPACE 0 Y N NEWLINE"),
];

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
    pub(crate) const ALL: [Self; 9] = {
        use Control::*;
        [Left, Down, Up, Right, A, B, X, Y, Start]
    };
    pub(crate) const DIRECTIONS: [Self; 4] = [Self::Left, Self::Down, Self::Up, Self::Right];

    /// What it does to a ZXpand's joystick, as well as pressing its key.
    pub(crate) fn joystick_switch(self) -> Option<Joystick> {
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
pub(crate) struct Mapping(pub(crate) BTreeMap<Control, String>);

impl Mapping {
    pub(crate) fn preset(keys: &str) -> Self {
        let names = keys.split(' ').map(String::from);
        Self(Control::ALL.into_iter().zip(names).collect())
    }

    pub(crate) fn keys(&self, control: Control) -> Option<Keys> {
        self.0.get(&control)?.parse().ok()
    }

    /// This mapping, changed as far as a game calls for. None if the game seems not to be steered.
    pub(crate) fn adapted(&self, controls: &Controls) -> Option<Self> {
        use Control::*;
        controls.across.or(controls.upright)?;
        let mut found = BTreeMap::new();
        found.extend(zip([Left, Right], controls.across.into_iter().flatten()));
        found.extend(zip([Down, Up], controls.upright.into_iter().flatten()));
        found.extend(controls.fire.map(|keys| (A, keys)));
        found.extend(controls.start.map(|keys| (Start, keys)));

        let mut adapted = self.clone();
        for control in Control::ALL {
            // 6 and 7 may have become left and right, and must then not be down and up too.
            let is_taken = |keys| found.values().any(|&taken| taken == keys);
            let is_twin =
                Control::DIRECTIONS.contains(&control) && self.keys(control).is_some_and(is_taken);
            match found.get(&control) {
                Some(keys) => adapted.0.insert(control, keys.to_string()),
                None if is_twin => adapted.0.insert(control, "none".to_owned()),
                None => None,
            };
        }
        // The other keys that it reads go to the buttons whose keys it does not.
        let is_read = |keys: Keys| keys.union(controls.read) == controls.read;
        let with_button = Control::ALL.map(|control| adapted.keys(control));
        let all = Key::ALL.into_iter().map(Keys::from);
        let others = all.filter(|&keys| is_read(keys) && !with_button.contains(&Some(keys)));
        let is_idle = |button: &Control| !self.keys(*button).is_some_and(is_read);
        for (button, keys) in [B, X, Y].into_iter().filter(is_idle).zip(others) {
            adapted.0.insert(button, keys.to_string());
        }
        Some(adapted)
    }
}

impl Default for Mapping {
    fn default() -> Self {
        Self::preset(PRESETS[0].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;

    #[test]
    fn a_mapping_survives_the_settings_file() {
        let mapping = Mapping::preset(PRESETS[1].1);
        let mut settings = Settings::default();
        settings.set("gamepad", &mapping);
        assert_eq!(settings.get::<Mapping>("gamepad"), mapping);
    }

    #[test]
    fn a_suggestion_changes_only_what_the_game_calls_for() {
        let keys = |names: &str| names.parse::<Keys>().unwrap();
        let mut controls = Controls {
            read: keys("6+7+M+H+Y"),
            ..Controls::default()
        };
        assert_eq!(Mapping::default().adapted(&controls), None);
        (controls.across, controls.fire) = (Some([keys("6"), keys("7")]), Some(keys("M")));
        let expected = Mapping::preset("6 none none 7 M H Y N NEWLINE");
        assert_eq!(Mapping::default().adapted(&controls), Some(expected));
    }
}
