//! A text box whose lines are typed into the ZX81, keywords and all.

use egui::{Button, Key, Modifiers, ScrollArea, TextEdit, Ui};

use crate::window::host::Host;
use crate::window::pane::Pane;
use crate::window::theme;

const EXAMPLE: &str = "10 FOR X=0 TO 63\n20 PLOT X,22+20*SIN (X/32*PI)\n30 NEXT X\nRUN";
/// Room under the box for the buttons and a complaint.
const FOOT_HEIGHT: f32 = 76.0;

#[derive(Default)]
pub(super) struct TypeBasic {
    text: String,
    complaint: Option<String>,
    is_typing: bool,
}

impl Pane for TypeBasic {
    fn title(&self) -> &'static str {
        "Type BASIC"
    }

    fn update(&mut self, host: &mut Host, is_shown: bool) -> bool {
        let is_typing = is_shown && host.session.is_typing();
        std::mem::replace(&mut self.is_typing, is_typing) != is_typing
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.weak("Write or paste BASIC with its keywords spelled out, and Zeddy finds the keys. %A is an inverse A.");
        let is_sent = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        let height = (ui.available_height() - FOOT_HEIGHT).max(0.0);
        let editor = ScrollArea::vertical().max_height(height).show(ui, |ui| {
            let editor = TextEdit::multiline(&mut self.text).font(egui::TextStyle::Monospace);
            let editor = editor.hint_text(EXAMPLE).margin(8);
            ui.add_sized([ui.available_width(), height], editor)
        });
        ui.horizontal(|ui| self.show_buttons(ui, host, is_sent, &editor.inner));
        if let Some(complaint) = &self.complaint {
            ui.colored_label(theme::ERROR, complaint);
        }
    }
}

impl TypeBasic {
    fn show_buttons(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        is_sent: bool,
        editor: &egui::Response,
    ) {
        let send = Button::new("Type it in").shortcut_text("Ctrl+Enter");
        let is_possible = !self.text.trim().is_empty() && !self.is_typing;
        if (ui.add_enabled(is_possible, send).clicked() || is_sent) && is_possible {
            let outcome = host.session.paste(&format!("{}\n", self.text.trim_end()));
            self.complaint = outcome.err().map(|error| error.to_string());
            if self.complaint.is_none() {
                editor.surrender_focus();
            }
        }
        if self.text.is_empty() {
            if ui.button("Use the example").clicked() {
                self.text = EXAMPLE.into();
            }
        } else if ui.button("Clear").clicked() {
            (self.text, self.complaint) = (String::new(), None);
        }
        if self.is_typing && ui.button("Stop typing").clicked() {
            host.session.cancel_typing();
        }
    }
}
