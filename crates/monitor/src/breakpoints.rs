//! Commands that set and remove breakpoints.

use crate::arguments::{number, subcommand, words};
use crate::{Command, CommandError, Reply, variables};
use zeddy_session::{Breakpoint, BreakpointId, Condition, Session};

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "break",
        arguments: "[PLACE [if CONDITION] | if CONDITION | error | read ADDR [LEN] | port PORT]",
        summary: "Stop before a PLACE (line N, line @label, FILE:LINE or ADDR), before any line, at an error, or after a read or a port access. Alone, list the breakpoints.",
        start: set,
    },
    Command {
        name: "watch",
        arguments: "ADDR [LEN] | variable NAME",
        summary: "Stop after a write, or after a line that changes a variable.",
        start: |session, arguments| match variables::named(session, arguments) {
            Some(name) => {
                session
                    .debugger_mut()
                    .add_breakpoint(Breakpoint::Variable(name?));
                Ok(Reply::silent())
            }
            None => set(session, &format!("write {arguments}")),
        },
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
    let debugger = session.debugger();
    // A breakpoint whose address is a label follows that label from build to build.
    let mut place = "";
    let breakpoint = match (kind.as_str(), rest) {
        ("", _) => return Ok(list(session)),
        ("line" | "if" | "read" | "write" | "port", "") => return Err(CommandError::Usage),
        ("line", _) => {
            place = words(rest)[0];
            let number = debugger.parse_line(place)?;
            let condition = condition(session, subcommand(rest).1)?;
            Breakpoint::Line { number, condition }
        }
        ("if", _) => {
            debugger.require_known_firmware()?;
            Breakpoint::AnyLine(debugger.parse_condition(rest)?)
        }
        ("error", "") => Breakpoint::Error,
        ("error", _) => return Err(CommandError::Usage),
        ("read", _) => {
            place = words(rest)[0];
            Breakpoint::Read(debugger.parse_range(rest, 1)?)
        }
        ("write", _) => {
            place = words(rest)[0];
            Breakpoint::Write(debugger.parse_range(rest, 1)?)
        }
        ("port", _) => Breakpoint::Port(number(rest, "a port", 0..=u16::MAX)?),
        _ if let Some(reply) = set_at_source(session, arguments) => return reply,
        _ => {
            let debugger = session.debugger();
            place = words(arguments)[0];
            let condition = condition(session, rest)?;
            let address = debugger.parse_address(place)?;
            Breakpoint::Execute { address, condition }
        }
    };
    let id = session.debugger_mut().add_breakpoint(breakpoint);
    if kind != "line" {
        session.debugger_mut().follow_label(id, place);
    } else if place.starts_with('@') {
        session.debugger_mut().follow_source(id, place, 0);
    }
    if let Some(notice) = session.debugger().missing_line(id, session.memory()) {
        session.notify(notice);
    }
    Ok(Reply::silent())
}

/// `None` unless the arguments begin with `FILE:LINE`. The file's name may have spaces.
fn set_at_source(session: &mut Session, arguments: &str) -> Option<Result<Reply, CommandError>> {
    let end = arguments
        .to_ascii_lowercase()
        .find(" if ")
        .unwrap_or(arguments.len());
    let (place, rest) = (arguments[..end].trim(), &arguments[end..]);
    let found = session
        .debugger()
        .parse_source_line(&*session.setup().files, place)?;
    Some(found.and_then(|breakpoints| {
        let condition = condition(session, rest)?;
        for (nth, breakpoint) in breakpoints.iter().enumerate() {
            let mut debugger = session.debugger_mut();
            let id = debugger.add_breakpoint(breakpoint.with_condition(condition.clone()));
            debugger.follow_source(id, place, nth);
        }
        Ok(Reply::silent())
    }))
}

/// Nothing, or `if` and an expression.
fn condition(session: &Session, arguments: &str) -> Result<Option<Condition>, CommandError> {
    match subcommand(arguments) {
        (word, _) if word.is_empty() => Ok(None),
        (word, text) if word == "if" => session.debugger().parse_condition(text).map(Some),
        _ => Err(CommandError::Usage),
    }
}

fn list(session: &Session) -> Reply {
    let debugger = session.debugger();
    let describe = |(id, breakpoint): &(_, Breakpoint)| match debugger.breakpoint_label(*id) {
        Some((label, false)) => format!("{id}: {breakpoint} (asleep: there is no `{label}`)"),
        _ => format!("{id}: {breakpoint}"),
    };
    Reply::lines(debugger.breakpoints().iter().map(describe))
}

fn delete(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    match words(arguments)[..] {
        [] => session.debugger_mut().clear_breakpoints(),
        [id] => {
            let id = BreakpointId(number(id, "a breakpoint's number", 1..=u32::MAX)?);
            if !session.debugger_mut().remove_breakpoint(id) {
                return Err(CommandError::Failed(format!("there is no breakpoint {id}")));
            }
        }
        _ => return Err(CommandError::Usage),
    }
    Ok(Reply::silent())
}
