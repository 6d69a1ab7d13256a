//! Commands that look at the BASIC program.

use zeddy_basic::{Line, Value, Variable};
use zeddy_machine::CLOCK_HZ;

use super::arguments::{none, number, subcommand, words};
use super::driving::act;
use super::{Command, CommandError, Reply};
use crate::{Session, basic, debug};

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "line",
        arguments: "",
        summary: "Print the current BASIC line's number: 0 for a typed command.",
        start: |session, arguments| {
            none(arguments).map(|()| Reply::line(session.current_line().unwrap_or(0)))
        },
    },
    Command {
        name: "print",
        arguments: "NAME | EXPRESSION",
        summary: "Print a value as BASIC does: A, A$, D(3), PEEK (B+1).",
        start: |session, text| match text.trim() {
            "" => Err(CommandError::Usage),
            text => debug::evaluate(text, session.machine())
                .map(Reply::line)
                .map_err(CommandError::Failed),
        },
    },
    Command {
        name: "vars",
        arguments: "",
        summary: "Print every variable.",
        start: |session, arguments| {
            none(arguments)
                .map(|()| Reply::lines(basic::memory(session.machine()).variables().map(describe)))
        },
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
        start: |session, arguments| none(arguments).map(|()| Reply::lines(session.gosub_stack())),
    },
    Command {
        name: "report",
        arguments: "",
        summary: "Put the report on the screen into words.",
        start: |session, arguments| none(arguments).map(|()| Reply::lines(session.report())),
    },
    Command {
        name: "profile",
        arguments: "[on | off | clear]",
        summary: "Measure each BASIC line, or print its count, its time and the display's time.",
        start: profile,
    },
];

pub(super) fn line_number(text: &str) -> Result<u16, CommandError> {
    number(text, "a line number", 0..=Line::MAX_NUMBER)
}

fn describe(variable: Variable) -> String {
    let Variable { name, value, .. } = variable;
    let sizes: Vec<String> = value.dimensions().iter().map(u16::to_string).collect();
    match value {
        Value::Number(_) => format!("{name} = {value}"),
        Value::String(_) => format!("{name} = \"{value}\""),
        Value::Counter {
            limit, step, line, ..
        } => {
            format!(
                "{name} = {value} (TO {limit} STEP {step}, from line {})",
                line.wrapping_sub(1)
            )
        }
        Value::Numbers { .. } | Value::Characters { .. } => {
            format!("{name}({}) = {value}", sizes.join(","))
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
    Ok(Reply::lines(
        basic::memory(session.machine())
            .lines()
            .filter(|line| wanted.contains(&line.number)),
    ))
}

fn profile(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    session.require_hooks()?;
    let (action, rest) = subcommand(arguments);
    match action.as_str() {
        "on" | "off" => act(session, rest, |session| {
            session.set_profiling(action == "on")
        }),
        "clear" => act(session, rest, Session::clear_profile),
        "" if session.profile().lines().next().is_none() && !session.is_profiling() => {
            Err(CommandError::failed(
                "nothing has been measured; use `profile on`, then run the program",
            ))
        }
        "" => Ok(profile_table(session)),
        _ => Err(CommandError::Usage),
    }
}

fn profile_table(session: &Session) -> Reply {
    let total: u64 = session
        .profile()
        .lines()
        .map(|(_, cost)| cost.t_states)
        .sum();
    let seconds = |t_states| t_states as f64 / CLOCK_HZ as f64;
    let rows = session.profile().lines().map(|(number, cost)| {
        let share = 100.0 * cost.t_states as f64 / total.max(1) as f64;
        let (own, display) = (seconds(cost.t_states), seconds(cost.display_t_states));
        format!(
            "{number:>5} {:>9} {own:>10.3} {share:>5.1}% {display:>10.3}",
            cost.count
        )
    });
    Reply::lines(
        [" line     count    seconds  share    display".to_owned()]
            .into_iter()
            .chain(rows),
    )
}
