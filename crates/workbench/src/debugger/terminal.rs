//! Runs the commands that are entered in the console, in turn, and keeps their output.

use std::collections::VecDeque;

use egui::Color32;
use serde::{Deserialize, Serialize};
use zeddy_monitor::Progress;
use zeddy_session::CommandError;

use super::text;
use crate::event::Event;
use crate::host::Request;
use crate::service::Service;
use crate::settings::Settings;
use crate::shared::Shared;
use crate::theme;

const SETTINGS: &str = "console";
const MOST_REMEMBERED: usize = 100;
/// Older output is dropped beyond this many rows, since all of it is laid out.
const MOST_ROWS: usize = 1000;
const WELCOME: &str = "These are the commands of zeddy run. Type help to list them. ↑ and ↓ recall earlier ones, and Esc gives the keyboard back to the ZX81.";

pub(crate) enum Command {
    /// Commands, one a line, whose output is to be wrapped to so many columns.
    Enter { text: String, columns: usize },
    /// The command line's commands, in place of any that wait.
    Script(Vec<String>),
    /// Ends the command that is running, and drops those that wait.
    Stop,
}

/// Earlier commands, oldest first. They last from one run of the program to the next.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct History {
    history: Vec<String>,
}

impl History {
    fn remember(&mut self, line: &str) {
        self.history.retain(|earlier| earlier != line);
        self.history.push(line.to_owned());
        self.history
            .drain(..self.history.len().saturating_sub(MOST_REMEMBERED));
    }
}

pub(crate) struct Terminal {
    history: History,
    pub(super) output: VecDeque<(String, Color32)>,
    /// Counts what is printed, so that the pane can tell when to draw again.
    pub(super) prints: u64,
    /// Commands that were entered while another was still running.
    waiting: VecDeque<String>,
    /// Whether those are the command line's. Their output is then printed there too, and a failure ends them.
    is_script: bool,
    /// The width to which new output is wrapped.
    columns: usize,
}

impl Terminal {
    pub(crate) fn new(settings: &mut Settings) -> Self {
        Self {
            history: settings.get(SETTINGS),
            output: [(WELCOME.to_owned(), theme::TEXT_WEAK)].into(),
            prints: 0,
            waiting: VecDeque::new(),
            is_script: false,
            columns: usize::MAX,
        }
    }

    /// Runs commands once the file that has just been launched has loaded.
    pub(crate) fn run_script(commands: Vec<String>, shared: &mut Shared) {
        if !commands.is_empty() || shared.console.is_busy() {
            shared.console.await_load();
            shared.actions.ask(Command::Script(commands));
        }
    }

    pub(super) fn history(&self) -> &[String] {
        &self.history.history
    }

    fn print(&mut self, text: &str, ink: Color32) {
        self.prints += 1;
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

    fn print_outcome(&mut self, outcome: Result<&str, &CommandError>, shared: &mut Shared) {
        match outcome {
            _ if !self.is_script => {}
            Ok(output) => shared.requests.push(Request::Print(output.to_owned())),
            Err(error) => {
                // The rows of the screen that may follow are for the console.
                let error = error.to_string();
                shared
                    .actions
                    .warn(error.lines().next().unwrap_or_default());
                self.waiting.clear();
            }
        }
        match outcome {
            Ok(output) => self.print(output, theme::TEXT),
            Err(error) => self.print(&error.to_string(), theme::ERROR),
        }
    }

    /// Starts the commands that are waiting, up to one that takes time.
    fn start_waiting(&mut self, shared: &mut Shared) {
        while !shared.console.is_busy()
            && let Some(line) = self.waiting.pop_front()
        {
            self.print(&format!("> {line}"), theme::FOCUS);
            match shared.console.start(&mut shared.session, &line) {
                Ok(Progress::Running) => {}
                Ok(Progress::Done(output)) => self.print_outcome(Ok(&output), shared),
                Err(error) => self.print_outcome(Err(&error), shared),
            }
        }
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        match command {
            Command::Enter { text, columns } => {
                (self.columns, self.is_script) = (columns, false);
                for line in text.lines().filter(|line| !line.trim().is_empty()) {
                    self.history.remember(line);
                    self.waiting.push_back(line.to_owned());
                }
                shared.settings.set(SETTINGS, &self.history);
            }
            Command::Script(commands) => (self.waiting, self.is_script) = (commands.into(), true),
            Command::Stop => {
                shared.console.cancel(&mut shared.session);
                self.waiting.clear();
            }
        }
    }
}

impl Service for Terminal {
    fn update(&mut self, shared: &mut Shared) -> bool {
        self.start_waiting(shared);
        false
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) {
        if let Event::CommandEnded(outcome) = event {
            self.print_outcome(outcome.as_deref(), shared);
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
    fn a_command_is_remembered_once() {
        let mut history = History::default();
        ["clock", "line", "clock"]
            .into_iter()
            .for_each(|line| history.remember(line));
        assert_eq!(history.history, ["line", "clock"]);
    }
}
