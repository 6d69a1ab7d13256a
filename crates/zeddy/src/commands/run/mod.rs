//! `zeddy run`: a machine with no window, driven by monitor commands.

mod script;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::{Console, Notice, Progress, Reason, Session, Source, Until};

use crate::flags::{MachineArgs, OpenArgs};
use crate::messages::tell;
use script::Script;

const LIMIT_REACHED: u8 = 3;
/// Notices are passed on at least this often, in T-states.
const SLICE: u64 = 10 * CLOCK_HZ;
/// How much of a failed command its message repeats.
const LONGEST_QUOTE: usize = 40;

const EXAMPLES: &str = "\
Examples:
  zeddy run game.p -e wait -e screen                         print the screen at the first prompt
  zeddy run -e 'enter PRINT 355/113' -e wait -e screen       use a bare machine
  zeddy run game.p -e 'frames 500' -e 'screenshot game.png'  take a picture after ten seconds
  zeddy run game.p -e 'break line 90' -e wait -e vars        stop at a line and see the variables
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
    /// A monitor command; give as many as you like
    #[arg(
        short = 'e',
        long = "execute",
        value_name = "COMMAND",
        allow_hyphen_values = true
    )]
    commands: Vec<String>,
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

/// The limit on emulated time has been reached.
#[derive(Debug)]
struct OutOfTime(f64);

impl std::fmt::Display for OutOfTime {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "stopped at the limit of {} emulated seconds (see --limit)",
            self.0
        )
    }
}

impl std::error::Error for OutOfTime {}

pub(crate) fn run(args: RunArgs) -> Result<ExitCode> {
    match run_all(&args) {
        Err(error) if error.is::<OutOfTime>() => {
            tell(format_args!("{error:#}"));
            Ok(ExitCode::from(LIMIT_REACHED))
        }
        outcome => outcome.map(|()| ExitCode::SUCCESS),
    }
}

fn run_all(args: &RunArgs) -> Result<()> {
    let script = args.script.as_deref().map(Script::open).transpose()?;
    let mut setup = args.machine.setup()?;
    let source = args.file.as_deref().map(|path| args.open.source(path));
    setup.source = source.transpose()?;
    if args.resume {
        setup.source = Some(Source::last_kept()?);
    }
    let is_tape = matches!(setup.source, Some(Source::Tape { .. }));
    let (session, notes) = Session::launch(setup)?;
    notes.into_iter().for_each(tell);
    let mut runner = Runner {
        session,
        console: crate::console::new(),
        limit: args.limit,
    };
    if let Some(path) = args.file.as_ref().filter(|_| is_tape) {
        let loaded = runner.finish_loading();
        loaded.with_context(|| path.display().to_string())?;
    }
    for command in &args.commands {
        runner
            .execute(command)
            .with_context(|| first_word(command))?;
    }
    match script {
        Some(script) => script.run(|line| runner.execute(line))?,
        None if args.commands.is_empty() => {
            tell("no commands were given; try `-e wait -e screen`, or `-e help`")
        }
        None => {}
    }
    Ok(())
}

fn first_word(command: &str) -> String {
    let word = command.split_whitespace().next().unwrap_or_default();
    word.escape_debug().take(LONGEST_QUOTE).collect()
}

fn pass_on(notice: Notice) -> Result<()> {
    ensure!(!notice.is_failure(), "{notice}");
    tell(notice);
    Ok(())
}

struct Runner {
    session: Session,
    console: Console,
    limit: f64,
}

impl Runner {
    fn finish_loading(&mut self) -> Result<()> {
        loop {
            let reason = self.session.run_until(Until::Loaded, self.budget());
            for notice in self.session.take_notices() {
                match notice {
                    Notice::NotLoaded { cause } => bail!("the program did not load: {cause}"),
                    _ => pass_on(notice)?,
                }
            }
            if reason == Reason::Reached {
                return Ok(());
            }
            self.check_limit()?;
        }
    }

    fn execute(&mut self, line: &str) -> Result<()> {
        let mut progress = self.console.start(&mut self.session, line);
        loop {
            if progress == Ok(Progress::Running) {
                let budget = self.budget();
                progress = self.console.resume(&mut self.session, budget);
            }
            let notices = self.session.take_notices();
            notices.into_iter().try_for_each(pass_on)?;
            match progress.clone()? {
                Progress::Done(output) => return Ok(io::stdout().write_all(output.as_bytes())?),
                Progress::Running => self.check_limit()?,
            }
        }
    }

    fn budget(&self) -> u64 {
        let limit = (self.limit * CLOCK_HZ as f64) as u64;
        limit.saturating_sub(self.session.time_run()).min(SLICE)
    }

    fn check_limit(&self) -> Result<(), OutOfTime> {
        (self.budget() > 0)
            .then_some(())
            .ok_or(OutOfTime(self.limit))
    }
}
