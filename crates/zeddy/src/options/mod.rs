//! The MACHINE flags, and the session that they describe.

mod hardware;
mod installed;
mod listing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use zeddy_monitor::{Console, Firmware, LoadMode, Session, Start};

pub(crate) use hardware::Hardware;
pub(crate) use installed::{config_folder, install_rom, installed_rom, installed_rom_path};
pub(crate) use listing::missing_boards;

/// The word that `--rom` takes for our own firmware.
const BUILTIN: &str = "builtin";

/// The flags that choose a machine.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Machine")]
pub(crate) struct MachineArgs {
    /// The firmware [default: the ROM that you have installed, else builtin]
    #[arg(long, value_name = "builtin|FILE")]
    rom: Option<PathBuf>,
    /// Whether tapes load at once or as a signal [default: instant]
    #[arg(long, value_name = "MODE", ignore_case = true, value_parser = one_of(&[LoadMode::Instant, LoadMode::Real]))]
    load: Option<LoadMode>,
    /// Do not type RUN for a tape that does not start itself
    #[arg(long)]
    no_run: bool,
    #[command(flatten)]
    pub(crate) hardware: Hardware,
}

impl MachineArgs {
    pub(crate) fn firmware(&self) -> Result<Firmware> {
        match self.rom.as_deref() {
            Some(path) if path == Path::new(BUILTIN) => Ok(Firmware::builtin()),
            Some(path) => Ok(Firmware::read(path)?),
            None => Ok(installed_rom()
                .context("the installed ROM does not open (`zeddy rom uninstall` removes it)")?
                .unwrap_or_else(Firmware::builtin)),
        }
    }

    pub(crate) fn start(&self) -> Start {
        if self.no_run {
            Start::LoadOnly
        } else {
            Start::Run
        }
    }

    /// A bare machine, just switched on.
    pub(crate) fn session(&self) -> Result<Session> {
        let mut session = Session::new(self.hardware.config(None), self.firmware()?);
        session.set_ramtop(self.hardware.ramtop);
        session.set_load_mode(self.load.unwrap_or_default());
        if let Ok(Some(installed)) = installed_rom() {
            session.offer_firmware(installed);
        }
        Ok(session)
    }
}

/// The monitor's commands, with those that other crates add.
pub(crate) fn console() -> Console {
    let mut console = Console::new();
    for command in zeddy_checkers::commands() {
        console.add(command);
    }
    console
}

/// Parses one of some choices by the names that they print as, which help and completions then show.
fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err: Into<Box<dyn std::error::Error + Send + Sync>>>
        + ToString
        + Clone
        + Send
        + Sync
        + 'static,
{
    PossibleValuesParser::new(choices.iter().map(|choice| &*choice.to_string().leak()))
        .try_map(|name| name.parse::<T>())
}
