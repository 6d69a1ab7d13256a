//! What several panes ask of the session.

use zeddy_basic::Memory;
use zeddy_monitor::{Activity, Session};

pub(super) fn memory_of(session: &Session) -> Memory<'_> {
    session.memory()
}

/// The time at which the machine stands, if it is paused. Each step gives another.
pub(super) fn paused_at(session: &Session) -> Option<u64> {
    session.is_paused().then(|| session.machine().clock())
}

/// The line that BASIC is in the middle of, an INPUT included.
pub(super) fn running_line(session: &Session) -> Option<u16> {
    let is_running = session.activity() == Activity::Running || session.is_in_input();
    session.current_line().filter(|_| is_running)
}
