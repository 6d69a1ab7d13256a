//! What the workbench shares with its services.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use zeddy_host::Files;
use zeddy_machine::Model;
use zeddy_monitor::Console;
use zeddy_session::{Notice, Session};

use crate::action::Actions;
use crate::cassette::Cassette;
use crate::host::{Host, Request};
use crate::marks::Marks;
use crate::notices::Notices;
use crate::pace::Speed;
use crate::preferences::Preferences;
use crate::settings::Settings;

pub(crate) struct Shared {
    pub(crate) host: Host,
    /// The host's time and date at the start of this tick.
    pub(crate) now: Duration,
    pub(crate) date: SystemTime,
    /// The workbench runs it and shows its notices.
    pub(crate) session: Session,
    /// While it is busy with a command, the workbench runs that at full speed.
    pub(crate) console: Console,
    /// The last tape opened. A snapshot or a LOAD by name may since have put another in the deck.
    pub(crate) opened: Option<Cassette>,
    /// Whether the machine has been reset since then, and so may hold anything.
    pub(crate) is_since_reset: bool,
    pub(crate) speed: Speed,
    /// The multiple of true speed at which this tick ran, unless it was paused or flat out.
    pub(crate) paced_at: Option<f64>,
    /// When the picture went black, if it still is.
    pub(crate) blank_since: Option<Duration>,
    pub(crate) marks: Marks,
    pub(crate) notices: Notices,
    pub(crate) settings: Settings,
    pub(crate) preferences: Preferences,
    /// What the workbench has yet to do.
    pub(crate) actions: Actions,
    /// What the host is to do after this tick.
    pub(crate) requests: Vec<Request>,
}

impl Shared {
    /// The tape that is in the deck.
    pub(crate) fn cassette(&self) -> Option<Cassette> {
        Cassette::in_deck(&self.session, self.opened.as_ref())
    }

    /// What to call the computer that is running.
    pub(crate) fn computer(&self) -> &'static str {
        match self.session.machine().config().model {
            Model::Zx80 => "ZX80",
            _ => "ZX81",
        }
    }

    pub(crate) fn files(&self) -> Arc<dyn Files> {
        self.session.setup().files.clone()
    }

    /// Shows one of the session's notices, as news or as a warning, with the host's advice.
    pub(crate) fn pass_on(&mut self, notice: &Notice) {
        let text = self.session.setup().explain(notice);
        if notice.is_warning() {
            self.actions.warn(text)
        } else {
            self.actions.tell(text)
        }
    }

    pub(crate) fn save_folder(&self) -> PathBuf {
        self.session.setup().save_folder.clone()
    }

    pub(crate) fn add_recent(&mut self, path: &Path) {
        self.preferences.add_recent(self.files().absolute(path));
    }
}

/// A failure to read or write, as one line that names the file and the cause.
pub(crate) fn failure(path: &Path, error: &io::Error) -> anyhow::Error {
    let cause = zeddy_host::describe_io_error(error);
    anyhow::anyhow!("{}: {cause}", path.display())
}
