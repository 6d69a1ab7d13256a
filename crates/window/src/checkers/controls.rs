//! The buttons around the board.

use egui::{Align, Button, Layout, RichText, Ui, vec2};

use super::games::{Against, Games, NEW_GAME, UNDO};
use super::request::Request;
use super::wording::{Message, Note};
use crate::{theme, widgets};

/// In a narrower pane the buttons go on a row of their own.
const WIDE: f32 = 440.0;
/// A headline and a line of detail, so that the board stays still whatever they say.
const MESSAGE_HEIGHT: f32 = 44.0;

pub(super) fn show_top_row(ui: &mut Ui, games: &Games, is_helping: bool) -> Option<Request> {
    let mut asked = None;
    let is_wide = ui.available_width() >= WIDE;
    ui.horizontal_wrapped(|ui| {
        let mut is_modern = games.against == Against::Modern;
        let label = Request::SwitchOpponent.label(false);
        let switch = widgets::switch(ui, &mut is_modern, &label)
            .on_hover_text("Off: the 1980s program on the ZX81. On: an opponent that thinks a move ahead. Both games are kept.");
        asked = switch.changed().then_some(Request::SwitchOpponent);
        let layout = match is_wide {
            true => Layout::right_to_left(Align::Center),
            false => {
                ui.end_row();
                Layout::left_to_right(Align::Center)
            }
        };
        let buttons = ui.with_layout(layout, |ui| show_buttons(ui, games, is_helping));
        asked = asked.or(buttons.inner);
    });
    asked
}

fn show_buttons(ui: &mut Ui, games: &Games, is_helping: bool) -> Option<Request> {
    let mut buttons = [
        (Request::NewGame, Some(NEW_GAME)),
        (Request::Undo, Some(UNDO)),
        (Request::Help, None),
    ];
    if ui.layout().prefer_right_to_left() {
        buttons.reverse();
    }
    let mut asked = None;
    for (request, hotkey) in buttons {
        let is_on = request == Request::Help && is_helping;
        let is_enabled = request != Request::Undo || games.can_undo();
        let mut response = ui.add_enabled(
            is_enabled,
            Button::new(request.label(false)).selected(is_on),
        );
        if let Some(hotkey) = hotkey {
            response = response.on_hover_text(ui.format_shortcut(&hotkey.shortcut));
        }
        asked = asked.or(response.clicked().then_some(request));
    }
    asked
}

pub(super) fn show_message(ui: &mut Ui, message: &Message) {
    let size = vec2(ui.available_width(), MESSAGE_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Center), |ui| {
        ui.set_height(MESSAGE_HEIGHT);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.heading(RichText::new(message.headline).color(message.colour));
        let colour = match message.is_complaint {
            true => theme::ERROR,
            false => theme::TEXT_WEAK,
        };
        ui.label(RichText::new(&message.detail).color(colour));
    });
}

pub(super) fn show_note(ui: &mut Ui, note: &Note, has_keyboard: bool) -> Option<Request> {
    let mut asked = None;
    widgets::card(ui, |ui| {
        ui.label(RichText::new(&note.text).size(13.0));
        if note.requests.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (index, &request) in note.requests.iter().enumerate() {
                let button = Button::new(request.label(has_keyboard)).selected(index == 0);
                asked = asked.or(ui.add(button).clicked().then_some(request));
            }
        });
    });
    asked
}
