//! Finds the command that a line names, and sees it through.

use zeddy_session::words::{excerpt, suggestion};
use zeddy_session::{CommandError, Session, Until};

use crate::command::{Command, Job, Progress, Reply};
use crate::{
    basic, breakpoints, debugger, driving, expect, machine_code, media, memory, processor, profile,
    variables,
};

/// The commands, and the one that is in progress.
pub struct Console {
    commands: Vec<Command>,
    job: Option<Job>,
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
            driving::MORE_COMMANDS,
            memory::COMMANDS,
            basic::COMMANDS,
            variables::COMMANDS,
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

    /// A console that can only run the machine and work its keys, for a host that must be small.
    pub fn for_driving() -> Self {
        Self {
            commands: driving::COMMANDS.to_vec(),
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
        let reply = if command.name == HELP.name {
            self.help(arguments.trim())?
        } else {
            command.begin(session, arguments)?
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
        let progress = job(session, budget)?;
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
            session.keyboard().cancel_typing();
            session.debugger_mut().abandon_step();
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
        let is_named = |command: &&Command| command.name.eq_ignore_ascii_case(name);
        self.commands.iter().find(is_named).copied().ok_or_else(|| {
            let nearest = suggestion(name, self.commands.iter().map(|command| command.name));
            let advice = nearest.as_deref().unwrap_or("; `help` lists them");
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
