//! The foot of the window: the status bar, and over it any warning that has yet to be read.

use std::time::Duration;

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, Ui};

use super::messages::{self, Message};
use crate::action::Actions;
use crate::pane::State;
use crate::panes::machine;
use crate::services::loading::Loader;
use crate::{games, theme, widgets};

const HEIGHT: f32 = 28.0;
const NEWS_LIFETIME: Duration = Duration::from_secs(12);
/// For this long, news comes before the message of a program that had already stopped.
const NEWS_PRIORITY: Duration = Duration::from_secs(3);

/// What the right of the bar says.
pub(super) enum Typing {
    /// The machine has the keyboard.
    Machine,
    /// The same, and the arrows may steer a game.
    Game,
    /// This has it.
    Elsewhere(&'static str),
}

/// A phone has no room for `typing`, nor for what the machine is.
pub(super) fn show(ui: &mut Ui, state: State, typing: Option<Typing>, actions: &mut Actions) {
    match Message::of_machine(state).filter(|_| !has_later_news(ui, state)) {
        Some(message) => message.show_as_bar(ui, "machine", actions),
        None => show_bar(ui, state, typing, actions),
    }
    show_warning(ui, state, actions);
}

pub(super) fn show_warning(ui: &mut Ui, state: State, actions: &mut Actions) {
    if let Some(message) = Message::first_pending(state) {
        message.show_as_bar(ui, "warning", actions);
    }
}

fn has_later_news(ui: &Ui, state: State) -> bool {
    let time_left = || {
        let (news, trouble) = (state.notices.news()?, state.services.troubles.present()?);
        let age = (news.posted > trouble.since).then(|| state.now - news.posted)?;
        NEWS_PRIORITY.checked_sub(age)
    };
    time_left()
        .inspect(|&time| ui.request_repaint_after(time))
        .is_some()
}

fn show_bar(ui: &mut Ui, state: State, typing: Option<Typing>, actions: &mut Actions) {
    let frame = Frame::new().fill(theme::PANEL);
    let panel = Panel::bottom("status").exact_size(HEIGHT);
    let panel = panel.frame(frame.inner_margin(Margin::symmetric(12, 0)));
    panel.show_inside(ui, |ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(13.0));
        ui.horizontal_centered(|ui| {
            let Some(typing) = typing else {
                show_progress(ui, &state.services.loader);
                return show_news(ui, state);
            };
            let firmware = state.session.now().firmware().name();
            let firmware = ui.label(widgets::sentence_case(firmware));
            firmware.on_hover_text("The firmware that is running. The Machine pane can change it.");
            ui.weak(machine::summary(state.session.machine().config()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                show_typing(ui, typing, state, actions);
                ui.add_space(8.0);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    show_progress(ui, &state.services.loader);
                    show_news(ui, state);
                });
            });
        });
    });
}

fn show_typing(ui: &mut Ui, typing: Typing, state: State, actions: &mut Actions) {
    let computer = state.computer();
    let text = match typing {
        Typing::Machine => format!("Typing goes to the {computer}"),
        Typing::Game => {
            games::SET_KEYS.add_button(ui, Button::new("Set keys").small(), actions);
            state.services.key_map.summary()
        }
        Typing::Elsewhere(name) => format!("Typing goes to {name}. Esc: back to the {computer}"),
    };
    ui.colored_label(theme::FOCUS, text);
}

fn show_progress(ui: &mut Ui, loader: &Loader) {
    if let Some((name, done)) = loader.progress() {
        ui.separator();
        ui.label(format!("Reading {name}"));
        let bar = egui::ProgressBar::new(done).desired_width(120.0);
        ui.add(bar.desired_height(8.0));
    }
}

fn show_news(ui: &mut Ui, state: State) {
    let Some(news) = state.notices.news() else {
        return;
    };
    let Some(time_left) = NEWS_LIFETIME.checked_sub(state.now - news.posted) else {
        return;
    };
    ui.request_repaint_after(time_left);
    ui.separator();
    let label = Label::new(&news.text).truncate();
    ui.add(label.show_tooltip_when_elided(false))
        .on_hover_ui(|ui| {
            for notice in &state.notices.history {
                ui.colored_label(messages::colour(notice.severity), &notice.text);
            }
        });
}
