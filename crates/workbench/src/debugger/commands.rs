//! Lets a pane do what a monitor command does.

use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::Console;
use zeddy_session::{CommandError, Session};

use crate::action::Actions;

/// `let` may run the machine to the end of its line.
const BUDGET: u64 = 5 * CLOCK_HZ;

/// Tries a command on a copy of the session, so that a box can say at once what is wrong with it.
pub(super) fn run(
    line: String,
    session: &Session,
    actions: &mut Actions,
) -> Result<(), CommandError> {
    let execute = move |session: &mut Session| Console::new().execute(session, &line, BUDGET);
    execute(&mut session.scout())?;
    actions.change_session(move |session| _ = execute(session));
    Ok(())
}
