//! Runs the machine until something is so, or until patience runs out.

use zeddy_session::{Reason, Session, Until};

use crate::arguments::{self, last_word};
use crate::{CommandError, Progress, Reply, expect};

pub(crate) const DEFAULT_PATIENCE: &str = "60";
/// After so many frames with no new line, it must be machine code that is running.
const LONGEST_LINE_FRAMES: u64 = 25;

/// When to look, besides at the start.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    /// At the end of each frame.
    AtFrames,
    /// Then too, and before each BASIC line.
    AtLines,
}

/// Whether a line is about to run, or BASIC waits and nothing is left to type.
pub(crate) fn is_settled(session: &Session) -> bool {
    session.now().is_at_program_line() || session.now().is_ready()
}

/// Goes on until `is_done` says so or fails, which it must once it is told that it is late.
/// A breakpoint ends the wait.
pub(crate) fn until(
    session: &Session,
    patience: u64,
    look: Look,
    mut is_done: impl FnMut(&mut Session, bool) -> Result<bool, CommandError> + 'static,
) -> Reply {
    let end = session.time_run().saturating_add(patience);
    Reply::later(move |session, budget| {
        let deadline = session.time_run().saturating_add(budget).min(end);
        while !is_done(session, session.time_run() >= end)? {
            let (clock, frame) = (session.machine().clock(), session.machine().frames() + 1);
            let next = match look {
                Look::AtFrames => Until::Frame(frame),
                Look::AtLines => Until::LineOrFrame {
                    after: clock,
                    frame,
                },
            };
            match session.run_until(next, deadline.saturating_sub(session.time_run())) {
                Reason::Reached => {}
                Reason::BudgetSpent if session.time_run() >= end => {}
                reason => return Ok(Progress::after(reason, session)),
            }
        }
        Ok(Progress::Done(String::new()))
    })
}

/// `wait until EXPRESSION [for SECONDS]`.
pub(crate) fn until_true(session: &Session, arguments: &str) -> Result<Reply, CommandError> {
    let with_patience = last_word(arguments).and_then(|(rest, seconds)| {
        let (text, word) = last_word(rest)?;
        word.eq_ignore_ascii_case("for").then_some((text, seconds))
    });
    let (text, seconds) = with_patience.unwrap_or((arguments, DEFAULT_PATIENCE));
    if text.trim().is_empty() {
        return Err(CommandError::Usage);
    }
    let condition = session.debugger().parse_condition(text)?;
    let (patience, when) = (
        arguments::seconds(seconds)?,
        format!(" within {seconds} seconds"),
    );
    let (text, mut last_line) = (text.to_owned(), session.machine().frames());
    Ok(until(
        session,
        patience,
        Look::AtLines,
        move |session, is_late| {
            let frames = session.machine().frames();
            if is_settled(session) {
                last_line = frames;
            }
            let is_due = is_settled(session) || frames >= last_line + LONGEST_LINE_FRAMES;
            if is_late {
                expect::truth(session, &text)?.require(true, &when)?;
            }
            Ok(is_late || is_due && session.debugger().holds(&condition))
        },
    ))
}
