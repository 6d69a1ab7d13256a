//! Says why BASIC has stopped, or has refused a line, for as long as the screen shows that it has.

use std::time::Duration;

use zeddy_basic::{Report, charset};
use zeddy_session::{Diagnosis, Session};

use super::loading;
use crate::action::{Offer, Severity};
use crate::pane::store_changed;
use crate::service::Service;
use crate::shared::Shared;

const SCREEN_FULL: u8 = 5;
const BREAK: u8 = 0xD;
/// A longer line is not quoted whole.
const LONGEST_QUOTE: usize = 60;

const CARRY_ON: Offer = Offer {
    label: "Carry on",
    accept: |actions| actions.ask(Command::CarryOn),
};
const START_AGAIN: Offer = Offer {
    label: "Start again",
    accept: |actions| actions.ask(Command::StartAgain),
};

pub(crate) enum Command {
    CarryOn,
    StartAgain,
}

pub(crate) struct Trouble {
    pub(crate) text: String,
    pub(crate) severity: Severity,
    pub(crate) offers: Vec<Offer>,
    pub(crate) since: Duration,
    /// The line that an error has stopped at, and what is wrong with it.
    pub(crate) fault: Option<(u16, String)>,
}

#[derive(Default)]
pub(crate) struct Troubles {
    /// The report on the screen, and why the line on it was refused.
    seen: (Option<Report>, Option<String>),
    present: Option<Trouble>,
}

impl Troubles {
    pub(crate) fn present(&self) -> Option<&Trouble> {
        self.present.as_ref()
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let session = &mut shared.session;
        let Some(report) = session.now().report() else {
            return;
        };
        let typed = match command {
            Command::CarryOn => way_on(report, session),
            // A tape may bring variables or code that its program has since used up.
            Command::StartAgain if session.edited_program("").is_none() => {
                return shared.actions.ask(loading::Command::LoadAgain { from: 0 });
            }
            Command::StartAgain => Some("RUN".into()),
        };
        let Some(typed) = typed else { return };
        if typed.starts_with("GOTO") {
            let line = report.line;
            shared
                .actions
                .tell(format_args!("Left out line {line}, with {typed}"));
        }
        session.resume();
        shared
            .actions
            .report(session.keyboard().type_text(&(typed + "\n")));
    }
}

impl Service for Troubles {
    fn update(&mut self, shared: &mut Shared) -> bool {
        let session = &shared.session;
        let seen = (session.now().report(), session.debugger().refusal());
        if !store_changed(&mut self.seen, seen) {
            return false;
        }
        let refused = self.seen.1.as_ref().map(|why| Trouble {
            text: format!("The S marks where this line goes wrong: {why}"),
            severity: Severity::Warning,
            offers: Vec::new(),
            since: shared.now,
            fault: None,
        });
        let stopped = || stopped(session.debugger().diagnosis()?, session, shared.now);
        self.present = refused.or_else(stopped);
        true
    }
}

fn stopped(diagnosis: Diagnosis, session: &Session, since: Duration) -> Option<Trouble> {
    let (report, is_error) = (diagnosis.report, diagnosis.is_error());
    // A ZXpand's reports are inverse, and it has said what it refused.
    if !is_error && report.code != BREAK || report.code & charset::INVERSE != 0 {
        return None;
    }
    let (mut text, mut offers) = (format!("Report {diagnosis}"), Vec::new());
    let memory = session.memory();
    let line = memory
        .lines()
        .find(|it| it.number == report.line && it.number > 0);
    if let Some(line) = line {
        let statement = charset::to_text(&Vec::from_iter(line.visible_codes()));
        let mut quote: String = statement.trim().chars().take(LONGEST_QUOTE).collect();
        quote.extend((quote.len() < statement.trim().len()).then_some('…'));
        text += &format!(". The line is {} {quote}", line.number);
        offers.extend(way_on(report, session).map(|_| CARRY_ON));
        offers.push(START_AGAIN);
    } else if !is_error {
        return None;
    }
    let culprit = diagnosis.culprit.map(|it| format!(": {it}"));
    let fault = report.meaning().to_owned() + &culprit.unwrap_or_default();
    Some(Trouble {
        text,
        severity: if is_error {
            Severity::Warning
        } else {
            Severity::Suggestion
        },
        offers,
        since,
        fault: line.filter(|_| is_error).map(|line| (line.number, fault)),
    })
}

/// The command that goes on. After most errors CONT would only fail at the same line again.
fn way_on(report: Report, session: &Session) -> Option<String> {
    if [BREAK, SCREEN_FULL].contains(&report.code) {
        return Some("CONT".into());
    }
    let next = session
        .memory()
        .lines()
        .find(|it| it.number > report.line)?;
    Some(format!("GOTO {}", next.number))
}
