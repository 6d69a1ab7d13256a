//! What to make of the keys that a game reads: a mapping for the gamepad, and buttons for a phone.

use std::collections::BTreeMap;
use std::iter::zip;

use zeddy_machine::{Key, Keys};
use zeddy_session::{Control, Mapping};

use crate::Controls;

/// With more keys than this, the whole keyboard is as easy to use.
const MOST_BUTTONS: usize = 12;

impl Controls {
    /// A mapping, changed as far as the game calls for. None if the game seems not to be steered.
    pub fn adapt(&self, general: &Mapping) -> Option<Mapping> {
        use Control::*;
        self.across.or(self.upright)?;
        let mut found = BTreeMap::new();
        found.extend(zip([Left, Right], self.across.into_iter().flatten()));
        found.extend(zip([Down, Up], self.upright.into_iter().flatten()));
        found.extend(self.fire.map(|keys| (A, keys)));
        found.extend(self.start.map(|keys| (Start, keys)));

        let mut adapted = general.clone();
        for control in Control::ALL {
            // 6 and 7 may have become left and right, and must then not be down and up too.
            let is_taken = |keys| found.values().any(|&taken| taken == keys);
            let is_twin = Control::DIRECTIONS.contains(&control)
                && general.keys(control).is_some_and(is_taken);
            match found.get(&control) {
                Some(keys) => adapted.0.insert(control, keys.to_string()),
                None if is_twin => adapted.0.insert(control, "none".to_owned()),
                None => None,
            };
        }
        // The other keys that it reads go to the buttons whose keys it does not.
        let is_read = |keys: Keys| keys.union(self.read) == self.read;
        let with_button = Control::ALL.map(|control| adapted.keys(control));
        let all = Key::ALL.into_iter().map(Keys::from);
        let others = all.filter(|&keys| is_read(keys) && !with_button.contains(&Some(keys)));
        let is_idle = |button: &Control| !general.keys(*button).is_some_and(is_read);
        for (button, keys) in [B, X, Y].into_iter().filter(is_idle).zip(others) {
            adapted.0.insert(button, keys.to_string());
        }
        Some(adapted)
    }

    /// The keys to show on a touch screen, those that steer first. None if there are too many, or
    /// if the game was seen to read none.
    pub fn buttons(&self) -> Vec<Keys> {
        let steering = self.across.into_iter().chain(self.upright).flatten();
        let mut buttons: Vec<Keys> = steering.chain(self.fire).collect();
        let read = Key::rows().into_iter().flatten();
        let read = read.filter(|&key| self.read.contains(key)).map(Keys::from);
        // Nearly every title page takes NEWLINE, and a key that any other would do for is not found.
        for keys in read.chain(self.start).chain([Key::NEWLINE.into()]) {
            if !buttons.contains(&keys) {
                buttons.push(keys);
            }
        }
        if self.read == Keys::NONE || buttons.len() > MOST_BUTTONS {
            buttons.clear();
        }
        buttons
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(names: &str) -> Keys {
        names.parse().unwrap()
    }

    fn steered_by_6_and_7() -> Controls {
        Controls {
            read: keys("6+7+M+H+Y"),
            across: Some([keys("6"), keys("7")]),
            fire: Some(keys("M")),
            ..Controls::default()
        }
    }

    #[test]
    fn a_suggestion_changes_only_what_the_game_calls_for() {
        let mut controls = steered_by_6_and_7();
        let expected = Mapping::preset("6 none none 7 M H Y N NEWLINE");
        assert_eq!(controls.adapt(&Mapping::default()), Some(expected));
        controls.across = None;
        assert_eq!(controls.adapt(&Mapping::default()), None);
    }

    #[test]
    fn the_buttons_are_the_keys_that_it_reads() {
        let expected = ["6", "7", "M", "Y", "H", "NEWLINE"].map(keys);
        assert_eq!(steered_by_6_and_7().buttons(), expected);
        assert_eq!(Controls::default().buttons(), []);
    }
}
