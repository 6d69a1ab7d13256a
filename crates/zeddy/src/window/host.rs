//! What a pane can ask of the window.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::Path;

use anyhow::Result;
use zeddy_machine::View;
use zeddy_monitor::{Console, Session};

use super::actions::Action;
use super::capture::Recorder;
use super::files::{Chooser, FileRequest};
use super::loading::Loader;
use super::notices::{Notices, Severity};
use super::pace::Speed;
use super::pane::Event;
use super::preferences::{self, Preferences};
use super::settings::Settings;
use crate::options::{self, MachineArgs};

/// Where typing goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyboard {
    Machine,
    /// The pane on show, as a whole. A widget that has egui's focus takes the keys as well.
    Pane,
}

pub(super) struct Host {
    /// The window runs it and shows its notices. Panes do everything else to it.
    pub(super) session: Session,
    /// While it is busy with a command, the window runs that at full speed.
    pub(super) console: Console,
    pub(super) loader: Loader,
    pub(super) speed: Speed,
    /// The multiple of true speed at which this tick ran, unless it was paused or flat out.
    pub(super) paced_at: Option<f64>,
    pub(super) recorder: Option<Recorder>,
    pub(super) settings: Settings,
    pub(super) preferences: Preferences,
    pub(super) notices: Notices,
    pub(super) chooser: Chooser,
    /// Esc, a click on the television and a change of tab all set this back to the machine.
    pub(super) keyboard: Keyboard,
    pub(super) held_keys: HashSet<egui::Key>,
    /// The title of a pane that should come to the front.
    pub(super) wanted_pane: Option<&'static str>,
    /// What the panes have yet to hear.
    pub(super) events: Vec<Event>,
    /// What the window has yet to do.
    pub(super) actions: Vec<Action>,
}

impl Host {
    pub(super) fn new(mut flags: MachineArgs, mut settings: Settings) -> Result<Self> {
        let preferences: Preferences = settings.get(preferences::TABLE);
        preferences.complete(&mut flags.hardware);
        let mut session = flags.session()?;
        session.set_save_folder(preferences.save_folder());
        Ok(Self {
            session,
            console: options::console(),
            loader: Loader::new(flags.hardware, flags.start()),
            speed: Speed::TRUE,
            paced_at: None,
            recorder: None,
            preferences,
            settings,
            notices: Notices::default(),
            chooser: Chooser::new(),
            keyboard: Keyboard::Machine,
            held_keys: HashSet::new(),
            wanted_pane: None,
            events: vec![Event::Started],
            actions: Vec::new(),
        })
    }

    /// For when the machine starts afresh, which ends what was going on with the old one.
    pub(super) fn begin(&mut self) {
        self.notices.dismiss_all();
        self.events.push(Event::Started);
    }

    /// Shows a line in the status bar for a while.
    pub(super) fn tell(&mut self, news: impl Display) {
        self.notices.post(Severity::News, news.to_string());
    }

    pub(super) fn tell_saved(&mut self, path: &Path) {
        self.tell(format_args!("Saved {}", path.display()));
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

    /// The part of the picture that the television shows.
    pub(super) fn view(&self) -> View {
        let standard = self.session.machine().config().standard;
        match self.preferences.overscan {
            true => View::overscan(standard),
            false => View::bordered(standard),
        }
    }

    pub(super) fn is_held(&self, key: egui::Key) -> bool {
        self.held_keys.contains(&key)
    }
}
