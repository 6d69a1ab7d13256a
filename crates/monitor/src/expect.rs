//! Commands with which a script tests a program.

use std::path::Path;

use zeddy_basic::charset::{self, Glyph};
use zeddy_basic::{DisplayFile, text, typed_text};

use crate::arguments::{self, subcommand};
use crate::basic::line_number;
use crate::waiting::{self, DEFAULT_PATIENCE, Look};
use crate::{Command, CommandError, Reply, pictures};
use zeddy_session::Session;
use zeddy_session::words::excerpt;

const LARGEST_SCREEN_FILE: u64 = 64 * 1024;

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "expect",
        arguments: "[not] EXPRESSION | text \"TEXT\" | report CODE[/LINE] | screen FILE | picture FILE.png",
        summary: "Fail unless something is true, on the screen, the report, or as `screen exact` or `screenshot` wrote it. `not` reverses any of these.",
        start: |session, arguments| expect(session, arguments).map(|()| Reply::silent()),
    },
    Command {
        name: "coverage",
        arguments: "",
        summary: "Print how many of the program's lines have run, and the number of each that has not.",
        start: coverage,
    },
];

/// What an expectation has found.
pub(crate) struct Finding {
    pub(crate) expected: String,
    /// `None` if there is no telling, which fails either way.
    pub(crate) holds: Option<bool>,
    pub(crate) found: String,
}

impl Finding {
    pub(crate) fn require(self, wanted: bool, when: &str) -> Result<(), CommandError> {
        let Self {
            expected,
            holds,
            found,
        } = self;
        let not = if wanted { "" } else { "not " };
        let unmet = || CommandError::Failed(format!("expected {not}{expected}{when}, but {found}"));
        (holds == Some(wanted)).then_some(()).ok_or_else(unmet)
    }
}

/// The word that begins one of the forms that are no expression, and the rest.
fn form_of(arguments: &str) -> Option<(String, &str)> {
    let (form, rest) = subcommand(arguments);
    // A program may have a variable called TEXT or SCREEN.
    let is_compared = rest.starts_with(['=', '<', '>']);
    let is_form = ["text", "report", "screen", "picture"].contains(&form.as_str());
    (is_form && !is_compared).then_some((form, rest))
}

fn expect(session: &mut Session, arguments: &str) -> Result<(), CommandError> {
    let (first, rest) = subcommand(arguments);
    // Before an expression, NOT in capitals is BASIC's own, which binds more tightly than AND.
    let is_basics = arguments.trim_start().starts_with("NOT") && form_of(rest).is_none();
    let is_reversed = first == "not" && !is_basics;
    let arguments = if is_reversed { rest } else { arguments.trim() };
    let finding = match form_of(arguments) {
        None if arguments.is_empty() => return Err(CommandError::Usage),
        None => truth(session, arguments)?,
        Some((form, rest)) => match form.as_str() {
            "text" => text_shown(session, rest)?,
            "report" => report(session, rest)?,
            "screen" => screen(session, arguments::path(rest)?)?,
            _ => pictures::compare(session, arguments::path(rest)?, !is_reversed)?,
        },
    };
    finding.require(!is_reversed, "")
}

pub(crate) fn truth(session: &Session, text: &str) -> Result<Finding, CommandError> {
    let (holds, found) = session.debugger().explain(text)?;
    let expected = text.trim().replace(char::is_control, " ");
    Ok(Finding {
        expected,
        holds,
        found,
    })
}

fn coverage(session: &mut Session, _: &str) -> Result<Reply, CommandError> {
    session.debugger().require_known_firmware()?;
    let (ran, unrun): (Vec<_>, Vec<_>) = session.debugger().coverage().partition(|it| it.1);
    let heading = format!("{} of {} lines ran", ran.len(), ran.len() + unrun.len());
    let numbers = unrun.iter().map(|(number, _)| number.to_string());
    Ok(Reply::lines([heading].into_iter().chain(numbers)))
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

    fn finding(&self, session: &Session) -> Finding {
        let screen = format!("{:#}", session.now().screen());
        let rows = (0..).zip(screen.lines()).filter(|(_, row)| !row.is_empty());
        let rows: String = rows.map(|(at, row)| format!("\n{at:>4} | {row}")).collect();
        let found = if rows.is_empty() { "is blank" } else { "shows" };
        Finding {
            expected: self.quoted.clone(),
            holds: Some(self.is_shown(session)),
            found: format!("the screen {found}{rows}"),
        }
    }
}

fn text_shown(session: &Session, arguments: &str) -> Result<Finding, CommandError> {
    let (wanted, rest) = Wanted::parse(arguments)?;
    arguments::none(&rest)?;
    Ok(wanted.finding(session))
}

/// `wait for`, which looks at the screen after every frame.
pub(crate) fn wait_for(session: &Session, arguments: &str) -> Result<Reply, CommandError> {
    let (wanted, mut seconds) = Wanted::parse(arguments)?;
    if seconds.is_empty() {
        seconds = DEFAULT_PATIENCE.to_owned();
    }
    let patience = arguments::seconds(&seconds)?;
    Ok(waiting::until(
        session,
        patience,
        Look::AtFrames,
        move |session, is_late| {
            if is_late {
                wanted
                    .finding(session)
                    .require(true, &format!(" within {seconds} seconds"))?;
            }
            Ok(wanted.is_shown(session))
        },
    ))
}

fn report(session: &Session, text: &str) -> Result<Finding, CommandError> {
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
    let diagnosis = session.debugger().diagnosis();
    let holds = Some(
        diagnosis
            .as_ref()
            .is_some_and(|it| is_wanted(it.report.code, it.report.line)),
    );
    let found = match diagnosis {
        Some(diagnosis) => format!("the report is {diagnosis}"),
        None if session.now().is_in_input() => "BASIC is waiting at an INPUT".to_owned(),
        None if session.now().is_ready() => "there is no report on the screen".to_owned(),
        None => "BASIC has not stopped; `wait` runs it until it does".to_owned(),
    };
    let expected = format!("report {}", text.to_uppercase());
    Ok(Finding {
        expected,
        holds,
        found,
    })
}

fn screen(session: &Session, path: &Path) -> Result<Finding, CommandError> {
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
    Ok(Finding {
        expected: format!("the screen in {}", path.display()),
        holds: Some(differences.is_empty()),
        found: match differences.as_str() {
            "" => "it is the same".to_owned(),
            _ => format!("these rows differ{differences}"),
        },
    })
}
