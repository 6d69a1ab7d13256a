//! The user's choice for each add-on.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zeddy_machine::{AddOn, Feature, Features};

/// For each [`AddOn`]: on, off, or left to be chosen automatically.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AddOnChoices {
    on: Features,
    off: Features,
}

impl AddOnChoices {
    /// The choice for the add-on that has a feature. `None` is automatic.
    pub fn get(self, feature: Feature) -> Option<bool> {
        let is_on = self.on.contains(feature);
        (is_on || self.off.contains(feature)).then_some(is_on)
    }

    /// Makes that choice.
    pub fn set(&mut self, feature: Feature, choice: Option<bool>) {
        self.on.set(feature, choice == Some(true));
        self.off.set(feature, choice == Some(false));
    }

    /// What a function chooses for each add-on.
    pub fn from_fn(choose: impl Fn(&AddOn) -> Option<bool>) -> Self {
        let mut choices = Self::default();
        for add_on in &AddOn::ALL {
            choices.set(add_on.feature, choose(add_on));
        }
        choices
    }
}

/// They are stored as a map, from the key of each add-on that has been chosen.
impl Serialize for AddOnChoices {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let chosen = |add_on: &AddOn| Some((add_on.key, self.get(add_on.feature)?));
        serializer.collect_map(AddOn::ALL.iter().filter_map(chosen))
    }
}

impl<'de> Deserialize<'de> for AddOnChoices {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for AddOnChoices {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true or false for each add-on")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match AddOn::ALL.iter().find(|add_on| add_on.key == key) {
                Some(add_on) => self.set(add_on.feature, map.next_value()?),
                None => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(self)
    }
}
