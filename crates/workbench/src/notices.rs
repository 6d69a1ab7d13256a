//! Messages for the user.

use std::time::Duration;

use zeddy_basic::text::printable;

use crate::action::{Offer, Severity};

/// News this fresh is about the same step as what comes now.
const SAME_STEP: Duration = Duration::from_millis(500);
const HISTORY_LENGTH: usize = 20;

pub(crate) struct Notice {
    pub(crate) severity: Severity,
    pub(crate) text: String,
    pub(crate) offer: Option<Offer>,
    is_dismissed: bool,
    pub(crate) posted: Duration,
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
            let oldest_read = self.history.iter().position(|it| it.is_dismissed);
            self.history.remove(oldest_read.unwrap_or(0));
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

    /// The newest news.
    pub(crate) fn news(&self) -> Option<&Notice> {
        self.history
            .iter()
            .rfind(|it| it.severity == Severity::News)
    }

    /// What the user has yet to dismiss, oldest first.
    pub(crate) fn pending(&self) -> impl Iterator<Item = &Notice> {
        self.history.iter().filter(|notice| !notice.is_dismissed)
    }

    pub(crate) fn dismiss_first(&mut self) {
        if let Some(first) = self.history.iter_mut().find(|it| !it.is_dismissed) {
            first.is_dismissed = true;
        }
    }

    /// Called when the machine that the notices were about has been replaced.
    pub(crate) fn dismiss_all(&mut self) {
        for notice in &mut self.history {
            notice.is_dismissed = true;
        }
    }
}
