//! What several panes ask of the session.

use std::ops::RangeInclusive;

use zeddy_session::{Activity, CommandError, Session};

use crate::pane::State;

/// The time at which the machine stands, if it is paused. Each step gives another.
pub(super) fn paused_at(session: &Session) -> Option<u64> {
    session.is_paused().then(|| session.machine().clock())
}

/// The line that BASIC is in the middle of, an INPUT included.
pub(super) fn running_line(session: &Session) -> Option<u16> {
    if session.now().activity() == Activity::Running || session.now().is_in_input() {
        session.now().current_line()
    } else {
        None
    }
}

/// An address, typed as the panes show them, and perhaps a length.
pub(super) fn parse_range(text: &str, state: State) -> Result<RangeInclusive<u16>, CommandError> {
    let (start, length) = text.split_once(' ').unwrap_or((text, ""));
    let start = state.radix().parse(start, state.session)?;
    let debugger = state.session.debugger();
    debugger.parse_range(&format!("{start} {length}"), 1)
}

/// The symbol that stands for an address.
pub(super) fn label_at(session: &Session, address: u16) -> Option<&str> {
    session.debugger().symbols().name_at(address)
}
