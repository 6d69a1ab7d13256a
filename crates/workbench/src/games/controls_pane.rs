//! Which keys the gamepad and the arrow keys press.

use egui::{Button, Grid, ScrollArea, Ui, vec2};
use zeddy_session::{Control, Mapping};

use super::key_map::{Command, SET_KEYS};
use super::key_names::{CONTROLS, control_name, host_key, key_name};
use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};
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
        let (key_map, names) = (&state.services.key_map, &state.services.gamepad.names);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match state.cassette().filter(|_| key_map.has_game()) {
                Some(cassette) => widgets::section(ui, &format!("Keys for {}", cassette.name)),
                None => widgets::section(ui, "Keys for any game"),
            }
            ui.horizontal_wrapped(|ui| {
                SET_KEYS.add_button(ui, Button::new("Set the keys…"), actions);
                ui.weak("Or click one, and press its key.");
            });
            show_keys(ui, state, actions);
            show_choices(ui, state, actions);
            widgets::section(ui, "Gamepad");
            if names.is_empty() {
                ui.weak("None is plugged in.");
            } else {
                ui.label(names.join("\n"));
            }
            ui.weak(
                "The direction pad and the left stick steer, A fires, and Select opens the menu.",
            );
        });
    }
}

fn show_keys(ui: &mut Ui, state: State, actions: &mut Actions) {
    let (key_map, pad) = (&state.services.key_map, &state.services.gamepad.pad);
    let mapping = key_map.mapping();
    Grid::new("controls").min_col_width(30.0).show(ui, |ui| {
        for control in CONTROLS {
            let is_held = pad.held().any(|it| it == control);
            ui.colored_label(
                if is_held { theme::AMBER } else { theme::TEXT },
                control_name(control),
            );
            ui.weak(host_key(control).unwrap_or_default());
            let is_asked = key_map.asked_for() == Some(control);
            let label = if is_asked {
                "Press its key".into()
            } else {
                key_name(mapping.keys(control))
            };
            let button = Button::new(label)
                .selected(is_asked)
                .min_size(vec2(110.0, 0.0));
            if ui.add(button).clicked() {
                actions.ask(Command::Ask(vec![control]));
            }
            ui.end_row();
        }
    });
}

fn show_choices(ui: &mut Ui, state: State, actions: &mut Actions) {
    let key_map = &state.services.key_map;
    ui.horizontal_wrapped(|ui| {
        let label = match key_map.suggestion() {
            Some(_) => "As guessed from its text",
            None => "As for any game",
        };
        if key_map.has_game() && widgets::choice(ui, label, key_map.own.is_none()) {
            actions.ask(Command::Unset);
        }
        for (name, keys) in Mapping::PRESETS {
            let preset = Mapping::preset(keys);
            if widgets::choice(ui, name, key_map.own.as_ref() == Some(&preset)) {
                actions.ask(Command::Set(preset));
            }
        }
    });
    if key_map.has_game() && ui.button("Use on the gamepad for other games").clicked() {
        actions.ask(Command::MakeGeneral);
    }
}
