//! The monitor's commands, typed in the window.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Label, RichText, ScrollArea, TextEdit, TextStyle, Ui};
use zeddy_monitor::Console;

use super::list;
use super::terminal::Command;
use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};
use crate::{focus, widgets};

/// The command that is being typed.
#[derive(Default)]
struct Prompt {
    line: String,
    /// The place in the history that has been recalled, and the text that it replaced.
    recalled: Option<(usize, String)>,
}

impl Prompt {
    /// Goes to an earlier or a later command. After the last comes what was being typed.
    fn recall(&mut self, history: &[String], step: isize) {
        let present = (history.len(), self.line.clone());
        let (place, draft) = self.recalled.take().unwrap_or(present);
        let place = place.saturating_add_signed(step);
        match history.get(place) {
            Some(command) => (self.line, self.recalled) = (command.clone(), Some((place, draft))),
            None => self.line = draft,
        }
    }
}

#[derive(Default)]
pub(crate) struct ConsolePane {
    prompt: Prompt,
    wants_focus: bool,
    /// How much had been printed at the last look, and whether a command was running.
    seen: (u64, bool),
}

impl ConsolePane {
    /// Returns what was entered.
    fn show_prompt(&mut self, ui: &mut Ui, history: &[String]) -> Option<String> {
        let id = Id::new("console prompt");
        let mut has_recalled = false;
        if ui.memory(|memory| memory.has_focus(id)) {
            for step in focus::take_arrow_steps(ui) {
                self.prompt.recall(history, step);
                has_recalled = true;
            }
        }
        if has_recalled && let Some(mut state) = TextEdit::load_state(ui.ctx(), id) {
            let end = CCursor::new(self.prompt.line.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(end)));
            state.store(ui.ctx(), id);
        }

        // It can hold several lines, so that a script can be pasted.
        let edit = TextEdit::multiline(&mut self.prompt.line).return_key(None);
        let edit = edit.id(id).font(TextStyle::Monospace).hint_text("help");
        let response = ui.add(edit.desired_rows(1).desired_width(f32::INFINITY));
        if std::mem::take(&mut self.wants_focus) {
            response.request_focus();
        }
        let is_entered = response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        is_entered.then(|| std::mem::take(&mut self.prompt).line)
    }

    /// Says how the command that is being typed goes on, or which commands begin that way.
    fn hint(&self, console: &Console) -> String {
        let Some(word) = self.prompt.line.split_whitespace().next() else {
            return String::new();
        };
        let mut candidates = Vec::from_iter(console.commands());
        candidates.retain(|command| command.name.starts_with(word));
        let exact = candidates.iter().find(|command| command.name == word);
        match (exact, &candidates[..]) {
            (Some(only), _) | (None, [only]) => format!("{} {}", only.name, only.arguments),
            (None, all) => all.iter().map(|it| format!("{}  ", it.name)).collect(),
        }
    }
}

impl Pane for ConsolePane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let terminal = &state.services.terminal;
        // A row may end in a space, which needs a column too.
        let columns = list::columns(ui).saturating_sub(1);
        let foot = widgets::foot("prompt");
        widgets::show_foot(foot, ui, |ui| {
            if let Some(text) = self.show_prompt(ui, &terminal.history.history) {
                actions.ask(Command::Enter { text, columns });
            }
            ui.horizontal(|ui| {
                if state.console.is_busy() && ui.button("⏹ Stop this command").clicked() {
                    actions.ask(Command::Stop);
                }
                let hint = RichText::new(self.hint(&state.console));
                widgets::weak_line(ui, hint.monospace());
            });
        });
        let area = ScrollArea::vertical().auto_shrink(false);
        area.stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (text, ink) in &terminal.output {
                let text = RichText::new(text).font(list::FONT).color(*ink);
                ui.add(Label::new(text).selectable(true));
            }
        });
    }

    fn watch(&mut self, state: State) -> bool {
        let now = (state.services.terminal.prints, state.console.is_busy());
        store_changed(&mut self.seen, now)
    }

    fn activate(&mut self) {
        self.wants_focus = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn history_goes_back_and_returns_to_the_draft() {
        let history = ["line", "clock"].map(String::from);
        let mut prompt = Prompt {
            line: "pee".to_owned(),
            recalled: None,
        };
        let seen = [-1, -1, -1, 1, 1, 1].map(|step| {
            prompt.recall(&history, step);
            prompt.line.clone()
        });
        assert_eq!(seen, ["clock", "line", "line", "clock", "pee", "pee"]);
    }
}
