//! The row of buttons along the top.

use egui::{Align, Button, ComboBox, Frame, Layout, Margin, Panel, RichText, Ui, vec2};

use super::side::Side;
use crate::window::actions::Action;
use crate::window::host::Host;
use crate::window::loading::{self, Purpose};
use crate::window::pace::Speed;
use crate::window::theme;

/// In a narrower window the buttons on the right join the others, and wrap.
const WIDE: f32 = 1040.0;
/// Wide enough for either of its labels, so that its neighbours stay still.
const PAUSE_WIDTH: f32 = 86.0;

pub(super) fn show(ui: &mut Ui, host: &mut Host, side: &mut Side) {
    let frame = Frame::new().fill(theme::PANEL);
    let panel = Panel::top("toolbar").frame(frame.inner_margin(Margin::symmetric(12, 8)));
    panel.show_inside(ui, |ui| {
        let is_wide = ui.available_width() >= WIDE;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let name = RichText::new("ZEDDY").monospace().size(18.0).italics();
            ui.label(name.color(theme::ACCENT));
            ui.add_space(8.0);
            show_machine_controls(ui, host);
            ui.add_space(8.0);
            side.panes().for_each(|pane| pane.toolbar(ui, host));
            let layout = Layout::right_to_left(Align::Center);
            match is_wide {
                true => {
                    ui.with_layout(layout, |ui| show_window_controls(ui, host))
                        .inner
                }
                false => show_window_controls(ui, host),
            }
        });
    });
}

fn show_machine_controls(ui: &mut Ui, host: &mut Host) {
    add(ui, host, Action::Open, Button::new("🗁 Open…"));
    ui.menu_button("Recent ⏷", |ui| show_recent(ui, host));
    ui.add_space(8.0);

    let is_paused = host.session.is_paused();
    let pause = Button::new(if is_paused { "⏵ Resume" } else { "⏸ Pause" });
    let pause = pause.selected(is_paused).min_size(vec2(PAUSE_WIDTH, 0.0));
    add(ui, host, Action::Pause, pause);
    add(ui, host, Action::Reset, Button::new("⟲ Reset"));
    let speeds = ComboBox::from_id_salt("speed").selected_text(host.speed.to_string());
    speeds.show_ui(ui, |ui| {
        for speed in Speed::ALL {
            ui.selectable_value(&mut host.speed, speed, speed.to_string());
        }
    });
}

fn show_recent(ui: &mut Ui, host: &mut Host) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for path in host.preferences.recent.clone() {
        let entry = ui.button(loading::file_name(&path));
        if entry.on_hover_text(path.to_string_lossy()).clicked() {
            loading::open(host, path, Purpose::Run);
        }
    }
    if !host.preferences.recent.is_empty() {
        if ui.button(RichText::new("Clear this list").weak()).clicked() {
            host.preferences.recent.clear();
        }
        ui.separator();
    }
    add(
        ui,
        host,
        Action::OpenCheckers,
        Button::new("Checkers (built in)"),
    );
}

fn show_window_controls(ui: &mut Ui, host: &mut Host) {
    let (preferences, is_recording) = (&host.preferences, host.recorder.is_some());
    let record = if is_recording {
        "⏹ Stop GIF"
    } else {
        "⏺ GIF"
    };
    let mut buttons = [
        (Action::Screenshot, "📷", false),
        (Action::Record, record, is_recording),
        (Action::ToggleKeyboard, "Keyboard", preferences.keyboard),
        (Action::TogglePanes, "Panes", preferences.panes),
        (Action::Help, "Help", false),
    ];
    if ui.layout().prefer_right_to_left() {
        buttons.reverse();
    }
    for (action, label, is_on) in buttons {
        add(ui, host, action, Button::new(label).selected(is_on));
    }
}

fn add(ui: &mut Ui, host: &mut Host, action: Action, button: Button) {
    let mut response = ui.add(button);
    if let Some(hotkey) = action.hotkey() {
        let keys = ui.format_shortcut(&hotkey.shortcut);
        response = response.on_hover_text(format!("{} ({keys})", hotkey.description));
    }
    if response.clicked() {
        host.actions.push(action);
    }
}
