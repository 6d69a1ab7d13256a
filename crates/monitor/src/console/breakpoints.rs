//! Commands that set and remove breakpoints.

use super::arguments::{none, number, subcommand, words};
use super::basic::line_number;
use super::{Command, CommandError, Reply};
use crate::{Breakpoint, BreakpointId, Condition, Session, basic};

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "break",
        arguments: "[line N [if CONDITION] | ADDR [if CONDITION] | error | read ADDR [LEN] | port PORT]",
        summary: "Stop before a BASIC line or an instruction, at an error, or after a read or a port access. Alone, list the breakpoints.",
        start: set,
    },
    Command {
        name: "watch",
        arguments: "ADDR [LEN]",
        summary: "Stop after a write.",
        start: |session, arguments| set(session, &format!("write {arguments}")),
    },
    Command {
        name: "delete",
        arguments: "[N]",
        summary: "Remove breakpoint N, or all of them.",
        start: delete,
    },
];

fn set(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let (kind, rest) = subcommand(arguments);
    let first_word = |text| words(text).first().copied();
    let (breakpoint, address) = match (kind.as_str(), rest) {
        ("", _) => return Ok(list(session)),
        ("line" | "read" | "write" | "port", "") => return Err(CommandError::Usage),
        ("line", _) => {
            session.require_hooks()?;
            let (number, rest) = subcommand(rest);
            let condition = condition(session, rest)?;
            let number = line_number(&number)?;
            (Breakpoint::Line { number, condition }, None)
        }
        ("error", _) => none(rest).map(|()| (Breakpoint::Error, None))?,
        ("read", _) => (
            Breakpoint::Read(session.parse_range(rest)?),
            first_word(rest),
        ),
        ("write", _) => (
            Breakpoint::Write(session.parse_range(rest)?),
            first_word(rest),
        ),
        ("port", _) => (
            Breakpoint::Port(number(rest, "a port", 0..=u16::MAX)?),
            None,
        ),
        _ => {
            let (text, condition) = (first_word(arguments), condition(session, rest)?);
            let address = session.parse_address(text.unwrap_or_default())?;
            (Breakpoint::instruction(address, condition), text)
        }
    };
    let id = session.add_breakpoint(breakpoint);
    session.follow_label(id, address.unwrap_or_default());
    if let Some(notice) = session.missing_line(id, basic::memory(session.machine())) {
        session.notify(notice);
    }
    Ok(Reply::silent())
}

/// Nothing, or `if` and an expression.
fn condition(session: &Session, arguments: &str) -> Result<Option<Condition>, CommandError> {
    match subcommand(arguments) {
        (word, _) if word.is_empty() => Ok(None),
        (word, text) if word == "if" => session.parse_condition(text).map(Some),
        _ => Err(CommandError::Usage),
    }
}

fn list(session: &Session) -> Reply {
    Reply::lines(session.breakpoints().iter().map(|(id, breakpoint)| {
        match session.breakpoint_label(*id) {
            Some((label, false)) => format!("{id}: {breakpoint} (asleep: there is no `{label}`)"),
            _ => format!("{id}: {breakpoint}"),
        }
    }))
}

fn delete(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    match words(arguments)[..] {
        [] => session.clear_breakpoints(),
        [id] => {
            let id = BreakpointId(number(id, "a breakpoint's number", 1..=u32::MAX)?);
            if !session.remove_breakpoint(id) {
                return Err(CommandError::Failed(format!("there is no breakpoint {id}")));
            }
        }
        _ => return Err(CommandError::Usage),
    }
    Ok(Reply::silent())
}
