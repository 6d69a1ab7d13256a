//! A one-line text box whose text is checked when it is entered.

use std::hash::Hash;

use egui::text::{CCursor, CCursorRange};
use egui::{Event, Id, Key, Response, TextEdit, TextStyle, Tooltip, Ui};
use zeddy_session::CommandError;

use crate::{theme, widgets};

type Verdict = Result<(), CommandError>;

pub(super) struct Field<'a> {
    id: Id,
    /// What it shows while it is not being edited. Without one, it is a prompt.
    value: Option<String>,
    hint: &'a str,
    width: f32,
    ink: egui::Color32,
}

/// What the user has typed so far.
#[derive(Clone, Default)]
struct Draft {
    text: String,
    is_edited: bool,
    complaint: Option<String>,
}

impl<'a> Field<'a> {
    /// An empty box, whose text counts only once Enter is pressed.
    pub(super) fn prompt(name: impl Hash, hint: &'a str, width: f32) -> Self {
        Self {
            id: Id::new(name),
            value: None,
            hint,
            width,
            ink: theme::TEXT,
        }
    }

    /// Makes it show a value. An edit then also counts when the user clicks elsewhere.
    pub(super) fn holding(self, value: impl ToString) -> Self {
        Self {
            value: Some(value.to_string()),
            ..self
        }
    }

    pub(super) fn in_colour(self, ink: egui::Color32) -> Self {
        Self { ink, ..self }
    }

    /// Text that `accept` refuses stays in the box, with the reason under it.
    pub(super) fn show(mut self, ui: &mut Ui, accept: impl FnOnce(&str) -> Verdict) -> Response {
        // Two panes in sight may each have a box of this name.
        self.id = ui.id().with(self.id);
        let draft = ui.data(|data| data.get_temp::<Draft>(self.id));
        let mut draft = draft.unwrap_or_default();
        // The value may change under an untouched box, as a register does at each step.
        if !draft.is_edited {
            draft.text = self.value.clone().unwrap_or_default();
        }
        let response = self.edit(ui, &mut draft);

        let [is_entered, is_dropped] =
            [Key::Enter, Key::Escape].map(|key| ui.input(|input| input.key_pressed(key)));
        let is_left = self.value.is_some() && !is_dropped && draft.complaint.is_none();
        if response.lost_focus() && draft.is_edited && (is_entered || is_left) {
            draft.complaint = accept(draft.text.trim()).err().map(widgets::sentence_case);
            if draft.complaint.is_some() {
                response.request_focus();
            }
            // The typing that came with Enter was for this box, and no one else should read it.
            let is_text = |event: &Event| matches!(event, Event::Text(_));
            ui.input_mut(|input| input.events.retain(|event| !is_text(event)));
            ui.request_repaint();
        }
        self.keep(ui, &response, draft);
        response
    }

    fn edit(&self, ui: &mut Ui, draft: &mut Draft) -> Response {
        let ink = draft.complaint.as_ref().map_or(self.ink, |_| theme::ERROR);
        let edit = TextEdit::singleline(&mut draft.text).font(TextStyle::Monospace);
        let edit = edit.id(self.id).hint_text(self.hint).text_color(ink);
        let mut output = edit.desired_width(self.width).show(ui);
        let response = output.response.response;
        if response.changed() {
            (draft.is_edited, draft.complaint) = (true, None);
        }
        // A box with no hint holds a short value, which is replaced more often than it is amended.
        let is_short = self.hint.is_empty();
        if !draft.is_edited && is_short && (response.gained_focus() || response.clicked()) {
            let whole = CCursorRange::two(CCursor::new(0), CCursor::new(draft.text.len()));
            output.state.cursor.set_char_range(Some(whole));
            output.state.store(ui.ctx(), self.id);
        }
        response
    }

    fn keep(&self, ui: &Ui, response: &Response, draft: Draft) {
        if !ui.memory(|memory| memory.has_focus(self.id)) {
            return ui.data_mut(|data| data.remove::<Draft>(self.id));
        }
        if let Some(complaint) = &draft.complaint {
            Tooltip::for_widget(response).show(|ui| ui.colored_label(theme::ERROR, complaint));
        }
        ui.data_mut(|data| data.insert_temp(self.id, draft));
    }
}
