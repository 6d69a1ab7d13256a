//! Commands with which a script tests a program.

use std::path::Path;

use zeddy_basic::charset::{self, Glyph};
use zeddy_basic::{DisplayFile, text, typed_text};

use crate::arguments::{self, subcommand};
use crate::basic::line_number;
use crate::{Command, CommandError, Progress, Reply, pictures};
use zeddy_session::words::excerpt;
use zeddy_session::{Reason, Session, Until};

const DEFAULT_PATIENCE: &str = "60";
const LARGEST_SCREEN_FILE: u64 = 64 * 1024;

pub(crate) const COMMANDS: &[Command] = &[Command {
    name: "expect",
    arguments: "EXPRESSION | text \"TEXT\" | report CODE[/LINE] | screen FILE | picture FILE.png",
    summary: "Fail unless something is true, on the screen, the report, or as `screen exact` or `screenshot` wrote it.",
    start: |session, arguments| expect(session, arguments).map(|()| Reply::silent()),
}];

fn expect(session: &mut Session, arguments: &str) -> Result<(), CommandError> {
    let (form, rest) = subcommand(arguments);
    // A program may have a variable called TEXT or SCREEN.
    let is_compared = rest.starts_with(['=', '<', '>']);
    match form.as_str() {
        "" => Err(CommandError::Usage),
        "text" if !is_compared => expect_text(session, rest),
        "report" if !is_compared => expect_report(session, rest),
        "screen" if !is_compared => expect_screen(session, arguments::path(rest)?),
        "picture" if !is_compared => pictures::expect(session, arguments::path(rest)?),
        _ => expect_true(session, arguments.trim()),
    }
}

fn expect_true(session: &Session, text: &str) -> Result<(), CommandError> {
    let Some(found) = session.debugger().why_false(text)? else {
        return Ok(());
    };
    let text = text.replace(char::is_control, " ");
    Err(unmet(&text, &found))
}

fn unmet(expected: &str, found: &str) -> CommandError {
    CommandError::Failed(format!("expected {expected}, but {found}"))
}

/// Text to look for on the screen.
struct Wanted {
    glyphs: Vec<Glyph>,
    quoted: String,
}

impl Wanted {
    /// Reads the text in quotes that the arguments begin with, and gives what follows it.
    fn parse(arguments: &str) -> Result<(Self, String), CommandError> {
        let arguments = text::tidy(arguments);
        let quoted = arguments.trim().strip_prefix('"');
        let (text, rest) = quoted
            .and_then(|rest| rest.rsplit_once('"'))
            .filter(|(text, _)| !text.is_empty())
            .ok_or(CommandError::Usage)?;
        let codes = typed_text(&text.replace("\"\"", "\"")).map_err(CommandError::failed)?;
        let wanted = Self {
            glyphs: charset::to_glyphs(&codes),
            quoted: format!("\"{text}\""),
        };
        Ok((wanted, rest.trim().to_owned()))
    }

    fn is_shown(&self, session: &Session) -> bool {
        session.now().screen().holds(&self.glyphs)
    }

    fn failure(&self, when: &str, session: &Session) -> CommandError {
        let screen = format!("{:#}", session.now().screen());
        let rows = (0..).zip(screen.lines()).filter(|(_, row)| !row.is_empty());
        let rows: String = rows.map(|(at, row)| format!("\n{at:>4} | {row}")).collect();
        let found = if rows.is_empty() { "is blank" } else { "shows" };
        let expected = format!("{}{when}", self.quoted);
        unmet(&expected, &format!("the screen {found}{rows}"))
    }
}

fn expect_text(session: &Session, arguments: &str) -> Result<(), CommandError> {
    let (wanted, rest) = Wanted::parse(arguments)?;
    arguments::none(&rest)?;
    if !wanted.is_shown(session) {
        return Err(wanted.failure("", session));
    }
    Ok(())
}

/// `wait for`, which looks at the screen after every frame.
pub(crate) fn wait_for(session: &Session, arguments: &str) -> Result<Reply, CommandError> {
    let (wanted, mut seconds) = Wanted::parse(arguments)?;
    if seconds.is_empty() {
        seconds = DEFAULT_PATIENCE.to_owned();
    }
    let patience = arguments::seconds(&seconds)?;
    let end = session.time_run().saturating_add(patience);
    Ok(Reply::later(move |session, budget| {
        let deadline = session.time_run().saturating_add(budget).min(end);
        while !wanted.is_shown(session) {
            if session.time_run() >= end {
                return Err(wanted.failure(&format!(" within {seconds} seconds"), session));
            }
            let frame = Until::Frame(session.machine().frames() + 1);
            match session.run_until(frame, deadline.saturating_sub(session.time_run())) {
                Reason::Reached => {}
                Reason::BudgetSpent if session.time_run() >= end => {}
                reason => return Ok(Progress::after(reason, session)),
            }
        }
        Ok(Progress::Done(String::new()))
    }))
}

fn expect_report(session: &Session, text: &str) -> Result<(), CommandError> {
    let (code, line) = match text.split_once('/') {
        Some((code, line)) => (code.trim(), Some(line_number(line.trim())?)),
        None => (text, None),
    };
    let Some(digit) = code.parse::<char>().ok().and_then(|it| it.to_digit(36)) else {
        let code = excerpt(code);
        let message = format!("`{code}` is not a report's code, from 0 to 9 or A to F");
        return Err(CommandError::Failed(message));
    };
    let is_wanted = |code, at| u32::from(code) == digit && line.is_none_or(|line| line == at);
    let found = match session.debugger().diagnosis() {
        Some(it) if is_wanted(it.report.code, it.report.line) => return Ok(()),
        Some(diagnosis) => format!("the report is {diagnosis}"),
        None if session.now().is_in_input() => "BASIC is waiting at an INPUT".to_owned(),
        None if session.now().is_ready() => "there is no report on the screen".to_owned(),
        None => "BASIC has not stopped; `wait` runs it until it does".to_owned(),
    };
    Err(unmet(&format!("report {}", text.to_uppercase()), &found))
}

fn expect_screen(session: &Session, path: &Path) -> Result<(), CommandError> {
    let bytes = arguments::read_file(session, path, LARGEST_SCREEN_FILE)?;
    // Editors trim the ends of lines and of files.
    let expected = text::tidy(&text::decode(&bytes));
    let expected: Vec<&str> = expected.trim_end().lines().map(str::trim_end).collect();
    let found = format!("{:#}", session.now().screen());
    let mut differences = String::new();
    for (at, found) in found.lines().enumerate() {
        let expected = expected.get(at).copied().unwrap_or_default();
        if expected != found {
            let expected = expected.replace(char::is_control, "?");
            differences += &format!("\n{at:>4} expected | {expected}\n        found | {found}");
        }
    }
    if expected.len() > DisplayFile::ROWS {
        differences += &format!("\nthe file has {} rows", expected.len());
    }
    if differences.is_empty() {
        return Ok(());
    }
    let expected = format!("the screen in {}", path.display());
    Err(unmet(&expected, &format!("these rows differ{differences}")))
}
