//! Messages for the user.

use std::time::Duration;

use zeddy_basic::text::printable;

use crate::action::{Offer, Severity};

/// How long news stays in the status bar.
const NEWS_LIFETIME: Duration = Duration::from_secs(12);
/// News this fresh is about the same step as what comes now.
const SAME_STEP: Duration = Duration::from_millis(500);
const HISTORY_LENGTH: usize = 20;

pub(crate) struct Notice {
    pub(crate) severity: Severity,
    pub(crate) text: String,
    pub(crate) offer: Option<Offer>,
    pub(crate) is_dismissed: bool,
    posted: Duration,
}

#[derive(Default)]
pub(crate) struct Notices {
    /// Oldest first.
    pub(crate) history: Vec<Notice>,
}

impl Notices {
    pub(crate) fn post(
        &mut self,
        severity: Severity,
        text: &str,
        offer: Option<Offer>,
        now: Duration,
    ) {
        let text = printable(text);
        self.history.retain(|notice| notice.text != text);
        if self.history.len() == HISTORY_LENGTH {
            self.history.remove(0);
        }
        self.history.push(Notice {
            severity,
            text,
            offer,
            is_dismissed: severity == Severity::News,
            posted: now,
        });
    }

    pub(crate) fn add_to_latest(&mut self, news: String, now: Duration) {
        let is_fresh =
            |it: &mut Notice| it.severity == Severity::News && now - it.posted < SAME_STEP;
        let news = match self.history.pop_if(is_fresh) {
            Some(latest) if !latest.text.contains(&news) => format!("{}. {news}", latest.text),
            _ => news,
        };
        self.post(Severity::News, &news, None, now);
    }

    /// The newest notice and the time that it has left in the status bar, unless that is over.
    pub(crate) fn latest(&self, now: Duration) -> Option<(&Notice, Duration)> {
        let notice = self.history.last()?;
        Some((notice, NEWS_LIFETIME.checked_sub(now - notice.posted)?))
    }

    /// The newest warning or error that the user has yet to dismiss.
    pub(crate) fn pending(&mut self) -> Option<&mut Notice> {
        self.history.iter_mut().rfind(|notice| !notice.is_dismissed)
    }

    /// Called when the machine that the notices were about has been replaced.
    pub(crate) fn dismiss_all(&mut self) {
        for notice in &mut self.history {
            notice.is_dismissed = true;
        }
    }
}
