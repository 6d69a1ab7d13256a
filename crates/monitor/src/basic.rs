//! Commands that look at the BASIC program.

use zeddy_basic::listing::{self, Dialect};
use zeddy_basic::{Line, Value, Variable, subscripted};

use crate::arguments::{number, words};
use crate::{Command, CommandError, Reply};
use zeddy_session::Session;

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "line",
        arguments: "",
        summary: "Print the current BASIC line's number: 0 for a typed command.",
        start: |session, _| Ok(Reply::line(session.now().current_line().unwrap_or(0))),
    },
    Command {
        name: "print",
        arguments: "NAME | EXPRESSION",
        summary: "Print a value as BASIC does: A, A$, D(3), PEEK (B+1), PEEK @HL.",
        start: |session, text| match text.trim() {
            "" => Err(CommandError::Usage),
            text => session.debugger().evaluate(text).map(Reply::line),
        },
    },
    Command {
        name: "vars",
        arguments: "",
        summary: "Print every variable.",
        start: |session, _| Ok(Reply::lines(session.memory().variables().map(describe))),
    },
    Command {
        name: "list",
        arguments: "[FIRST [LAST]]",
        summary: "Print the program, one line of it, or several.",
        start: list,
    },
    Command {
        name: "stack",
        arguments: "",
        summary: "Print the lines whose GOSUBs have not returned, innermost first.",
        start: |session, _| Ok(Reply::lines(session.now().gosub_stack())),
    },
    Command {
        name: "report",
        arguments: "",
        summary: "Put the report on the screen into words, with an error's cause and place in a listing.",
        start: report,
    },
];

pub(crate) fn line_number(text: &str) -> Result<u16, CommandError> {
    number(text, "a line number", 0..=Line::MAX_NUMBER)
}

fn describe(Variable { name, value, .. }: Variable) -> String {
    match value {
        Value::Number(_) => format!("{name} = {value}"),
        Value::String(_) => format!("{name} = \"{value}\""),
        Value::Counter {
            limit, step, line, ..
        } => {
            let line = line.wrapping_sub(1);
            format!("{name} = {value} (TO {limit} STEP {step}, from line {line})")
        }
        Value::Numbers { .. } | Value::Characters { .. } => {
            format!("{} = {value}", subscripted(&name, &value.top_subscripts()))
        }
    }
}

fn list(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let wanted = match words(arguments)[..] {
        [] => 0..=Line::MAX_NUMBER,
        [only] => line_number(only)?..=line_number(only)?,
        [first, last] => line_number(first)?..=line_number(last)?,
        _ => return Err(CommandError::Usage),
    };
    let listing = listing::write(session.memory(), Dialect::Unicode);
    // Bytes that are no proper line come as directives, after a comment with the line's number.
    let mut is_wanted = false;
    Ok(Reply::lines(listing.lines().filter(|row| {
        let number = row.trim_start_matches("# Line ").split(' ').next();
        if let Some(number) = number.and_then(|it| it.parse().ok()) {
            is_wanted = wanted.contains(&number);
        }
        is_wanted
    })))
}

/// Only an error in a listing gets more than the report's own words.
fn report(session: &mut Session, _: &str) -> Result<Reply, CommandError> {
    Ok(match session.debugger().diagnosis() {
        Some(it) if it.is_error() && it.source.is_some() => Reply::line(it),
        _ => Reply::lines(session.now().report()),
    })
}
