//! The notices that the user has yet to be given.

use std::mem::discriminant;

use super::Notice;

/// Notices that nobody collects stop piling up at this number.
const MOST_NOTICES: usize = 1000;
/// Further warnings of a kind are only counted, until the notices are collected.
const MOST_OF_A_KIND: usize = 10;

#[derive(Clone, Default)]
pub(crate) struct Notices(Vec<Notice>);

impl Notices {
    pub(crate) fn take(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.0)
    }

    pub(crate) fn push(&mut self, notice: Notice) {
        // However much else there is to say, a script must hear that it has failed.
        let is_first_failure = notice.is_failure() && !self.0.iter().any(Notice::is_failure);
        if !is_first_failure && self.is_repeated(&notice) {
            self.count_warning();
        } else if is_first_failure || self.0.len() < MOST_NOTICES {
            self.0.push(notice);
        }
    }

    fn is_repeated(&self, notice: &Notice) -> bool {
        let is_like = |other: &&Notice| discriminant(*other) == discriminant(notice);
        // A file limits its own warnings.
        notice.is_warning()
            && !matches!(notice, Notice::InFile { .. })
            && self.0.iter().filter(is_like).count() >= MOST_OF_A_KIND
    }

    fn count_warning(&mut self) {
        for notice in &mut self.0 {
            if let Notice::MoreWarnings(count) = notice {
                *count += 1;
                return;
            }
        }
        self.0.push(Notice::MoreWarnings(1));
    }
}
