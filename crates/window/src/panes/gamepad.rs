//! Which keys a gamepad presses.

use egui::{Button, ComboBox, Grid, ScrollArea, Ui};
use zeddy_machine::Key;

use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};
use crate::services::gamepad::{Control, Gamepad, Mapping, PRESETS};
use crate::{theme, widgets};

#[derive(Default)]
pub(crate) struct GamepadPane {
    names: Vec<String>,
    held: [bool; Control::ALL.len()],
}

impl Pane for GamepadPane {
    fn watch(&mut self, state: State) -> bool {
        let gamepad = state.service::<Gamepad>();
        store_changed(&mut self.names, gamepad.names.clone())
            | store_changed(&mut self.held, Control::ALL.map(|it| gamepad.is_held(it)))
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let gamepad = state.service::<Gamepad>();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::card(ui, |ui| match gamepad.names.is_empty() {
                true => ui.weak("No gamepad is plugged in."),
                false => ui.colored_label(theme::GREEN, gamepad.names.join("\n")),
            });
            widgets::section(ui, "Keys");
            ui.weak("The direction pad and the left stick both steer.");
            show_mapping(ui, gamepad, actions);
        });
    }
}

fn show_mapping(ui: &mut Ui, gamepad: &Gamepad, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        for (name, keys) in PRESETS {
            let preset = Mapping::preset(keys);
            if ui
                .add(Button::new(name).selected(gamepad.mapping == preset))
                .clicked()
            {
                actions.ask::<Gamepad>(preset);
            }
        }
    });
    let mut mapping = gamepad.mapping.clone();
    Grid::new("controls").min_col_width(70.0).show(ui, |ui| {
        for control in Control::ALL {
            let colour = if gamepad.is_held(control) {
                theme::AMBER
            } else {
                theme::TEXT
            };
            ui.colored_label(colour, format!("{control:?}"));
            if choose_key(ui, control, mapping.0.entry(control).or_default()) {
                actions.ask::<Gamepad>(mapping.clone());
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
