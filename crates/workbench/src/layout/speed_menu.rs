//! The toolbar's one control for how fast the machine runs.

use egui::{ComboBox, Ui};

use crate::action::{Action, Actions};
use crate::pace::Speed;
use crate::pane::State;

/// A wait that a service can run through flat out, while the rest goes at true speed.
#[derive(Clone, Copy)]
pub(crate) struct SkippableWait {
    pub(crate) is_skipped: bool,
    pub(crate) set_skipped: fn(bool, &mut Actions),
    /// The name of the menu's entry that skips it.
    pub(crate) name: &'static str,
    /// The tooltips of that entry and of true speed.
    pub(crate) skipping_hint: &'static str,
    pub(crate) waiting_hint: &'static str,
}

/// The wait that can be skipped, and the same if it is being.
fn waits(state: State) -> [Option<SkippableWait>; 2] {
    let wait = state.services.iter().find_map(|it| it.skippable_wait());
    [
        wait,
        wait.filter(|it| it.is_skipped && state.speed == Speed::TRUE),
    ]
}

pub(super) fn show(ui: &mut Ui, state: State, actions: &mut Actions) {
    let [_, skipped] = waits(state);
    let name = skipped.map_or(state.speed.to_string(), |it| it.name.into());
    let menu = ComboBox::from_id_salt("speed").selected_text(name);
    menu.show_ui(ui, |ui| show_entries(ui, state, actions));
}

pub(super) fn show_entries(ui: &mut Ui, state: State, actions: &mut Actions) {
    let [wait, skipped] = waits(state);
    if let Some(wait) = wait {
        let entry = ui.selectable_label(skipped.is_some(), wait.name);
        if entry.on_hover_text(wait.skipping_hint).clicked() {
            actions.push(Action::SetSpeed(Speed::TRUE));
            (wait.set_skipped)(true, actions);
        }
        ui.separator();
    }
    for speed in Speed::ALL {
        let is_chosen = speed == state.speed && skipped.is_none();
        let entry = ui.selectable_label(is_chosen, speed.to_string());
        if entry.clicked() {
            actions.push(Action::SetSpeed(speed));
        }
        if speed == Speed::TRUE
            && let Some(wait) = wait
            && entry.on_hover_text(wait.waiting_hint).clicked()
        {
            (wait.set_skipped)(false, actions);
        }
    }
}
