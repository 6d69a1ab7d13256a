//! The `zeddy` program: a window, and commands for scripts and tapes.

// It panics when standard error is closed.
#![deny(clippy::print_stderr)]

mod commands;
mod desktop;
mod flags;
mod messages;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use commands::Cli;

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            messages::tell(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Whoever read our output (`head`, say) has seen enough, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
