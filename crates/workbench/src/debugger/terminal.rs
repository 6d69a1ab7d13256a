//! Runs the commands that are entered in the console, in turn, and keeps their output.

use std::collections::VecDeque;

use egui::Color32;
use serde::{Deserialize, Serialize};
use zeddy_monitor::Progress;
use zeddy_session::CommandError;

use super::text;
use crate::host::Request;
use crate::service::Service;
use crate::settings::Settings;
use crate::shared::Shared;
use crate::theme;

const SETTINGS: &str = "console";
const MOST_REMEMBERED: usize = 100;
/// Older output is dropped beyond this many rows, since all of it is laid out.
const MOST_ROWS: usize = 1000;
const WELCOME: &str = "These are the commands of zeddy run. Type help to list them. ↑ and ↓ recall earlier ones, and Esc gives the keyboard back to the machine.";

pub(crate) enum Command {
    /// Commands, one a line, whose output is to be wrapped to so many columns.
    Enter { text: String, columns: usize },
    /// The command line's commands, in place of any that wait.
    Script(Vec<String>),
    /// Ends the command that is running, and drops those that wait.
    Stop,
    /// Prints the outcome of a command that had been left running.
    Report(Result<Progress, CommandError>),
}

/// Earlier commands, oldest first. They last from one run of the program to the next.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct History {
    pub(super) history: Vec<String>,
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
    pub(super) history: History,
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

    fn report(&mut self, progress: Result<Progress, CommandError>, shared: &mut Shared) {
        match progress {
            Ok(Progress::Running) => {}
            Ok(Progress::Done(output)) => {
                self.print(&output, theme::TEXT);
                if self.is_script {
                    shared.requests.push(Request::Print(output));
                }
            }
            Err(error) => {
                let error = error.to_string();
                self.print(&error, theme::ERROR);
                if self.is_script {
                    // The rows of the screen that may follow are for the console.
                    let first_line = error.lines().next().unwrap_or_default();
                    shared.actions.warn(first_line);
                    self.waiting.clear();
                }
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
            Command::Report(progress) => self.report(progress, shared),
            Command::Stop => {
                shared.console.cancel(&mut shared.session);
                self.waiting.clear();
            }
        }
    }
}

impl Service for Terminal {
    /// Starts the commands that are waiting, up to one that takes time.
    fn update(&mut self, shared: &mut Shared) -> bool {
        while !shared.console.is_busy()
            && let Some(line) = self.waiting.pop_front()
        {
            self.print(&format!("> {line}"), theme::FOCUS);
            let progress = shared.console.start(&mut shared.session, &line);
            self.report(progress, shared);
        }
        false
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
