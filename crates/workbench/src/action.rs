//! What panes, hotkeys and services ask for. The workbench does it once they have returned.

use std::collections::VecDeque;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Context;
use zeddy_session::{Control, Session};

use crate::event::Event;
use crate::file_chooser::Chosen;
use crate::host::FileRequest;
use crate::ids::{LayoutId, PaneId};
use crate::pace::Speed;
use crate::preferences::Preferences;
use crate::service::ServiceCommand;

/// What a hotkey or a button does.
pub(crate) type Ask = fn(&mut Actions);
type SessionChange = Box<dyn FnOnce(&mut Session, &mut Actions)>;

pub(crate) enum Action {
    /// See [`Actions::change_session`].
    Session(SessionChange),
    Service(Box<dyn ServiceCommand>),
    Preferences(Box<dyn FnOnce(&mut Preferences)>),
    Announce(Event),
    Notice(Severity, String, Option<Offer>),
    /// The user has dealt with the warning that is on show.
    Dismiss,
    /// News that joins what the status bar has just said.
    TellAlso(String),
    /// News that is needless while this pane is in sight.
    TellIfHidden(PaneId, String),
    ChooseFile(FileRequest, Chosen),
    /// Brings a pane into sight, and opens it if need be.
    ShowPane(PaneId),
    ClosePane(PaneId),
    /// Closes a pane that is in sight, and shows any other.
    TogglePane(PaneId),
    SetLayout(LayoutId),
    /// Lights a byte for a moment in every pane, as if it had changed.
    Light(u16),
    /// Typing goes to this pane as a whole, until Esc.
    KeyboardToPane(PaneId),
    KeyboardToMachine,
    SetSpeed(Speed),
    PauseOrResume,
    Reset,
    Paste,
    Copy,
    ToggleHelp,
    ToggleFullScreen,
    /// Opens the pause menu, or closes whatever covers the machine.
    ToggleMenu,
    /// A press of the gamepad, or of a key in its place, for whatever covers the machine.
    Press(Control),
    /// Quits with no question. For a user who quits, the keeper first sees that their work is safe.
    Quit,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Severity {
    /// Shown in the status bar for a while.
    News,
    /// Shown until it is dismissed, though nothing is wrong.
    Suggestion,
    /// The same for trouble, which is also written to the host's log.
    Warning,
    /// The same, for something that the user asked for and did not get.
    Error,
}

/// A button on a message.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub(crate) label: &'static str,
    pub(crate) accept: Ask,
}

/// Actions, in the order in which they are to be done.
#[derive(Default)]
pub(crate) struct Actions {
    queue: VecDeque<Action>,
    /// The byte to mark in every pane. A pane sets it each time that it is drawn under the pointer.
    pub(crate) pointed: Option<u16>,
}

impl Actions {
    pub(crate) fn push(&mut self, action: Action) {
        self.queue.push_back(action);
    }

    /// Gives a command to its service.
    pub(crate) fn ask(&mut self, command: impl ServiceCommand + 'static) {
        self.push(Action::Service(Box::new(command)));
    }

    /// The same for the second half of a step, which must come before any later step that waits.
    pub(crate) fn ask_first(&mut self, command: impl ServiceCommand + 'static) {
        self.queue.push_front(Action::Service(Box::new(command)));
    }

    pub(crate) fn pop(&mut self) -> Option<Action> {
        self.queue.pop_front()
    }

    pub(crate) fn append(&mut self, mut later: Self) {
        self.queue.append(&mut later.queue);
    }

    pub(crate) fn change_session(&mut self, change: impl FnOnce(&mut Session) + 'static) {
        self.push(Action::Session(Box::new(|session, _| change(session))));
    }

    /// The same for a change that may fail. The user is shown what it returns: news or an error.
    pub(crate) fn attempt(
        &mut self,
        change: impl FnOnce(&mut Session) -> anyhow::Result<String> + 'static,
    ) {
        self.push(Action::Session(Box::new(|session, actions| {
            if let Some(news) = actions.report(change(session)) {
                actions.tell(news);
            }
        })));
    }

    /// Asks the user for a file, and then attempts something with it.
    pub(crate) fn with_file(
        &mut self,
        request: FileRequest,
        act: impl FnOnce(&mut Session, &Path) -> anyhow::Result<String> + 'static,
    ) {
        self.choose_file(request, |path, actions| {
            actions.attempt(move |session| act(session, &path))
        });
    }

    /// Asks the user for a file, writes it and says so. What it held is kept as a backup.
    pub(crate) fn save_as(
        &mut self,
        request: FileRequest,
        contents: impl FnOnce(&Session) -> Vec<u8> + 'static,
    ) {
        self.with_file(request, |session, path| {
            let written = session.write_file(path, &contents(session));
            written.with_context(|| path.display().to_string())?;
            Ok(format!("Saved {}", path.display()))
        });
    }

    pub(crate) fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences) + 'static) {
        self.push(Action::Preferences(Box::new(change)));
    }

    pub(crate) fn announce(&mut self, event: Event) {
        self.push(Action::Announce(event));
    }

    /// Shows the byte at this address in the memory pane.
    pub(crate) fn inspect(&mut self, address: u16) {
        self.announce(Event::Inspect(address));
    }

    /// Asks the user for a file. `chosen` is called unless they cancel.
    pub(crate) fn choose_file(
        &mut self,
        request: FileRequest,
        chosen: impl FnOnce(PathBuf, &mut Self) + 'static,
    ) {
        self.push(Action::ChooseFile(request, Box::new(chosen)));
    }

    /// Shows a line in the status bar for a while.
    pub(crate) fn tell(&mut self, news: impl Display) {
        self.push(Action::Notice(Severity::News, news.to_string(), None));
    }

    /// The same, without hiding what has just been said of the same step.
    pub(crate) fn tell_also(&mut self, news: String) {
        self.push(Action::TellAlso(news));
    }

    /// Shows a warning until it is dismissed, and writes it to the host's log.
    pub(crate) fn warn(&mut self, warning: impl Display) {
        self.push(Action::Notice(Severity::Warning, warning.to_string(), None));
    }

    /// The same, with a button that does something about it.
    pub(crate) fn offer(&mut self, text: impl Display, label: &'static str, accept: Ask) {
        let offer = Some(Offer { label, accept });
        self.push(Action::Notice(Severity::Warning, text.to_string(), offer));
    }

    /// The same where nothing is wrong.
    pub(crate) fn suggest(&mut self, text: impl Display, label: &'static str, accept: Ask) {
        let offer = Some(Offer { label, accept });
        self.push(Action::Notice(
            Severity::Suggestion,
            text.to_string(),
            offer,
        ));
    }

    /// Shows good news that must not be missed, until it is dismissed.
    pub(crate) fn confirm(&mut self, news: String) {
        self.push(Action::Notice(Severity::Suggestion, news, None));
    }

    /// Shows the error, if there is one, with its causes.
    pub(crate) fn report<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        let post = |error| self.push(Action::Notice(Severity::Error, format!("{error:#}"), None));
        result.map_err(post).ok()
    }
}
