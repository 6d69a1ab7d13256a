//! Commands that set and follow BASIC's variables.

use zeddy_session::{AssignError, Notice, Session, VariableName};

use crate::arguments::subcommand;
use crate::waiting::{self, Look, is_settled};
use crate::{Command, CommandError, Reply};

pub(crate) const COMMANDS: &[Command] = &[Command {
    name: "let",
    arguments: "NAME=EXPRESSION",
    summary: "Set a BASIC variable, an element or a slice.",
    start: assign,
}];

/// The variable in `variable NAME`, or `None` if the arguments have another form.
pub(crate) fn named(
    session: &Session,
    arguments: &str,
) -> Option<Result<VariableName, CommandError>> {
    let (word, name) = subcommand(arguments);
    // A label may be called `variable`, and be followed by a length.
    let is_label = session.debugger().symbols().address_of(&word).is_some()
        && !name.starts_with(char::is_alphabetic);
    (word == "variable" && !is_label).then(|| match name {
        "" => Err(CommandError::Usage),
        name => session.debugger().parse_variable(name),
    })
}

/// The two sides of the first `=` that is not among subscripts.
fn sides(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    let (name, value) = text.split_once(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == '=' && depth == 0
    })?;
    (!name.trim().is_empty() && !value.trim().is_empty()).then_some((name, value))
}

fn assign(session: &mut Session, text: &str) -> Result<Reply, CommandError> {
    let (name, value) = sides(text).ok_or(CommandError::Usage)?;
    // RUN would wipe out what is set before the first line.
    let is_starting = session.is_hurrying() && !is_settled(session);
    if !is_starting {
        match session.debugger_mut().assign(name, value) {
            // A user who has stopped somewhere would not want to lose the place.
            Err(AssignError::InMidLine(_))
                if session.debugger().last_hit().is_none() && !session.now().is_ready() => {}
            outcome => {
                return outcome
                    .map(|()| Reply::silent())
                    .map_err(CommandError::failed);
            }
        }
    }
    let (name, value) = (name.to_owned(), value.to_owned());
    let patience = crate::arguments::seconds(waiting::DEFAULT_PATIENCE)?;
    Ok(waiting::until(
        session,
        patience,
        Look::AtLines,
        move |session, is_late| {
            if !is_settled(session) && !is_late {
                return Ok(false);
            }
            session
                .debugger_mut()
                .assign(&name, &value)
                .map_err(CommandError::failed)?;
            if let Some(line) = session.now().current_line().filter(|_| !is_starting) {
                session.notify(Notice::debug_warning(format!(
                    "The program was in the middle of a line, so it has run on to line {line}"
                )));
            }
            Ok(true)
        },
    ))
}
