//! The row of buttons along the top.

use egui::{Align, Button, Frame, Layout, Margin, Panel, RichText, Ui, vec2};
use zeddy_basic::text::printable;

use super::{hotkeys, speed_menu};
use crate::action::{Action, Actions};
use crate::dock::Dock;
use crate::hotkey::Hotkey;
use crate::ids::PaneId;
use crate::pane::State;
use crate::services::loading::{Command, Purpose};
use crate::services::sharing;
use crate::{cassette, games, library, theme, widgets};

/// A window narrower than this does not show the program's name.
const WIDE: f32 = 1150.0;
/// With less room than this, the buttons on the right join the others, and wrap.
const RIGHT_WIDTH: f32 = 400.0;
/// Wide enough for either of its labels, so that its neighbours stay still.
const PAUSE_WIDTH: f32 = 80.0;

pub(super) fn show(ui: &mut Ui, state: State, dock: &mut Dock, actions: &mut Actions) {
    let frame = Frame::new().fill(theme::PANEL);
    let panel = Panel::top("toolbar").frame(frame.inner_margin(Margin::symmetric(12, 8)));
    panel.show_inside(ui, |ui| {
        let is_wide = ui.available_width() >= WIDE;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if is_wide {
                let name = RichText::new("ZEDDY").monospace().size(18.0).italics();
                ui.label(name.color(theme::ACCENT));
                ui.add_space(8.0);
            }
            if dock.shape.is_phone() {
                return show_for_phone(ui, state, dock, actions);
            }
            // They all fit in one row at 1024 x 600.
            ui.spacing_mut().button_padding.x = 6.0;
            show_machine_controls(ui, state, actions);
            for service in state.services.iter() {
                service.toolbar(ui, actions);
            }
            let layout = Layout::right_to_left(Align::Center);
            if ui.available_size_before_wrap().x >= RIGHT_WIDTH {
                ui.with_layout(layout, |ui| show_window_controls(ui, state, dock, actions));
            } else {
                show_window_controls(ui, state, dock, actions);
            }
        });
    });
}

/// One row, with the rest in a menu.
fn show_for_phone(ui: &mut Ui, state: State, dock: &mut Dock, actions: &mut Actions) {
    let is_paused = state.session.is_paused();
    hotkeys::OPEN.add_button(ui, Button::new("🗁 Open…"), actions);
    let pause = Button::new(if is_paused { "⏵" } else { "⏸" });
    hotkeys::PAUSE.add_button(ui, pause.selected(is_paused), actions);
    for service in state.services.iter() {
        service.toolbar(ui, actions);
    }
    ui.menu_button("Panes ⏷", |ui| dock.show_menu(ui, actions));
    ui.menu_button("More ⏷", |ui| {
        show_share(ui, state, actions);
        ui.separator();
        hotkeys::RESET.add_button(ui, Button::new("Reset"), actions);
        ui.menu_button("Save", |ui| show_save(ui, actions));
        ui.menu_button("Speed", |ui| speed_menu::show_entries(ui, state, actions));
        ui.menu_button("Layout", |ui| show_layouts(ui, state, dock, actions));
        ui.separator();
        show_recent(ui, state, actions);
    });
}

fn show_machine_controls(ui: &mut Ui, state: State, actions: &mut Actions) {
    hotkeys::OPEN.add_button(ui, Button::new("Open…"), actions);
    ui.menu_button("Recent ⏷", |ui| show_recent(ui, state, actions));
    if !state.services.library.is_absent {
        library::BROWSE.add_button(ui, Button::new("Library"), actions);
    }
    ui.menu_button("Save ⏷", |ui| show_save(ui, actions));
    ui.add_space(8.0);

    let is_paused = state.session.is_paused();
    let pause = Button::new(if is_paused { "⏵ Resume" } else { "⏸ Pause" });
    let pause = pause.selected(is_paused).min_size(vec2(PAUSE_WIDTH, 0.0));
    hotkeys::PAUSE.add_button(ui, pause, actions);
    hotkeys::RESET.add_button(ui, Button::new("Reset"), actions);
    speed_menu::show(ui, state, actions);
}

fn show_recent(ui: &mut Ui, state: State, actions: &mut Actions) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for path in &state.preferences.recent {
        let entry = Button::new(cassette::file_name(path));
        if widgets::hinted(ui, entry, &printable(&path.to_string_lossy())) {
            actions.ask(Command::Open(path.clone(), Purpose::Run));
        }
    }
    if !state.preferences.recent.is_empty() {
        if ui.button(RichText::new("Clear this list").weak()).clicked() {
            actions.change_preferences(|preferences| preferences.recent.clear());
        }
        ui.separator();
    }
    if ui.button("Autosaves…").clicked() {
        actions.push(Action::ShowPane(PaneId::Kept));
    }
    for service in state.services.iter() {
        service.recent_menu(ui, actions);
    }
}

fn show_save(ui: &mut Ui, actions: &mut Actions) {
    games::SAVE.add_entry(ui, "Save the game", false, actions);
    games::RESTORE.add_entry(ui, "Restore the saved game", false, actions);
    if ui.button("All saved games…").clicked() {
        actions.push(Action::ShowPane(PaneId::Snapshots));
    }
    ui.separator();
    hotkeys::SAVE.add_entry(ui, "Save the program as a file", false, actions);
}

fn show_share(ui: &mut Ui, state: State, actions: &mut Actions) {
    sharing::show_menu(ui, state, actions);
    hotkeys::SCREENSHOT.add_entry(ui, "Save a screenshot", false, actions);
    let is_recording = state.services.capture.is_recording();
    hotkeys::RECORD.add_entry(ui, "Record a GIF", is_recording, actions);
}

fn show_window_controls(ui: &mut Ui, state: State, dock: &mut Dock, actions: &mut Actions) {
    #[derive(Clone, Copy)]
    enum Control {
        Button(Hotkey, &'static str),
        Share,
        Panes,
        Layouts,
    }

    let mut controls = [
        Control::Share,
        Control::Panes,
        Control::Layouts,
        Control::Button(hotkeys::FULL_SCREEN, "Full screen"),
        Control::Button(hotkeys::SETTINGS, "Settings"),
        Control::Button(hotkeys::HELP, "?"),
    ];
    if ui.layout().prefer_right_to_left() {
        controls.reverse();
    }
    for control in controls {
        match control {
            Control::Button(hotkey, label) => hotkey.add_button(ui, Button::new(label), actions),
            Control::Share => _ = ui.menu_button("Share ⏷", |ui| show_share(ui, state, actions)),
            Control::Panes => _ = ui.menu_button("Panes ⏷", |ui| dock.show_menu(ui, actions)),
            Control::Layouts => {
                _ = ui.menu_button("Layout ⏷", |ui| show_layouts(ui, state, dock, actions))
            }
        }
    }
}

fn show_layouts(ui: &mut Ui, state: State, dock: &Dock, actions: &mut Actions) {
    let is_alone = !state.preferences.panes;
    for (hotkey, name, is_chosen) in [
        (hotkeys::PLAY, "Play", false),
        (hotkeys::PEEK, "Peek", false),
        (hotkeys::BASIC, "BASIC", false),
        (hotkeys::Z80, "Z80", false),
        (hotkeys::PANES, "Television alone", is_alone),
        (hotkeys::DEFAULT, "Default", dock.is_default && !is_alone),
        (
            hotkeys::KEYBOARD,
            "Show the keyboard",
            dock.is_shown(PaneId::Keyboard),
        ),
    ] {
        hotkey.add_entry(ui, name, is_chosen, actions);
    }
}
