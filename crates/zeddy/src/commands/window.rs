//! `zeddy` with no subcommand.

use std::path::PathBuf;

use anyhow::Result;
use zeddy_library::is_library;
use zeddy_session::Source;
use zeddy_window::{Options, is_game_file};

use crate::desktop::console;
use crate::flags::{MachineArgs, OpenArgs, ProgrammingArgs};

#[derive(clap::Args)]
pub(crate) struct WindowArgs {
    /// A tape, recording, listing or snapshot to run, or a folder or zip to browse [default: Checkers]
    #[arg(value_name = "FILE|FOLDER")]
    file: Option<PathBuf>,
    /// Start with a bare machine, and no Checkers
    #[arg(long, conflicts_with = "file")]
    no_tape: bool,
    /// Start from the machine as the window last left it
    #[arg(long, conflicts_with_all = ["file", "no_tape"])]
    resume: bool,
    /// Fill the screen with the picture (Alt+Enter leaves)
    #[arg(long)]
    fullscreen: bool,
    #[command(flatten)]
    programming: ProgrammingArgs,
    #[command(flatten)]
    reading: OpenArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

pub(crate) fn run(args: WindowArgs) -> Result<()> {
    zeddy_window::without_own_console(|| open(args))
}

fn open(args: WindowArgs) -> Result<()> {
    let mut setup = args.machine.setup()?;
    let mut library = None;
    match args.file {
        Some(path) if args.reading.program.is_none() && is_library(&*setup.files, &path) => {
            library = Some(path);
        }
        Some(path) if is_game_file(&path) => setup.source = Some(Source::File(path)),
        Some(path) => setup.source = Some(args.reading.source(&path)?),
        None if args.resume => setup.source = Some(Source::last_kept(&setup)?),
        None => {}
    }
    setup.reading = args.reading.options();
    setup.symbols = args.programming.symbols;
    zeddy_window::run(Options {
        setup,
        console: console(),
        no_tape: args.no_tape,
        library,
        full_screen: args.fullscreen,
        commands: args.programming.commands,
        watch: args.programming.watch,
        remote: None,
    })
}
