//! The window: a television and its keyboard, with panes beside them.

mod actions;
mod app;
mod capture;
mod checkers;
mod chrome;
mod debugger;
mod desktop;
mod files;
#[cfg(feature = "gamepad")]
mod gamepad;
mod glyphs;
mod host;
mod keyboard;
mod loading;
mod notices;
mod pace;
mod pane;
mod panes;
mod preferences;
mod render;
mod routing;
mod settings;
mod theme;
mod widgets;

use std::path::PathBuf;

use anyhow::Result;

use crate::opening::OpenArgs;
use crate::options::{self, MachineArgs};
use app::App;
use host::Host;
use loading::Cassette;
use notices::Severity;
use settings::Settings;

const SETTINGS_FILE: &str = "settings.toml";

#[derive(clap::Args)]
pub(crate) struct WindowArgs {
    /// A tape, recording, listing or snapshot to run [default: Checkers]
    file: Option<PathBuf>,
    /// Start with a bare machine, and no Checkers
    #[arg(long, conflicts_with = "file")]
    no_tape: bool,
    #[command(flatten)]
    reading: OpenArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

/// A bad file or ROM is refused before any window appears.
pub(crate) fn open(args: WindowArgs) -> Result<()> {
    let settings =
        options::config_folder().map(|folder| Settings::load(folder.join(SETTINGS_FILE)));

    let mut host = Host::new(args.machine, settings.unwrap_or_default())?;
    match &args.file {
        Some(path) if zeddy_monitor::is_snapshot(path) => loading::resume(&mut host, path)?,
        Some(path) => {
            let tape = args.reading.open(path)?;
            loading::start(&mut host, Cassette::from_file(path, tape.clone()))?;
            // They are on standard error already.
            tape.warnings()
                .iter()
                .for_each(|warning| host.notices.show(Severity::Warning, warning.clone()));
        }
        None if args.no_tape => {}
        None => loading::start(&mut host, Cassette::checkers()?)?,
    }
    App::open(host)?.run()
}
