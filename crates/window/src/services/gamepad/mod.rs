//! A gamepad that presses keys.

mod stick;

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use serde::{Deserialize, Serialize};
use zeddy_machine::Keys;
use zeddy_monitor::Session;

use crate::service::Service;
use crate::settings::Settings;
use crate::shared::Shared;
pub(crate) use stick::Control;
use stick::Report;

const TABLE: &str = "gamepad";

/// Keys in the order of [`Control::ALL`].
pub(crate) const PRESETS: [(&str, &str); 3] = [
    ("5 6 7 8 and 0", "5 6 7 8 0 SPACE Y N NEWLINE"),
    ("Q A O P and SPACE", "O A Q P SPACE M Y N NEWLINE"),
    ("W A S D and SPACE", "A S W D SPACE 0 Y N NEWLINE"),
];

/// The name of the key that each control presses. With any other name it presses nothing.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mapping(pub(crate) BTreeMap<Control, String>);

impl Mapping {
    pub(crate) fn preset(keys: &str) -> Self {
        Self(
            Control::ALL
                .into_iter()
                .zip(keys.split(' ').map(String::from))
                .collect(),
        )
    }

    fn keys(&self, control: Control) -> Option<Keys> {
        self.0.get(&control)?.parse().ok()
    }
}

impl Default for Mapping {
    fn default() -> Self {
        Self::preset(PRESETS[0].1)
    }
}

pub(crate) struct Gamepad {
    reports: Receiver<Report>,
    pub(crate) mapping: Mapping,
    /// The gamepads that are plugged in.
    pub(crate) names: Vec<String>,
    /// With the keys that they pressed, which the mapping may no longer give.
    held: BTreeMap<Control, Keys>,
}

impl Gamepad {
    pub(crate) fn new(settings: &mut Settings) -> Self {
        Self::with_reports(stick::listen(), settings.get(TABLE))
    }

    fn with_reports(reports: Receiver<Report>, mapping: Mapping) -> Self {
        Self {
            reports,
            mapping,
            names: Vec::new(),
            held: BTreeMap::new(),
        }
    }

    fn press_keys(&mut self, session: &mut Session) {
        for report in self.reports.try_iter() {
            match report {
                Report::Connected(names) => {
                    self.names = names;
                    // An unplugged gamepad reports no releases.
                    let held = std::mem::take(&mut self.held);
                    held.into_values().for_each(|keys| session.release(keys));
                }
                Report::Changed(control, is_down) => {
                    if let Some(keys) = self.held.remove(&control) {
                        session.release(keys);
                    }
                    if let Some(keys) = self.mapping.keys(control).filter(|_| is_down) {
                        self.held.insert(control, keys);
                        session.press(keys);
                    }
                }
            }
        }
    }

    pub(crate) fn is_held(&self, control: Control) -> bool {
        self.held.contains_key(&control)
    }
}

impl Service for Gamepad {
    /// The mapping as it is to be.
    type Command = Mapping;

    fn perform(&mut self, mapping: Mapping, shared: &mut Shared) {
        shared.settings.set(TABLE, &mapping);
        self.mapping = mapping;
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        self.press_keys(&mut shared.session);
        false
    }
}

#[cfg(test)]
mod tests {
    use zeddy_machine::{CLOCK_HZ, Config};
    use zeddy_monitor::Firmware;

    use super::*;

    #[test]
    fn a_control_holds_its_key_until_the_gamepad_is_unplugged() {
        let mut session = Session::new(Config::default(), Firmware::builtin());
        session.type_text("10 GOTO 10\nRUN\n").unwrap();
        session.advance(10 * CLOCK_HZ);
        let (sender, reports) = std::sync::mpsc::channel();
        let mut gamepad = Gamepad::with_reports(reports, Mapping::default());
        let mut keys_after = |report| {
            sender.send(report).unwrap();
            gamepad.press_keys(&mut session);
            session.advance(CLOCK_HZ);
            session.machine().keys()
        };
        assert_eq!(
            keys_after(Report::Changed(Control::Up, true)),
            "7".parse().unwrap()
        );
        assert_eq!(keys_after(Report::Connected(Vec::new())), Keys::NONE);
    }

    #[test]
    fn a_mapping_survives_the_settings_file() {
        let mapping = Mapping::preset(PRESETS[1].1);
        let mut settings = Settings::default();
        settings.set(TABLE, &mapping);
        assert!(settings.get::<Mapping>(TABLE) == mapping);
    }
}
