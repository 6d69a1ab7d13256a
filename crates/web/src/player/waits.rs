//! Skips the waits in which a program works with no picture.

use zeddy_machine::CLOCK_HZ;
use zeddy_session::Session;

/// Many programs set themselves up in FAST. If one goes dark this soon, its visitor is not kept waiting.
const START: u64 = CLOCK_HZ;
/// A program that is still dark after this long may be waiting for a key.
const LONGEST_SKIP: u64 = 300 * CLOCK_HZ;

#[derive(Default)]
pub(super) struct Waits {
    /// The session's time when the program began, once it has.
    started: Option<u64>,
    /// The time at which the skip is given up, while there is one.
    skipping_until: Option<u64>,
}

impl Waits {
    pub(super) fn skip(&mut self, session: &Session) {
        self.skipping_until = Some(session.time_run() + LONGEST_SKIP);
    }

    /// Ask before each frame that would otherwise run at true speed.
    pub(super) fn is_skipping(&mut self, session: &Session) -> bool {
        let now = session.time_run();
        let config = session.machine().config();
        // Music needs no picture.
        let may_play = config.zonx || config.qs_sound || config.zxpand;
        let is_starting = now < *self.started.get_or_insert(now) + START && !may_play;
        if !is_starting && self.skipping_until.is_none() {
            return false;
        }
        if is_starting {
            self.skip(session);
        }
        self.skipping_until
            .take_if(|end| now >= *end || !session.now().is_working_unseen());
        self.skipping_until.is_some()
    }
}
