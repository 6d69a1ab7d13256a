//! What the application shares with its services.

use std::path::PathBuf;
use std::time::Instant;

use zeddy_monitor::{Console, Session};

use crate::action::Actions;
use crate::cassette::Cassette;
use crate::marks::Marks;
use crate::pace::Speed;
use crate::preferences::Preferences;
use crate::settings::Settings;

pub(crate) struct Shared {
    /// The application runs it and shows its notices.
    pub(crate) session: Session,
    /// While it is busy with a command, the application runs that at full speed.
    pub(crate) console: Console,
    /// The last tape opened. A snapshot or a LOAD by name may since have put another in the deck.
    pub(crate) opened: Option<Cassette>,
    /// The file of the kept machine that the window started from, if it did.
    pub(crate) resumed: Option<PathBuf>,
    pub(crate) speed: Speed,
    /// The multiple of true speed at which this tick ran, unless it was paused or flat out.
    pub(crate) paced_at: Option<f64>,
    /// When the picture went black, if it still is.
    pub(crate) blank_since: Option<Instant>,
    pub(crate) marks: Marks,
    pub(crate) settings: Settings,
    pub(crate) preferences: Preferences,
    /// What the application has yet to do.
    pub(crate) actions: Actions,
}

impl Shared {
    /// The tape that is in the deck.
    pub(crate) fn cassette(&self) -> Option<Cassette> {
        Cassette::in_deck(&self.session, self.opened.as_ref())
    }
}
