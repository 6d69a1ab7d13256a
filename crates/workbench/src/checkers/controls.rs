//! The buttons around the board.

use egui::{Align, Button, ComboBox, FontId, Layout, RichText, Ui, vec2};
use zeddy_checkers::{Against, Computer};

use super::games::{Command, Games, NEW_GAME, REDO, UNDO};
use super::request::Request;
use super::wording::{Message, Note};
use crate::action::Actions;
use crate::{theme, widgets};

/// A headline and a line of detail, so that the board stays still whatever they say.
const MESSAGE_HEIGHT: f32 = 44.0;
const NOTE_SIZE: f32 = 13.0;
/// What a card adds around its contents, each way.
const CARD_MARGINS: f32 = 22.0;
const OPPONENTS_WIDTH: f32 = 84.0;
/// Tighter than usual, so that a row fits on a small screen.
const GAP: f32 = 4.0;
const PADDING: f32 = 7.0;

/// The opponent that the next reply comes from.
pub(super) fn opponent(games: &Games) -> Computer {
    match games.against() {
        Against::Tape => Computer::Tape,
        Against::Modern => Computer::Modern(games.level()),
    }
}

pub(super) fn show_top_row(ui: &mut Ui, games: &Games, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        tighten(ui);
        show_opponents(ui, games, actions);
        for (request, is_enabled, hotkey) in [
            (Request::NewGame, true, Some(NEW_GAME)),
            (Request::Undo, games.can_undo(), Some(UNDO)),
            (Request::Redo, games.can_redo(), Some(REDO)),
            (Request::Hint, !games.choices().is_empty(), None),
        ] {
            let mut response = ui.add_enabled(is_enabled, Button::new(request.label()));
            if let Some(hotkey) = hotkey {
                response = response.on_hover_text(ui.format_shortcut(&hotkey.shortcut));
            }
            if response.clicked() {
                actions.ask(Command::Serve(request));
            }
        }
    });
}

fn show_opponents(ui: &mut Ui, games: &Games, actions: &mut Actions) {
    let menu = ComboBox::from_id_salt("opponent").width(OPPONENTS_WIDTH);
    let menu = menu.selected_text(opponent(games).to_string());
    let shown = menu.height(f32::INFINITY).show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for computer in Computer::all() {
            let name = match computer {
                Computer::Modern(level) => format!("Modern opponent, level {level}"),
                _ => "The 1980s tape".to_owned(),
            };
            let results = RichText::new(games.tally.against(computer).to_string());
            let entry = Button::selectable(computer == opponent(games), name);
            if ui.add(entry.right_text(results.small().weak())).clicked() {
                actions.ask(Command::PlayAgainst(computer));
            }
        }
    });
    let hint = "Your opponent. The game against the tape and the modern one are both kept.";
    shown.response.on_hover_text(hint);
}

pub(super) fn show_bottom_row(
    ui: &mut Ui,
    games: &Games,
    is_helping: &mut bool,
    actions: &mut Actions,
) {
    ui.horizontal_wrapped(|ui| {
        tighten(ui);
        if widgets::choice(ui, Request::Help.label(), *is_helping) {
            *is_helping ^= true;
            ui.request_repaint();
        }
        let export = Button::new(Request::Export.label());
        let export = ui.add_enabled(!games.records().is_empty(), export);
        let hint = "Save the moves as PDN, which other draughts programs read";
        if export.on_hover_text(hint).clicked() {
            actions.ask(Command::Serve(Request::Export));
        }
        let hint = "Slows the program down, and shows what it tests and why";
        if games.against() == Against::Tape
            && widgets::hinted_switch(ui, games.watching.is_on, Request::Watch.label(), hint)
        {
            actions.ask(Command::Serve(Request::Watch));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let results = games.tally.against(games.computer()).to_string();
            widgets::weak_line(ui, RichText::new(results).small());
        });
    });
}

fn tighten(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = GAP;
    ui.spacing_mut().button_padding.x = PADDING;
}

pub(super) fn show_message(ui: &mut Ui, message: &Message) {
    let size = vec2(ui.available_width(), MESSAGE_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Center), |ui| {
        ui.set_height(MESSAGE_HEIGHT);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.heading(RichText::new(message.headline).color(message.colour));
        ui.label(RichText::new(&message.detail).color(message.detail_colour));
    });
}

/// The room that a note is going to take, which the board must leave for it.
pub(super) fn note_height(ui: &Ui, note: &Note) -> f32 {
    let font = FontId::proportional(NOTE_SIZE);
    let width = ui.available_width() - CARD_MARGINS;
    let text = (ui.painter()).layout(note.text.clone(), font, theme::TEXT, width);
    let buttons = match note.requests {
        [] => 0.0,
        _ => row_height(ui),
    };
    text.size().y + buttons + CARD_MARGINS + ui.spacing().item_spacing.y
}

/// The height of a row of buttons, with the gap before it.
pub(super) fn row_height(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y + ui.spacing().item_spacing.y
}

pub(super) fn show_note(ui: &mut Ui, note: &Note, has_keyboard: bool, actions: &mut Actions) {
    widgets::card(ui, |ui| {
        ui.label(RichText::new(&note.text).size(NOTE_SIZE));
        if note.requests.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (index, &request) in note.requests.iter().enumerate() {
                let mut label = request.label().to_owned();
                if has_keyboard {
                    label += &format!(" ({})", request.key().name());
                }
                if widgets::choice(ui, &label, index == 0) {
                    actions.ask(Command::Serve(request));
                }
            }
        });
    });
}
