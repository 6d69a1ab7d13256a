//! The buttons around the board.

use egui::text::LayoutJob;
use egui::{Align, Button, ComboBox, FontId, Label, Layout, Response, RichText, Ui, vec2};
use zeddy_checkers::{Against, Computer, Seat, View};

use super::games::{Command, Games, NEW_GAME};
use super::notes::Note;
use super::request::Request;
use super::wording::Message;
use crate::action::Actions;
use crate::pane::State;
use crate::services::edits::{REDO, UNDO};
use crate::{theme, widgets};

/// A headline and two lines of detail, so that the board stays still whatever they say.
const MESSAGE_HEIGHT: f32 = 56.0;
const SMALL_MESSAGE_HEIGHT: f32 = 46.0;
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

pub(super) fn show_top_row(ui: &mut Ui, state: State, actions: &mut Actions) {
    let (games, edits) = (&state.services.checkers, &state.services.edits);
    ui.horizontal_wrapped(|ui| {
        tighten(ui);
        show_opponents(ui, games, actions);
        for (request, is_enabled, hotkey) in [
            (Request::NewGame, true, Some(NEW_GAME)),
            (
                Request::Undo,
                games.can_undo() || edits.can_undo(),
                Some(UNDO),
            ),
            (
                Request::Redo,
                games.can_redo() || edits.can_redo(),
                Some(REDO),
            ),
            (Request::Hint, !games.choices().is_empty(), None),
        ] {
            let response = button(ui, request, is_enabled, actions);
            if let Some(hotkey) = hotkey {
                response.on_hover_text(ui.format_shortcut(&hotkey.shortcut));
            }
        }
    });
}

pub(super) fn button(
    ui: &mut Ui,
    request: Request,
    is_enabled: bool,
    actions: &mut Actions,
) -> Response {
    let response = ui.add_enabled(is_enabled, Button::new(request.label()));
    if response.clicked() {
        actions.ask(Command::Serve(request));
    }
    response
}

fn show_opponents(ui: &mut Ui, games: &Games, actions: &mut Actions) {
    let is_shared = games.seat() == Seat::Both;
    let name = if is_shared {
        "A friend".to_owned()
    } else {
        opponent(games).to_string()
    };
    let menu = ComboBox::from_id_salt("opponent")
        .width(OPPONENTS_WIDTH)
        .selected_text(name);
    let shown = menu.height(f32::INFINITY).show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for computer in Computer::all() {
            let name = match computer {
                Computer::Modern(level) => format!("Modern opponent, level {level}"),
                _ => "The 1980s tape".to_owned(),
            };
            let results = RichText::new(games.tally.against(computer).to_string());
            let entry = Button::selectable(computer == opponent(games) && !is_shared, name);
            if ui.add(entry.right_text(results.small().weak())).clicked() {
                actions.ask(Command::PlayAgainst(computer));
            }
        }
        if ui
            .selectable_label(is_shared, "A friend, at this board")
            .clicked()
        {
            actions.ask(Command::TakeSeat(Seat::Both));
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
        *is_helping |= ui.button(Request::Help.label()).clicked();
        ui.menu_button("Game ⏷", |ui| show_game_menu(ui, games, actions));
        let (shown, may_look) = (games.records_shown(), games.view() != View::SettingUp);
        button(ui, Request::Earlier, may_look && shown > 0, actions)
            .on_hover_text("Look back a move (Left)");
        button(
            ui,
            Request::Later,
            may_look && shown < games.records().len(),
            actions,
        )
        .on_hover_text("Look on a move (Right)");
        let hint = "Slows the program down, and shows what it tests and why";
        if !games.blunders().is_empty() {
            button(ui, Request::NextBlunder, may_look, actions);
        } else if games.against() == Against::Tape {
            if widgets::hinted_switch(ui, games.watching.is_on, Request::Watch.label(), hint) {
                actions.ask(Command::Serve(Request::Watch));
            }
        } else if games.seat() != Seat::Both {
            for (seat, name) in [(Seat::Red, "Play red"), (Seat::Black, "Play black")] {
                if ui.selectable_label(games.seat() == seat, name).clicked() {
                    actions.ask(Command::TakeSeat(seat));
                }
            }
        }
    });
}

fn show_game_menu(ui: &mut Ui, games: &Games, actions: &mut Actions) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for (request, is_enabled) in [
        (Request::SetUp, games.can_change_board()),
        (Request::Flip, true),
        (Request::Resign, games.can_resign()),
        (Request::Open, true),
        (Request::Export, !games.records().is_empty()),
    ] {
        button(ui, request, is_enabled, actions);
    }
}

/// Buttons for some requests. The first is the usual choice.
pub(super) fn show_choices(
    ui: &mut Ui,
    requests: &[Request],
    has_keyboard: bool,
    actions: &mut Actions,
) {
    ui.horizontal_wrapped(|ui| {
        tighten(ui);
        for (index, &request) in requests.iter().enumerate() {
            if widgets::choice(ui, &request.label_for(has_keyboard), index == 0) {
                actions.ask(Command::Serve(request));
            }
        }
    });
}

pub(super) fn tighten(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = GAP;
    ui.spacing_mut().button_padding.x = PADDING;
}

/// Where height is scarce, the headline is no larger than the detail.
pub(super) fn show_message(ui: &mut Ui, message: &Message, is_small: bool) {
    let headline = RichText::new(&message.headline).color(message.colour);
    let (headline, height) = if is_small {
        (headline.size(NOTE_SIZE), SMALL_MESSAGE_HEIGHT)
    } else {
        (headline.heading(), MESSAGE_HEIGHT)
    };
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Center), |ui| {
        ui.set_height(height);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(Label::new(headline).truncate());
        let font = FontId::proportional(NOTE_SIZE);
        let mut detail =
            LayoutJob::simple(message.detail.clone(), font, message.detail_colour, size.x);
        detail.wrap.max_rows = 2;
        ui.label(detail);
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
        if !note.requests.is_empty() {
            show_choices(ui, note.requests, has_keyboard, actions);
        }
    });
}
