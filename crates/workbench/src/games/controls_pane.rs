//! Which keys the gamepad and the arrow keys press.

use egui::{ComboBox, Grid, ScrollArea, Ui};
use zeddy_machine::{Key, Keys};
use zeddy_session::{Control, Mapping};

use super::KeyMap;
use super::key_map::Command;
use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};
use crate::services::gamepad::Gamepad;
use crate::{theme, widgets};

#[derive(Default)]
pub(crate) struct ControlsPane {
    /// The gamepads that were plugged in at the last look, and the controls that were held on them.
    seen: (Vec<String>, Vec<Control>),
}

impl Pane for ControlsPane {
    fn watch(&mut self, state: State) -> bool {
        let gamepad = &state.services.gamepad;
        let held = gamepad.pad.held().collect();
        store_changed(&mut self.seen, (gamepad.names.clone(), held))
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let (key_map, gamepad) = (&state.services.key_map, &state.services.gamepad);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::card(ui, |ui| {
                if gamepad.names.is_empty() {
                    ui.weak("No gamepad is plugged in.")
                } else {
                    ui.colored_label(theme::GREEN, gamepad.names.join("\n"))
                }
            });
            match state.cassette() {
                Some(cassette) if key_map.game.is_some() => {
                    widgets::section(ui, &format!("Keys for {}", cassette.name));
                    show_suggestion(ui, key_map, actions);
                }
                _ => widgets::section(ui, "Gamepad keys for any game"),
            }
            show_mapping(ui, &key_map.mapping(), gamepad, actions);
            if key_map.game.is_some() && ui.button("Use on the gamepad for other games").clicked() {
                actions.ask(Command::MakeGeneral);
            }
            ui.weak("The direction pad and the left stick both steer. Select opens the library.");
        });
    }
}

fn show_suggestion(ui: &mut Ui, key_map: &KeyMap, actions: &mut Actions) {
    let read = key_map.controls.as_ref().map_or(Keys::NONE, |it| it.read);
    ui.label(match read {
        _ if key_map.search.is_some() => "Finding out which keys it reads…".to_owned(),
        Keys::NONE => "It was not seen to read any key in particular.".to_owned(),
        keys => format!("It reads {}", keys.to_string().replace('+', " ")),
    });
    ui.horizontal_wrapped(|ui| {
        let is_suggested = key_map.suggestion().is_some();
        let label = if is_suggested {
            "As suggested"
        } else {
            "As for any game"
        };
        if widgets::choice(ui, label, key_map.own.is_none()) {
            actions.ask(Command::Unset);
        }
        let hint = "Tries every key on a copy of the game as it stands. Do it during play.";
        if ui.button("Look again").on_hover_text(hint).clicked() {
            actions.ask(Command::LookAgain);
        }
        if key_map.own.is_none() && is_suggested && ui.button("Keep these").clicked() {
            actions.ask(Command::Set(key_map.mapping()));
        }
    });
    ui.weak("The arrow keys follow the four directions while the game runs.");
}

fn show_mapping(ui: &mut Ui, mapping: &Mapping, gamepad: &Gamepad, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        for (name, keys) in Mapping::PRESETS {
            let preset = Mapping::preset(keys);
            if widgets::choice(ui, name, *mapping == preset) {
                actions.ask(Command::Set(preset));
            }
        }
    });
    let mut mapping = mapping.clone();
    Grid::new("controls").min_col_width(70.0).show(ui, |ui| {
        for control in Control::ALL {
            let colour = if gamepad.pad.held().any(|it| it == control) {
                theme::AMBER
            } else {
                theme::TEXT
            };
            ui.colored_label(colour, format!("{control:?}"));
            if choose_key(ui, control, mapping.0.entry(control).or_default()) {
                actions.ask(Command::Set(mapping.clone()));
            }
            ui.end_row();
        }
    });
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
