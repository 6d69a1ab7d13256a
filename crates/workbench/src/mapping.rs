//! Which of the ZX81's keys the gamepad and the arrow keys press.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zeddy_library::Controls;
use zeddy_machine::{Key, Keys};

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
        let axes = [
            ([Left, Right], controls.across),
            ([Down, Up], controls.upright),
        ];
        let steering =
            (axes.into_iter()).filter_map(|(ends, keys)| Some(ends.into_iter().zip(keys?)));
        let buttons = [(A, controls.fire), (Start, controls.start)];
        let buttons = buttons
            .into_iter()
            .filter_map(|(it, keys)| Some((it, keys?)));
        let found: BTreeMap<Control, Keys> = steering.flatten().chain(buttons).collect();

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
        let has_button = |keys| {
            Control::ALL
                .iter()
                .any(|&it| adapted.keys(it) == Some(keys))
        };
        let others = Key::ALL.into_iter().map(Keys::from);
        let others: Vec<Keys> = others
            .filter(|&it| is_read(it) && !has_button(it))
            .collect();
        let idle = [B, X, Y]
            .into_iter()
            .filter(|&it| !self.keys(it).is_some_and(is_read));
        adapted
            .0
            .extend(idle.zip(others.iter().map(Keys::to_string)));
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
