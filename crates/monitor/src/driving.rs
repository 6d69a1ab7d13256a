//! Commands that run the machine and work its keyboard.

use zeddy_machine::Keys;

use crate::arguments::{self, none, number, one, subcommand, words};
use crate::{Command, CommandError, Progress, Reply, expect, waiting};
use zeddy_session::{KEY_FRAMES, Reason, Session, Until};

/// Code that this guards is left out of the player.
const HAS_DEBUGGER: bool = cfg!(feature = "debugger");
const LARGEST_PASTE: u64 = 1024 * 1024;

/// Those that only run the machine and press its keys.
pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "wait",
        arguments: "[SECONDS] | for \"TEXT\" [SECONDS] | until EXPRESSION [for SECONDS]",
        summary: "Run until the editor is ready for a key or a breakpoint hits, or for at most SECONDS. With `for`, until the screen holds TEXT; with `until`, until EXPRESSION is true before a line. These fail after SECONDS (60).",
        start: wait,
    },
    Command {
        name: "frames",
        arguments: "N",
        summary: "Run N television frames.",
        start: frames,
    },
    Command {
        name: "key",
        arguments: "NAME[+NAME] [FRAMES]",
        summary: "Hold keys (P, SHIFT+P, NEWLINE, SPACE) for 4 frames, or FRAMES, and let go.",
        start: key,
    },
    Command {
        name: "joystick",
        arguments: "SWITCH[+SWITCH]",
        summary: "Hold a ZXpand's joystick (up, down, left, right, fire) until `joystick none`.",
        start: |session, switches| match switches.trim() {
            "" => Err(CommandError::Usage),
            switches => {
                let joystick = switches.parse().map_err(CommandError::failed)?;
                session.keyboard().set_joystick(joystick);
                Ok(Reply::silent())
            }
        },
    },
    Command {
        name: "type",
        arguments: "TEXT",
        summary: "Type the rest of the line, with keywords spelled out, as the editor takes each key.",
        start: |session, text| match text {
            "" => Err(CommandError::Usage),
            _ => type_text(session, text),
        },
    },
    Command {
        name: "enter",
        arguments: "[TEXT]",
        summary: "Type the rest of the line, then NEWLINE.",
        start: |session, text| type_text(session, &format!("{text}\n")),
    },
];

/// Those that a user has besides.
pub(crate) const MORE_COMMANDS: &[Command] = &[
    Command {
        name: "paste",
        arguments: "FILE",
        summary: "Enter each line of a text file.",
        start: paste,
    },
    Command {
        name: "clock",
        arguments: "",
        summary: "Print the T-states since power-on.",
        start: |session, _| Ok(Reply::line(session.machine().clock())),
    },
    Command {
        name: "reset",
        arguments: "",
        summary: "Switch the machine off and on.",
        start: |session, arguments| act(session, arguments, Session::reset),
    },
    Command {
        name: "pause",
        arguments: "",
        summary: "In the window, keep the machine still between commands.",
        start: |session, rest| act(session, rest, |it| it.debugger_mut().pause_in_program()),
    },
    Command {
        name: "continue",
        arguments: "",
        summary: "In the window, let the machine run on.",
        start: |session, arguments| act(session, arguments, Session::resume),
    },
];

/// A command that takes no arguments and prints nothing.
pub(crate) fn act(
    session: &mut Session,
    arguments: &str,
    action: impl FnOnce(&mut Session),
) -> Result<Reply, CommandError> {
    none(arguments)?;
    action(session);
    Ok(Reply::silent())
}

fn wait(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let patience = match words(arguments)[..] {
        [] => return Ok(Reply::until(Until::Ready)),
        [word, ..] if HAS_DEBUGGER && word.eq_ignore_ascii_case("for") => {
            return expect::wait_for(session, subcommand(arguments).1);
        }
        [word, ..] if HAS_DEBUGGER && word.eq_ignore_ascii_case("until") => {
            return waiting::until_true(session, subcommand(arguments).1);
        }
        [seconds] => arguments::seconds(seconds)?,
        _ => return Err(CommandError::Usage),
    };
    let end = session.time_run().saturating_add(patience);
    Ok(Reply::later(move |session, budget| {
        let budget = budget.min(end.saturating_sub(session.time_run()));
        let reason = match session.run_until(Until::Ready, budget) {
            Reason::BudgetSpent if session.time_run() >= end => Reason::Reached,
            reason => reason,
        };
        Ok(Progress::after(reason, session))
    }))
}

fn frames(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let count = number(one(arguments)?, "a number of frames", 0..=u32::MAX)?;
    let last = session.machine().frames().saturating_add(count.into());
    Ok(Reply::until(Until::Frame(last)))
}

fn key(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let (names, frames) = match words(arguments)[..] {
        [names] => (names, KEY_FRAMES),
        [names, frames] => (names, number(frames, "a number of frames", 1..=u32::MAX)?),
        _ => return Err(CommandError::Usage),
    };
    let keys: Keys = names.parse().map_err(CommandError::failed)?;
    session.keyboard().hold(keys, frames);
    Ok(Reply::until(Until::Typed))
}

fn type_text(session: &mut Session, text: &str) -> Result<Reply, CommandError> {
    session.keyboard().type_text(text)?;
    Ok(Reply::until(Until::Typed))
}

fn paste(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let path = arguments::path(arguments)?;
    let failure = |cause: String| CommandError::Failed(format!("{}: {cause}", path.display()));
    let bytes = arguments::read_file(session, path, LARGEST_PASTE)?;
    let text = zeddy_basic::listing::decode(&bytes)
        .ok_or_else(|| failure("not a text file".to_owned()))?;
    let pasted = session.keyboard().paste(&format!("{}\n", text.trim_end()));
    pasted.map_err(|error| failure(error.to_string()))?;
    Ok(Reply::until(Until::Typed))
}
