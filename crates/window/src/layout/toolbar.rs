//! The row of buttons along the top.

use egui::{Align, Button, Frame, Layout, Margin, Panel, RichText, Ui, vec2};
use zeddy_basic::text::printable;

use super::{hotkeys, speed_menu};
use crate::action::{Action, Actions};
use crate::ids::PaneId;
use crate::pane::State;
use crate::service::Services;
use crate::services::capture::Capture;
use crate::services::loading::{Command, Loader, Purpose};
use crate::{cassette, theme};

/// In a narrower window the buttons on the right join the others, and wrap.
const WIDE: f32 = 1040.0;
/// Wide enough for either of its labels, so that its neighbours stay still.
const PAUSE_WIDTH: f32 = 86.0;

pub(super) fn show(ui: &mut Ui, state: State, services: &Services, actions: &mut Actions) {
    let frame = Frame::new().fill(theme::PANEL);
    let panel = Panel::top("toolbar").frame(frame.inner_margin(Margin::symmetric(12, 8)));
    panel.show_inside(ui, |ui| {
        let is_wide = ui.available_width() >= WIDE;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let name = RichText::new("ZEDDY").monospace().size(18.0).italics();
            ui.label(name.color(theme::ACCENT));
            ui.add_space(8.0);
            show_machine_controls(ui, state, actions);
            ui.add_space(8.0);
            services
                .iter()
                .for_each(|service| service.toolbar(ui, actions));
            let layout = Layout::right_to_left(Align::Center);
            match is_wide {
                true => {
                    ui.with_layout(layout, |ui| show_window_controls(ui, state, actions))
                        .inner
                }
                false => show_window_controls(ui, state, actions),
            }
        });
    });
}

fn show_machine_controls(ui: &mut Ui, state: State, actions: &mut Actions) {
    hotkeys::OPEN.add_button(ui, Button::new("🗁 Open…"), actions);
    ui.menu_button("Recent ⏷", |ui| show_recent(ui, state, actions));
    ui.add_space(8.0);

    let is_paused = state.session.is_paused();
    let pause = Button::new(if is_paused { "⏵ Resume" } else { "⏸ Pause" });
    let pause = pause.selected(is_paused).min_size(vec2(PAUSE_WIDTH, 0.0));
    hotkeys::PAUSE.add_button(ui, pause, actions);
    hotkeys::RESET.add_button(ui, Button::new("⟲ Reset"), actions);
    speed_menu::show(ui, state, actions);
}

fn show_recent(ui: &mut Ui, state: State, actions: &mut Actions) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for path in &state.preferences.recent {
        let entry = ui.button(cassette::file_name(path));
        if entry
            .on_hover_text(printable(&path.to_string_lossy()))
            .clicked()
        {
            actions.ask::<Loader>(Command::Open(path.clone(), Purpose::Run));
        }
    }
    if !state.preferences.recent.is_empty() {
        if ui.button(RichText::new("Clear this list").weak()).clicked() {
            actions.change_preferences(|preferences| preferences.recent.clear());
        }
        ui.separator();
    }
    if ui.button("Earlier machines…").clicked() {
        actions.push(Action::ShowPane(PaneId::Kept));
    }
    if ui.button("Checkers (built in)").clicked() {
        actions.ask::<Loader>(Command::OpenCheckers);
    }
}

fn show_window_controls(ui: &mut Ui, state: State, actions: &mut Actions) {
    let (preferences, is_recording) =
        (state.preferences, state.service::<Capture>().is_recording());
    let record = if is_recording {
        "⏹ Stop GIF"
    } else {
        "⏺ GIF"
    };
    let mut buttons = [
        (hotkeys::SCREENSHOT, "📷", false),
        (hotkeys::RECORD, record, is_recording),
        (hotkeys::KEYBOARD, "Keyboard", preferences.keyboard),
        (hotkeys::PANES, "Panes", preferences.panes),
        (hotkeys::HELP, "Help", false),
    ];
    if ui.layout().prefer_right_to_left() {
        buttons.reverse();
    }
    for (hotkey, label, is_on) in buttons {
        hotkey.add_button(ui, Button::new(label).selected(is_on), actions);
    }
}
