//! What a pane can ask of the window.

use std::collections::HashSet;
use std::fmt::Display;

use super::files::{Chooser, FileRequest};
use super::notices::{Notices, Severity};
use super::pane::Event;
use super::settings::Settings;

/// Where typing goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyboard {
    Machine,
    /// The pane on show, as a whole. A widget that has egui's focus takes the keys as well.
    Pane,
}

pub(super) struct Host {
    pub(super) settings: Settings,
    pub(super) notices: Notices,
    pub(super) chooser: Chooser,
    /// Esc, a click on the television and a change of tab all set this back to the machine.
    pub(super) keyboard: Keyboard,
    pub(super) held_keys: HashSet<egui::Key>,
    /// The title of a pane that should come to the front.
    pub(super) wanted_pane: Option<&'static str>,
    /// What the panes have yet to hear.
    pub(super) events: Vec<Event>,
}

impl Host {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings,
            notices: Notices::default(),
            chooser: Chooser::new(),
            keyboard: Keyboard::Machine,
            held_keys: HashSet::new(),
            wanted_pane: None,
            events: vec![Event::Started],
        }
    }

    /// Shows a line in the status bar for a while.
    pub(super) fn tell(&mut self, news: impl Display) {
        self.notices.post(Severity::News, news.to_string());
    }

    /// Shows a banner until it is dismissed, and writes it to standard error.
    pub(super) fn warn(&mut self, warning: impl Display) {
        self.notices.post(Severity::Warning, warning.to_string());
    }

    /// Shows the error, if there is one, with its causes.
    pub(super) fn report<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        let post = |error| self.notices.post(Severity::Error, format!("{error:#}"));
        result.map_err(post).ok()
    }

    /// Brings the pane with this title to the front.
    pub(super) fn show_pane(&mut self, title: &'static str) {
        self.wanted_pane = Some(title);
    }

    /// Asks for a file. Unless the user cancels, [`Event::FileChosen`] follows.
    pub(super) fn choose_file(&mut self, request: FileRequest) {
        self.chooser.ask(request);
    }

    pub(super) fn is_held(&self, key: egui::Key) -> bool {
        self.held_keys.contains(&key)
    }
}
