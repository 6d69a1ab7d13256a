//! Commands that step the machine forwards and backwards.

use crate::arguments::{number, one, seconds, words};
use crate::{Command, CommandError, Reply};
use zeddy_session::{Session, Step, Until};

/// Nothing can interrupt going back.
const MOST_STEPS_BACK: u32 = 100_000;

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
        start: |session, arguments| {
            let is_shown = match arguments.trim().to_ascii_lowercase().as_str() {
                "skip" => false,
                "show" => true,
                _ => return Err(CommandError::Usage),
            };
            session.debugger_mut().set_steps_into_display(is_shown);
            Ok(Reply::silent())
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
    Ok(Reply::each_time(Until::Stepped, move |session| {
        // A step that is over has paused; one that has not is waiting for a key.
        let is_done = count == 1 || !session.is_paused();
        if is_done {
            session.pause();
        } else {
            count -= 1;
            session.debugger_mut().step_on(step)?;
        }
        Ok(is_done)
    }))
}

fn back(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let (kind, count) = kind_and_count(arguments, MOST_STEPS_BACK)?;
    let mut debugger = session.debugger_mut();
    match kind.as_str() {
        "" => debugger.back(count as usize)?,
        "line" => debugger.back_line(count as usize)?,
        _ => return Err(CommandError::Usage),
    }
    Ok(Reply::silent())
}

fn rewind(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    session.debugger_mut().rewind(seconds(one(arguments)?)?);
    session.debugger_mut().discard_future();
    Ok(Reply::silent())
}

fn seek(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let timeline = session.debugger().timeline();
    if arguments.trim().is_empty() {
        let (first, last) = timeline.into_inner();
        return Ok(Reply::line(format_args!("{first} {last}")));
    }
    let clock = one(arguments)?;
    let clock = number(clock, "a time in the history, which goes", timeline)?;
    session.debugger_mut().seek(clock);
    session.pause();
    Ok(Reply::silent())
}
