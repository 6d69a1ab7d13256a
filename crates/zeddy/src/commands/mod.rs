//! The command line.

mod catalog;
mod check;
mod convert;
mod dap;
mod diff;
mod info;
mod library;
mod list;
mod publish;
mod rom;
mod run;
mod tape;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  zeddy                                  play Checkers
  zeddy game.p                           open a tape, recording or listing
  zeddy games/                           browse a folder or a zip of programs
  zeddy --no-tape --model ts1000         a bare Timex Sinclair 1000
  zeddy run game.p -e wait -e screen     run without a window and print the screen
  zeddy convert side-a.wav game.p        rescue a program from a cassette recording
  zeddy catalog side-a.wav site/         make a site of all the programs on it
  zeddy publish game.p game.html         make a web page that plays it
  zeddy rom install zx81.rom             use your own ROM from now on";

/// A ZX81 / Timex Sinclair 1000 emulator. With no FILE, it plays Checkers.
#[derive(Parser)]
#[command(name = "zeddy", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::WindowArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Run without a window, at full speed, under the control of monitor commands
    Run(run::RunArgs),
    /// Find the mistakes in BASIC programs
    Check(check::CheckArgs),
    /// Print the BASIC listing of a tape
    List(list::ListArgs),
    /// Say what is on a tape, and what it needs
    Info(info::InfoArgs),
    /// Show what differs between two programs
    Diff(diff::DiffArgs),
    /// List the programs in folders, zips or tapes, and what each needs
    Library(library::LibraryArgs),
    /// Convert between tapes, recordings and listings
    Convert(convert::ConvertArgs),
    /// Make one web page that plays a program
    Publish(publish::PublishArgs),
    /// Make a site with a picture, a listing and a player for each program
    Catalog(catalog::CatalogArgs),
    /// Play a tape through the sound card, or record one from it
    #[command(subcommand, after_help = tape::EXAMPLES)]
    Tape(tape::Action),
    /// Be the debugger of VS Code, Neovim or another editor, by the Debug Adapter Protocol
    Dap(dap::DapArgs),
    /// Show, install or export the firmware
    #[command(subcommand, after_help = rom::EXAMPLES)]
    Rom(rom::Action),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(zeddy completions bash)")]
    Completions {
        /// The shell to write for
        shell: Shell,
    },
}

impl Cli {
    pub(crate) fn run(self) -> Result<ExitCode> {
        match self.command {
            None => window::run(self.window)?,
            Some(Command::Run(args)) => return run::run(args),
            Some(Command::Check(args)) => return check::run(args),
            Some(Command::List(args)) => list::run(args)?,
            Some(Command::Info(args)) => info::run(args)?,
            Some(Command::Diff(args)) => return Ok(diff::run(args)),
            Some(Command::Library(args)) => library::run(args)?,
            Some(Command::Convert(args)) => convert::run(args)?,
            Some(Command::Publish(args)) => publish::run(args)?,
            Some(Command::Catalog(args)) => return catalog::run(args),
            Some(Command::Tape(args)) => tape::run(args)?,
            Some(Command::Dap(_)) => dap::run(),
            Some(Command::Rom(args)) => rom::run(args)?,
            Some(Command::Completions { shell }) => print_completions(shell)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn print_completions(shell: Shell) -> io::Result<()> {
    // The generator panics on a write error, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "zeddy", &mut script);
    io::stdout().write_all(&script)
}
