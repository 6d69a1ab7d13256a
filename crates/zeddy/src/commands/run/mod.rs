//! `zeddy run`: a machine with no window, driven by monitor commands.

mod script;
mod watch;

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::{Console, Progress};
use zeddy_session::{CommandError, Notice, Reason, Session, Source, Until};

use crate::flags::{MachineArgs, OpenArgs, ProgrammingArgs};
use crate::messages::tell;
use script::Script;
use watch::Watch;

const LIMIT_REACHED: u8 = 3;
/// Notices are passed on, and watched files looked at, at least this often, in T-states.
const SLICE: u64 = CLOCK_HZ / 4;
/// How much of a failed command its message repeats.
const LONGEST_QUOTE: usize = 40;

const EXAMPLES: &str = "\
Examples:
  zeddy run game.p -e wait -e screen                         print the screen at the first prompt
  zeddy run -e 'enter PRINT 355/113' -e wait -e screen       use a bare machine
  zeddy run game.p -e 'frames 500' -e 'screenshot game.png'  take a picture after ten seconds
  zeddy run game.p -e 'break line 90' -e wait -e vars        stop at a line and see the variables
  zeddy run --watch game.bas --script game.test              test it each time that it is saved
  zeddy run -e help                                          list the commands

Exit status: 0 done, 1 bad input or a failed command, 2 wrong usage, 3 limit reached.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct RunArgs {
    /// A tape, recording, listing or snapshot. Commands start once it has loaded
    file: Option<PathBuf>,
    /// Start from the machine as the window last left it
    #[arg(long, conflicts_with = "file")]
    resume: bool,
    #[command(flatten)]
    programming: ProgrammingArgs,
    /// A file of commands, one a line, to follow any given with -e (- for standard input)
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Give up after this much emulated time
    #[arg(long, value_name = "SECONDS", default_value = "3600", value_parser = seconds)]
    limit: f64,
    #[command(flatten)]
    open: OpenArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| *seconds >= 0.0);
    seconds.ok_or("expected a number of seconds")
}

/// What ends a command before it is done.
#[derive(Debug, thiserror::Error)]
enum Cut {
    #[error("stopped at the limit of {0} emulated seconds (see --limit)")]
    OutOfTime(f64),
    #[error("the program has been built again")]
    Rebuilt,
}

pub(crate) fn run(args: RunArgs) -> Result<ExitCode> {
    let outcome = match &args.file {
        Some(program) if args.programming.watch => watch::run(&args, program),
        _ => run_once(&args),
    };
    match outcome {
        Err(error) if error.is::<Cut>() || error.is::<CommandError>() => {
            tell_failure(&error);
            let status = if error.is::<Cut>() { LIMIT_REACHED } else { 1 };
            Ok(ExitCode::from(status))
        }
        outcome => outcome.map(|()| ExitCode::SUCCESS),
    }
}

/// A failed expectation goes on to show rows of the screen.
fn tell_failure(error: &anyhow::Error) {
    format!("{error:#}").lines().for_each(tell);
}

fn run_once(args: &RunArgs) -> Result<()> {
    let script = args.script.as_deref().map(Script::open).transpose()?;
    Runner::start(args, None)?.run_commands(args, script)
}

fn first_word(command: &str) -> String {
    let word = command.split_whitespace().next().unwrap_or_default();
    word.escape_debug().take(LONGEST_QUOTE).collect()
}

fn pass_on(notice: &Notice, session: &Session) -> Result<()> {
    let message = session.setup().explain(notice);
    ensure!(!notice.is_failure(), message);
    tell(message);
    Ok(())
}

struct Runner<'a> {
    session: Session,
    console: Console,
    limit: f64,
    /// The files whose change cuts a command short.
    files: Option<&'a RefCell<Watch>>,
}

impl<'a> Runner<'a> {
    fn start(args: &RunArgs, files: Option<&'a RefCell<Watch>>) -> Result<Self> {
        let mut setup = args.machine.setup()?;
        let source = args.file.as_deref().map(|path| args.open.source(path));
        setup.source = source.transpose()?;
        if args.resume {
            setup.source = Some(Source::last_kept(&setup)?);
        }
        setup.symbols = args.programming.symbols.clone();
        let is_tape = matches!(setup.source, Some(Source::Tape { .. }));
        let (session, notes) = Session::launch(setup)?;
        for note in notes {
            tell(session.setup().explain(&note));
        }
        let mut runner = Self {
            session,
            console: crate::desktop::console(),
            limit: args.limit,
            files,
        };
        if let Some(path) = &args.file
            && is_tape
        {
            let loaded = runner.finish_loading();
            loaded.with_context(|| path.display().to_string())?;
        }
        Ok(runner)
    }

    fn run_commands(&mut self, args: &RunArgs, script: Option<Script>) -> Result<()> {
        for command in &args.programming.commands {
            self.execute(command).with_context(|| first_word(command))?;
        }
        if args.script.is_none() && args.programming.commands.is_empty() {
            tell("no commands were given; try `-e wait -e screen`, or `-e help`");
        }
        script.map_or(Ok(()), |script| script.run(|line| self.execute(line)))
    }

    fn finish_loading(&mut self) -> Result<()> {
        loop {
            let reason = self.session.run_until(Until::Loaded, self.budget());
            for notice in self.session.take_notices() {
                match notice {
                    Notice::NotLoaded { cause } => bail!("the program did not load: {cause}"),
                    _ => pass_on(&notice, &self.session)?,
                }
            }
            if reason == Reason::Reached {
                return Ok(());
            }
            self.check_for_cut()?;
        }
    }

    fn execute(&mut self, line: &str) -> Result<()> {
        let mut progress = self.console.start(&mut self.session, line);
        if let Some(files) = self.files {
            files.borrow_mut().files.add_symbols_of(&self.session);
        }
        loop {
            if progress == Ok(Progress::Running) {
                let budget = self.budget();
                progress = self.console.resume(&mut self.session, budget);
            }
            for notice in self.session.take_notices() {
                pass_on(&notice, &self.session)?;
            }
            match progress.clone()? {
                Progress::Done(output) => return Ok(io::stdout().write_all(output.as_bytes())?),
                Progress::Running => self.check_for_cut()?,
            }
        }
    }

    fn budget(&self) -> u64 {
        let limit = (self.limit * CLOCK_HZ as f64) as u64;
        limit.saturating_sub(self.session.time_run()).min(SLICE)
    }

    fn check_for_cut(&self) -> Result<(), Cut> {
        match self.budget() {
            0 => Err(Cut::OutOfTime(self.limit)),
            _ if self.files.is_some_and(|it| it.borrow_mut().has_changed()) => Err(Cut::Rebuilt),
            _ => Ok(()),
        }
    }
}
