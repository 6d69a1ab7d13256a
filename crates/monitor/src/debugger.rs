//! Commands that step the machine forwards and backwards.

use crate::arguments::{self, number, subcommand, words};
use crate::driving::act;
use crate::{Command, CommandError, Progress, Reply};
use zeddy_session::{Reason, Session, Step, Until};

/// Steps back take milliseconds each, and nothing can interrupt them.
const MOST_STEPS_BACK: u32 = 1000;

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "step",
        arguments: "[over | out | line | line over] [COUNT]",
        summary: "Run one instruction, a whole call, the rest of a subroutine, one BASIC line, or a line with its GOSUB.",
        start: step,
    },
    Command {
        name: "back",
        arguments: "[line] [COUNT]",
        summary: "Go back one instruction, or to the last start of a BASIC line.",
        start: back,
    },
    Command {
        name: "interrupts",
        arguments: "skip | show",
        summary: "Choose whether steps skip the interrupts that make the picture, as they do at first.",
        start: |session, arguments| match subcommand(arguments) {
            (choice, rest) if choice == "skip" || choice == "show" => {
                act(session, rest, |session| {
                    session
                        .debugger_mut()
                        .set_steps_into_display(choice == "show")
                })
            }
            _ => Err(CommandError::Usage),
        },
    },
    Command {
        name: "rewind",
        arguments: "SECONDS",
        summary: "Go back in time, and forget what came after.",
        start: rewind,
    },
    Command {
        name: "seek",
        arguments: "[CLOCK]",
        summary: "Go to a time in the history, backwards or forwards. Alone, print the first and last times.",
        start: seek,
    },
];

/// The words in lower case, and the count that may end them.
fn kind_and_count(arguments: &str, most: u32) -> Result<(String, u32), CommandError> {
    let mut words = words(arguments);
    let count = words.pop_if(|word| !word.starts_with(char::is_alphabetic));
    let count = count.map_or(Ok(1), |count| number(count, "a count", 1..=most))?;
    Ok((words.join(" ").to_ascii_lowercase(), count))
}

fn step(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let (kind, mut count) = kind_and_count(arguments, u32::MAX)?;
    let step = match kind.as_str() {
        "" => Step::Instruction,
        "over" => Step::Over,
        "out" => Step::Out,
        "line" => Step::Line,
        "line over" | "over line" => Step::LineOver,
        _ => return Err(CommandError::Usage),
    };
    session.debugger_mut().step(step)?;
    Ok(Reply::later(move |session, budget| {
        let deadline = session.time_run().saturating_add(budget);
        loop {
            let reason =
                session.run_until(Until::Stepped, deadline.saturating_sub(session.time_run()));
            // A step that is over has paused; one that has not is waiting for a key.
            if reason == Reason::Reached && session.is_paused() && count > 1 {
                count -= 1;
                session.debugger_mut().step_on(step)?;
                continue;
            } else if reason == Reason::Reached {
                session.pause();
            }
            return Ok(Progress::after(reason, session));
        }
    }))
}

fn back(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let (kind, count) = kind_and_count(arguments, MOST_STEPS_BACK)?;
    let mut debugger = session.debugger_mut();
    match kind.as_str() {
        "" => (0..count).try_for_each(|_| debugger.back())?,
        "line" => (0..count).try_for_each(|_| debugger.back_line())?,
        _ => return Err(CommandError::Usage),
    }
    Ok(Reply::silent())
}

fn rewind(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let [seconds] = words(arguments)[..] else {
        return Err(CommandError::Usage);
    };
    session.debugger_mut().rewind(arguments::seconds(seconds)?);
    session.debugger_mut().discard_future();
    Ok(Reply::silent())
}

fn seek(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let timeline = session.debugger().timeline();
    match words(arguments)[..] {
        [] => {
            return Ok(Reply::line(format_args!(
                "{} {}",
                timeline.start(),
                timeline.end()
            )));
        }
        [clock] => session.debugger_mut().seek(number(
            clock,
            "a time in the history, which goes",
            timeline,
        )?),
        _ => return Err(CommandError::Usage),
    }
    session.pause();
    Ok(Reply::silent())
}
