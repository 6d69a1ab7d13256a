//! A gamepad that presses keys, and the pane that says which.

mod stick;

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use egui::{ComboBox, Grid, ScrollArea, Ui};
use serde::{Deserialize, Serialize};
use zeddy_machine::{Key, Keys};
use zeddy_monitor::Session;

use super::host::Host;
use super::pane::Pane;
use super::{theme, widgets};
use stick::{Control, Report};

const TABLE: &str = "gamepad";

/// Keys in the order of [`Control::ALL`].
const PRESETS: [(&str, &str); 3] = [
    ("5 6 7 8 and 0", "5 6 7 8 0 SPACE Y N NEWLINE"),
    ("Q A O P and SPACE", "O A Q P SPACE M Y N NEWLINE"),
    ("W A S D and SPACE", "A S W D SPACE 0 Y N NEWLINE"),
];

/// The name of the key that each control presses. With any other name it presses nothing.
#[derive(PartialEq, Serialize, Deserialize)]
struct Mapping(BTreeMap<Control, String>);

impl Mapping {
    fn preset(keys: &str) -> Self {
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

pub(super) struct Gamepad {
    reports: Receiver<Report>,
    mapping: Mapping,
    names: Vec<String>,
    /// With the keys that they pressed, which the mapping may no longer give.
    held: BTreeMap<Control, Keys>,
}

impl Gamepad {
    pub(super) fn new(host: &mut Host) -> Self {
        Self::hearing(stick::listen(), host.settings.get(TABLE))
    }

    fn hearing(reports: Receiver<Report>, mapping: Mapping) -> Self {
        Self {
            reports,
            mapping,
            names: Vec::new(),
            held: BTreeMap::new(),
        }
    }

    /// Returns whether anything happened.
    fn press_keys(&mut self, session: &mut Session) -> bool {
        let reports: Vec<_> = self.reports.try_iter().collect();
        let has_news = !reports.is_empty();
        for report in reports {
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
        has_news
    }

    /// Returns whether the mapping changed.
    fn show_mapping(&mut self, ui: &mut Ui) -> bool {
        let mut has_changed = false;
        ui.horizontal_wrapped(|ui| {
            for (name, keys) in PRESETS {
                let preset = Mapping::preset(keys);
                if ui
                    .add(egui::Button::new(name).selected(self.mapping == preset))
                    .clicked()
                {
                    (self.mapping, has_changed) = (preset, true);
                }
            }
        });
        Grid::new("controls").min_col_width(70.0).show(ui, |ui| {
            for control in Control::ALL {
                let is_held = self.held.contains_key(&control);
                let colour = if is_held { theme::AMBER } else { theme::TEXT };
                ui.colored_label(colour, format!("{control:?}"));
                has_changed |= choose_key(ui, control, self.mapping.0.entry(control).or_default());
                ui.end_row();
            }
        });
        has_changed
    }
}

fn choose_key(ui: &mut Ui, control: Control, chosen: &mut String) -> bool {
    let menu = ComboBox::from_id_salt(control as u8).selected_text(chosen.as_str());
    let menu = menu.show_ui(ui, |ui| {
        let mut names = Key::ALL.map(|key| key.to_string());
        names.sort_by_key(|name| (name.len(), name.clone()));
        let mut has_changed = false;
        for name in names.into_iter().chain(["none".into()]) {
            has_changed |= ui.selectable_value(chosen, name.clone(), name).changed();
        }
        has_changed
    });
    menu.inner == Some(true)
}

impl Pane for Gamepad {
    fn title(&self) -> &'static str {
        "Gamepad"
    }

    fn update(&mut self, host: &mut Host, is_shown: bool) -> bool {
        self.press_keys(&mut host.session) && is_shown
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::card(ui, |ui| match self.names.is_empty() {
                true => ui.weak("No gamepad is plugged in."),
                false => ui.colored_label(theme::GREEN, self.names.join("\n")),
            });
            widgets::section(ui, "Keys");
            ui.weak("The direction pad and the left stick both steer.");
            if self.show_mapping(ui) {
                host.settings.set(TABLE, &self.mapping);
            }
        });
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
        let mut gamepad = Gamepad::hearing(reports, Mapping::default());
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
        let mut settings = crate::window::settings::Settings::default();
        settings.set(TABLE, &mapping);
        assert!(settings.get::<Mapping>(TABLE) == mapping);
    }
}
