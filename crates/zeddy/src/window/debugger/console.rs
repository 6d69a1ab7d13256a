//! The monitor's commands, typed in the window.

use std::collections::VecDeque;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Color32, Frame, Id, Key, Label, Margin, Modifiers, Panel, RichText, ScrollArea, TextEdit,
    TextStyle, Ui,
};
use serde::{Deserialize, Serialize};
use zeddy_monitor::{CommandError, Progress};

use super::{list, renew, text};
use crate::window::host::Host;
use crate::window::pane::{Event, Pane};
use crate::window::theme;

const SETTINGS: &str = "console";
const MOST_REMEMBERED: usize = 100;
/// Older output is dropped beyond this many rows, since all of it is laid out.
const MOST_ROWS: usize = 1000;
const WELCOME: &str = "These are the commands of zeddy run. Type help to list them. ↑ and ↓ recall earlier ones, and Esc gives the keyboard back to the ZX81.";

/// Earlier commands, oldest first. They last from one run of the program to the next.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct History {
    history: Vec<String>,
    /// The one that has been recalled, and the text that it replaced.
    #[serde(skip)]
    recalled: Option<(usize, String)>,
}

impl History {
    fn remember(&mut self, line: &str) {
        self.history.retain(|earlier| earlier != line);
        self.history.push(line.to_owned());
        self.history
            .drain(..self.history.len().saturating_sub(MOST_REMEMBERED));
        self.recalled = None;
    }

    /// Replaces `line` with an earlier or a later command. After the last comes what was being typed.
    fn recall(&mut self, line: &mut String, step: isize) {
        let (place, draft) = self
            .recalled
            .take()
            .unwrap_or((self.history.len(), line.clone()));
        let place = place.saturating_add_signed(step);
        match self.history.get(place) {
            Some(command) => (*line, self.recalled) = (command.clone(), Some((place, draft))),
            None => *line = draft,
        }
    }
}

pub(super) struct ConsolePane {
    line: String,
    history: History,
    output: VecDeque<(String, Color32)>,
    /// Commands that were entered while another was still running.
    waiting: VecDeque<String>,
    /// The width to which new output is wrapped.
    columns: usize,
    is_busy: bool,
    wants_focus: bool,
}

impl ConsolePane {
    pub(super) fn new(host: &mut Host) -> Self {
        Self {
            line: String::new(),
            history: host.settings.get(SETTINGS),
            output: [(WELCOME.to_owned(), theme::TEXT_WEAK)].into(),
            waiting: VecDeque::new(),
            columns: usize::MAX,
            is_busy: false,
            wants_focus: true,
        }
    }

    fn print(&mut self, text: &str, ink: Color32) {
        let lines = text.lines().flat_map(|line| wrap(line, self.columns));
        let mut lines: Vec<_> = lines.take(MOST_ROWS + 1).collect();
        if let Some(first_too_many) = lines.get_mut(MOST_ROWS) {
            *first_too_many = "…".to_owned();
        }
        if !lines.is_empty() {
            self.output.push_back((lines.join("\n"), ink));
        }
        let rows = |(text, _): &(String, _)| text.lines().count();
        while self.output.len() > 1 && self.output.iter().map(rows).sum::<usize>() > MOST_ROWS {
            self.output.pop_front();
        }
    }

    fn print_outcome(&mut self, outcome: Result<&str, &CommandError>) {
        match outcome {
            Ok(output) => self.print(output, theme::TEXT),
            Err(error) => self.print(&error.to_string(), theme::ERROR),
        }
    }

    /// Starts the commands that are waiting, up to one that takes time. Returns whether there were any.
    fn start_waiting(&mut self, host: &mut Host) -> bool {
        let count = self.waiting.len();
        while !host.console.is_busy()
            && let Some(line) = self.waiting.pop_front()
        {
            self.print(&format!("> {line}"), theme::FOCUS);
            match host.console.start(&mut host.session, &line) {
                Ok(Progress::Running) => {}
                Ok(Progress::Done(output)) => self.print_outcome(Ok(&output)),
                Err(error) => self.print_outcome(Err(&error)),
            }
        }
        self.waiting.len() < count
    }

    fn show_prompt(&mut self, ui: &mut Ui, host: &mut Host) {
        let id = Id::new("console prompt");
        let mut has_recalled = false;
        for (key, step) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
            if ui.memory(|memory| memory.has_focus(id)) {
                for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key))
                {
                    self.history.recall(&mut self.line, step);
                    has_recalled = true;
                }
            }
        }
        if has_recalled && let Some(mut state) = TextEdit::load_state(ui.ctx(), id) {
            state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(
                    self.line.chars().count(),
                ))));
            state.store(ui.ctx(), id);
        }

        // It can hold several lines, so that a script can be pasted.
        let edit = TextEdit::multiline(&mut self.line)
            .return_key(None)
            .id(id)
            .font(TextStyle::Monospace);
        let response = ui.add(
            edit.desired_rows(1)
                .desired_width(f32::INFINITY)
                .hint_text("help"),
        );
        if std::mem::take(&mut self.wants_focus) {
            response.request_focus();
        }
        if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.enter(host);
        }
    }

    fn enter(&mut self, host: &mut Host) {
        let entered = std::mem::take(&mut self.line);
        for line in entered.lines().filter(|line| !line.trim().is_empty()) {
            self.history.remember(line);
            self.waiting.push_back(line.to_owned());
        }
        host.settings.set(SETTINGS, &self.history);
    }

    /// Says how the command that is being typed goes on, or which commands begin that way.
    fn hint(&self, host: &Host) -> String {
        let Some(word) = self.line.split_whitespace().next() else {
            return String::new();
        };
        let all = host.console.commands().iter();
        let candidates: Vec<_> = all
            .filter(|command| command.name.starts_with(word))
            .collect();
        let exact = candidates.iter().find(|command| command.name == word);
        match exact.or(candidates.first().filter(|_| candidates.len() == 1)) {
            Some(command) => format!("{} {}", command.name, command.arguments),
            None => candidates
                .iter()
                .map(|command| format!("{}  ", command.name))
                .collect(),
        }
    }
}

impl Pane for ConsolePane {
    fn title(&self) -> &'static str {
        "Console"
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        // A row may end in a space, which needs a column too.
        self.columns = list::columns(ui).saturating_sub(1);
        let frame = Frame::new().inner_margin(Margin {
            top: 6,
            ..Margin::ZERO
        });
        Panel::bottom("prompt").frame(frame).show_inside(ui, |ui| {
            self.show_prompt(ui, host);
            ui.horizontal(|ui| {
                if host.console.is_busy() && ui.button("⏹ Stop this command").clicked() {
                    host.console.cancel(&mut host.session);
                    self.waiting.clear();
                }
                ui.add(Label::new(RichText::new(self.hint(host)).monospace().weak()).truncate());
            });
        });
        ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for (text, ink) in &self.output {
                    ui.add(
                        Label::new(RichText::new(text).font(list::FONT).color(*ink))
                            .selectable(true),
                    );
                }
            });
    }

    fn update(&mut self, host: &mut Host, is_shown: bool) -> bool {
        self.wants_focus |= !is_shown;
        let has_changed =
            self.start_waiting(host) | renew(&mut self.is_busy, host.console.is_busy());
        has_changed && is_shown
    }

    fn handle(&mut self, event: &Event, _: &mut Host) {
        if let Event::CommandEnded(outcome) = event {
            self.print_outcome(outcome.as_deref());
        }
    }
}

/// Breaks a line at spaces, and indents the further rows.
fn wrap(line: &str, columns: usize) -> Vec<String> {
    let indent = line.len() - line.trim_start_matches(' ').len();
    let hanging = " ".repeat(indent.max(2));
    let mut rows = vec![String::new()];
    for word in line.split_inclusive(' ') {
        let width = rows.last().map_or(0, |row| row.chars().count());
        if width > hanging.len() && width + word.trim_end().chars().count() > columns {
            rows.push(hanging.clone());
        }
        if let Some(row) = rows.last_mut() {
            row.extend(word.chars().map(text::printable));
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_output_keeps_its_indent() {
        assert_eq!(wrap("    Run N frames.", 12), ["    Run N ", "    frames."]);
        assert_eq!(wrap("118 0 0 118", 7), ["118 0 0 ", "  118"]);
    }

    #[test]
    fn history_goes_back_and_returns_to_the_draft() {
        let mut history = History::default();
        ["clock", "line", "clock"]
            .into_iter()
            .for_each(|line| history.remember(line));
        let mut line = "pee".to_owned();
        let seen = [-1, -1, -1, 1, 1, 1].map(|step| {
            history.recall(&mut line, step);
            line.clone()
        });
        assert_eq!(seen, ["clock", "line", "line", "clock", "pee", "pee"]);
    }
}
