//! `zeddy` with no subcommand.

use std::path::PathBuf;

use anyhow::Result;
use zeddy_monitor::Source;
use zeddy_window::Options;

use crate::console;
use crate::flags::{MachineArgs, OpenArgs};

#[derive(clap::Args)]
pub(crate) struct WindowArgs {
    /// A tape, recording, listing or snapshot to run [default: Checkers]
    file: Option<PathBuf>,
    /// Start with a bare machine, and no Checkers
    #[arg(long, conflicts_with = "file")]
    no_tape: bool,
    /// Start from the machine as the window last left it
    #[arg(long, conflicts_with_all = ["file", "no_tape"])]
    resume: bool,
    #[command(flatten)]
    reading: OpenArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

pub(crate) fn run(args: WindowArgs) -> Result<()> {
    let mut setup = args.machine.setup()?;
    let source = args.file.as_deref().map(|path| args.reading.source(path));
    setup.source = source.transpose()?;
    if args.resume {
        setup.source = Some(Source::last_kept()?);
    }
    let mut options = Options::new(setup, console::new());
    options.no_tape = args.no_tape;
    zeddy_window::run(options)
}
