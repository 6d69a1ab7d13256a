//! What a command is, and what it gives back.

use std::fmt::{self, Write};

use zeddy_session::{CommandError, Notice, Reason, Session, Until};

/// The column at which help puts summaries.
const USAGE_WIDTH: usize = 20;

/// One word of the language.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// The word, in lower case.
    pub name: &'static str,
    /// What may follow it, as help shows it: `ADDR [LEN]`. Alternatives are separated by ` | `.
    /// If this is empty, the console refuses any arguments.
    pub arguments: &'static str,
    /// What it does, in a sentence.
    pub summary: &'static str,
    /// Begins it, given the rest of the line after one space. It must not run the machine.
    pub start: fn(&mut Session, &str) -> Result<Reply, CommandError>,
}

impl Command {
    fn usage(&self) -> String {
        let usage = format!("{} {}", self.name, self.arguments);
        usage.trim_end().to_owned()
    }

    /// Its usage and its summary, side by side if they fit.
    pub(crate) fn help(&self) -> String {
        match self.usage() {
            usage if usage.len() < USAGE_WIDTH => format!("{usage:USAGE_WIDTH$}{}", self.summary),
            usage => format!("{usage}\n{:USAGE_WIDTH$}{}", "", self.summary),
        }
    }

    pub(crate) fn begin(&self, session: &mut Session, text: &str) -> Result<Reply, CommandError> {
        let usage = || CommandError::Failed(format!("usage: {}", self.usage()));
        if self.arguments.is_empty() && !text.trim().is_empty() {
            return Err(usage());
        }
        match (self.start)(session, text) {
            Err(CommandError::Usage) => Err(usage()),
            outcome => outcome,
        }
    }
}

/// What beginning a command gives.
pub enum Reply {
    /// Its output: nothing, or lines that each end in a line feed.
    Done(String),
    /// The rest of its work, for which the machine has to run.
    Later(Job),
}

impl Reply {
    /// Done, with no output.
    pub fn silent() -> Self {
        Self::Done(String::new())
    }

    /// Done, with one line of output.
    pub fn line(line: impl fmt::Display) -> Self {
        Self::lines([line])
    }

    /// Done, with any number of lines of output.
    pub fn lines(lines: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let mut output = String::new();
        for line in lines {
            let _ = writeln!(output, "{line}");
        }
        Self::Done(output)
    }

    /// Runs until something is so or a breakpoint hits, with no output.
    pub fn until(until: Until) -> Self {
        Self::each_time(until, |_| Ok(true))
    }

    /// As [`Self::until`], again and again. After each run, `is_done` says whether to stop.
    pub fn each_time(
        until: Until,
        mut is_done: impl FnMut(&mut Session) -> Result<bool, CommandError> + 'static,
    ) -> Self {
        Self::later(move |session, budget| {
            let deadline = session.time_run().saturating_add(budget);
            loop {
                let reason = session.run_until(until, deadline.saturating_sub(session.time_run()));
                if reason != Reason::Reached || is_done(session)? {
                    return Ok(Progress::after(reason, session));
                }
            }
        })
    }

    /// Goes on with a closure as the job.
    pub(crate) fn later(
        job: impl FnMut(&mut Session, u64) -> Result<Progress, CommandError> + 'static,
    ) -> Self {
        Self::Later(Box::new(job))
    }
}

/// The part of a command that takes emulated time. Each call goes on for at most some T-states.
pub(crate) type Job = Box<dyn FnMut(&mut Session, u64) -> Result<Progress, CommandError>>;

/// How far a command has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It needs more time.
    Running,
    /// It has finished, with this output: nothing, or lines that each end in a line feed.
    Done(String),
}

impl Progress {
    /// The progress of a silent command whose run has stopped. A breakpoint ends it, with a notice.
    pub(crate) fn after(reason: Reason, session: &mut Session) -> Self {
        match reason {
            Reason::BudgetSpent => return Self::Running,
            Reason::Breakpoint(hit) => session.notify(Notice::Stopped(hit)),
            Reason::Reached | Reason::Paused => {}
        }
        Self::Done(String::new())
    }
}
