//! A text box whose lines are typed into the ZX81, keywords and all.

use egui::{Button, Key, Modifiers, ScrollArea, TextEdit, Ui};

use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};
use crate::services::keeper;
use crate::theme;

const EXAMPLE: &str = "10 FOR X=0 TO 63\n20 PLOT X,22+20*SIN (X/32*PI)\n30 NEXT X\nRUN";
/// Room under the box for the buttons and a complaint.
const FOOT_HEIGHT: f32 = 76.0;

#[derive(Default)]
pub(crate) struct TypeBasicPane {
    text: String,
    /// Whether the text has been taken from the last run.
    has_opened: bool,
    complaint: Option<String>,
    is_typing: bool,
}

impl Pane for TypeBasicPane {
    fn watch(&mut self, state: State) -> bool {
        store_changed(&mut self.is_typing, state.session.now().is_typing())
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        if !self.has_opened {
            (self.text, self.has_opened) = (state.services.keeper.text(), true);
        }
        let before = self.text.clone();
        ui.weak("Write or paste BASIC with its keywords spelled out, and Zeddy finds the keys. %A is an inverse A.");
        let is_sent = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        let height = (ui.available_height() - FOOT_HEIGHT).max(0.0);
        let editor = ScrollArea::vertical().max_height(height).show(ui, |ui| {
            let editor = TextEdit::multiline(&mut self.text).font(egui::TextStyle::Monospace);
            let editor = editor.hint_text(EXAMPLE).margin(8);
            ui.add_sized([ui.available_width(), height], editor)
        });
        ui.horizontal(|ui| {
            let send = Button::new("Type it in").shortcut_text("Ctrl+Enter");
            let is_possible = !self.text.trim().is_empty() && !self.is_typing;
            if (ui.add_enabled(is_possible, send).clicked() || is_sent) && is_possible {
                let text = format!("{}\n", self.text.trim_end());
                // Tried on a copy, so that a complaint can go under the box.
                let outcome = state.session.clone().keyboard().paste(&text);
                self.complaint = outcome.err().map(|error| error.to_string());
                if self.complaint.is_none() {
                    actions.change_session(move |session| _ = session.keyboard().paste(&text));
                    editor.inner.surrender_focus();
                }
            }
            self.show_other_buttons(ui, actions);
        });
        if let Some(complaint) = &self.complaint {
            ui.colored_label(theme::ERROR, complaint);
        }
        if self.text != before {
            actions.ask(keeper::Command::KeepText(self.text.clone()));
        }
    }
}

impl TypeBasicPane {
    fn show_other_buttons(&mut self, ui: &mut Ui, actions: &mut Actions) {
        if self.text.is_empty() {
            if ui.button("Use the example").clicked() {
                self.text = EXAMPLE.into();
            }
        } else if ui.button("Clear").clicked() {
            (self.text, self.complaint) = (String::new(), None);
        }
        if self.is_typing && ui.button("Stop typing").clicked() {
            actions.change_session(|session| session.keyboard().cancel_typing());
        }
    }
}
