//! The command language of scripts, the window's console and tests.

mod arguments;
mod basic;
mod breakpoints;
mod debugger;
mod driving;
mod expect;
mod machine_code;
mod media;
mod memory;
mod output;
mod pictures;
mod processor;
mod profile;

use std::fmt::{self, Write};

use crate::words::{excerpt, suggestion};
use crate::{
    CommandError, DebugError, Notice, Reason, Session, SnapshotError, SymbolError, TypingError,
    Until,
};

/// The column at which help puts summaries.
const USAGE_WIDTH: usize = 20;

macro_rules! fails_commands {
    ($($error:ty),*) => {$(
        impl From<$error> for CommandError {
            fn from(error: $error) -> Self {
                Self::failed(error)
            }
        }
    )*};
}

fails_commands!(DebugError, SnapshotError, SymbolError, TypingError);

/// One word of the language.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// The word, in lower case.
    pub name: &'static str,
    /// What may follow it, as help shows it: `ADDR [LEN]`. Alternatives are separated by ` | `.
    pub arguments: &'static str,
    /// What it does, in a sentence.
    pub summary: &'static str,
    /// Begins it, given the rest of the line after one space. It must not run the machine.
    pub start: fn(&mut Session, &str) -> Result<Reply, CommandError>,
}

impl Command {
    fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments)
            .trim_end()
            .to_owned()
    }

    /// Its usage and its summary, side by side if they fit.
    fn help(&self) -> String {
        match self.usage() {
            usage if usage.len() < USAGE_WIDTH => format!("{usage:USAGE_WIDTH$}{}", self.summary),
            usage => format!("{usage}\n{:USAGE_WIDTH$}{}", "", self.summary),
        }
    }

    fn explain(&self, error: CommandError) -> CommandError {
        match error {
            CommandError::Usage => CommandError::Failed(format!("usage: {}", self.usage())),
            other => other,
        }
    }
}

/// What beginning a command gives.
pub enum Reply {
    /// Its output: nothing, or lines that each end in a line feed.
    Done(String),
    /// The rest of its work, for which the machine has to run.
    Later(Box<dyn Job>),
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
        Self::later(move |session, budget| {
            Ok(Progress::after(session.run_until(until, budget), session))
        })
    }

    /// Goes on with a closure as the job.
    pub fn later(
        job: impl FnMut(&mut Session, u64) -> Result<Progress, CommandError> + 'static,
    ) -> Self {
        Self::Later(Box::new(job))
    }
}

/// The part of a command that takes emulated time.
pub trait Job {
    /// Goes on for at most some T-states.
    fn resume(&mut self, session: &mut Session, budget: u64) -> Result<Progress, CommandError>;
}

impl<F: FnMut(&mut Session, u64) -> Result<Progress, CommandError>> Job for F {
    fn resume(&mut self, session: &mut Session, budget: u64) -> Result<Progress, CommandError> {
        self(session, budget)
    }
}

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
    pub fn after(reason: Reason, session: &mut Session) -> Self {
        match reason {
            Reason::BudgetSpent => return Self::Running,
            Reason::Breakpoint(hit) => session.notify(Notice::Stopped(hit)),
            Reason::Reached | Reason::Paused => {}
        }
        Self::Done(String::new())
    }
}

/// The commands, and the one that is in progress.
pub struct Console {
    commands: Vec<Command>,
    job: Option<Box<dyn Job>>,
}

/// Only the console knows all the commands, so it answers this one itself.
const HELP: Command = Command {
    name: "help",
    arguments: "[COMMAND]",
    summary: "List the commands, or explain one.",
    start: |_, _| Err(CommandError::Usage),
};

impl Console {
    /// A console with the standard commands.
    pub fn new() -> Self {
        let groups = [
            driving::COMMANDS,
            memory::COMMANDS,
            basic::COMMANDS,
            processor::COMMANDS,
            machine_code::COMMANDS,
            breakpoints::COMMANDS,
            debugger::COMMANDS,
            profile::COMMANDS,
            expect::COMMANDS,
            media::COMMANDS,
            &[HELP],
        ];
        Self {
            commands: groups.concat(),
            job: None,
        }
    }

    /// Adds a command, in place of any of the same name.
    pub fn add(&mut self, command: Command) {
        self.commands.retain(|other| other.name != command.name);
        self.commands.push(command);
    }

    /// Every command.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// Begins a line, in place of any command in progress. The machine does not run yet.
    /// A blank line or one that begins with `#` does nothing.
    pub fn start(&mut self, session: &mut Session, line: &str) -> Result<Progress, CommandError> {
        self.cancel(session);
        let line = line.trim_start();
        let (name, arguments) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        if name.is_empty() || name.starts_with('#') {
            return Ok(Progress::Done(String::new()));
        }
        let command = self.find(name)?;
        let reply = match command.name == HELP.name {
            true => self.help(arguments.trim())?,
            false => (command.start)(session, arguments).map_err(|error| command.explain(error))?,
        };
        Ok(match reply {
            Reply::Done(output) => Progress::Done(output),
            Reply::Later(job) => {
                self.job = Some(job);
                Progress::Running
            }
        })
    }

    /// Goes on with the command in progress for at most some T-states.
    pub fn resume(&mut self, session: &mut Session, budget: u64) -> Result<Progress, CommandError> {
        let Some(mut job) = self.job.take() else {
            return Ok(Progress::Done(String::new()));
        };
        let progress = job.resume(session, budget)?;
        self.job = (progress == Progress::Running).then_some(job);
        Ok(progress)
    }

    /// Makes the loading of a newly launched file the command in progress, so that the next one
    /// starts before the program's first line.
    pub fn await_load(&mut self) {
        if let Reply::Later(job) = Reply::until(Until::Loaded) {
            self.job = Some(job);
        }
    }

    /// Whether a command is in progress.
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Abandons the command in progress, with any typing or step that it began.
    pub fn cancel(&mut self, session: &mut Session) {
        if self.job.take().is_some() {
            session.cancel_typing();
            session.abandon_step();
        }
    }

    /// Carries out a whole line within some T-states, and returns its output.
    pub fn execute(
        &mut self,
        session: &mut Session,
        line: &str,
        budget: u64,
    ) -> Result<String, CommandError> {
        let deadline = session.time_run().saturating_add(budget);
        let mut progress = self.start(session, line)?;
        loop {
            if let Progress::Done(output) = progress {
                return Ok(output);
            }
            progress = self.resume(session, deadline.saturating_sub(session.time_run()))?;
            if progress == Progress::Running && session.time_run() >= deadline {
                self.cancel(session);
                return Err(CommandError::OutOfTime);
            }
        }
    }

    fn find(&self, name: &str) -> Result<Command, CommandError> {
        let found = self
            .commands
            .iter()
            .find(|command| command.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            let names = self.commands.iter().map(|command| command.name);
            let advice =
                suggestion(name, names).unwrap_or_else(|| "; `help` lists them".to_owned());
            CommandError::Failed(format!("there is no command `{}`{advice}", excerpt(name)))
        })
    }

    fn help(&self, topic: &str) -> Result<Reply, CommandError> {
        if !topic.is_empty() {
            return Ok(Reply::line(self.find(topic)?.help()));
        }
        let entries = self.commands.iter().map(Command::help);
        let footer = "\nNumbers are decimal, or hex after 0x or $. A system variable or a symbol is an address.\n\
                      @A, @HL, @PC and so on are the Z80's registers.";
        Ok(Reply::lines(entries.chain([footer.to_owned()])))
    }
}

impl Default for Console {
    fn default() -> Self {
        Self::new()
    }
}
