//! The flags that several commands share, and the `Setup` that they describe.

mod hardware;
mod reading;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use zeddy_basic::Basic;
use zeddy_machine::{Feature, Model};
use zeddy_session::{Firmware, LoadMode, Setup, Start};

use hardware::HardwareArgs;
pub(crate) use reading::{
    OpenArgs, dialect_names, dialect_parser, mention_other_programs, warn, with_progress_bar,
    with_stages,
};

/// The word that `--rom` takes for our own firmware.
const BUILTIN: &str = "builtin";

#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct ProgrammingArgs {
    /// A monitor command; give as many as you like
    #[arg(
        short = 'e',
        long = "execute",
        value_name = "COMMAND",
        allow_hyphen_values = true
    )]
    pub(crate) commands: Vec<String>,
    /// Open FILE again, and repeat the commands, whenever it or its symbols change
    #[arg(long, requires = "file")]
    pub(crate) watch: bool,
    /// An assembler's symbol file or listing, besides any beside FILE; give as many as you like
    #[arg(long, value_name = "FILE")]
    pub(crate) symbols: Vec<PathBuf>,
}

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
    /// Fit a ZXpand, and let programs use all of this folder [default: the ZX81 files beside FILE]
    #[arg(long, value_name = "FOLDER")]
    card: Option<PathBuf>,
    #[command(flatten)]
    hardware: HardwareArgs,
}

impl MachineArgs {
    pub(crate) fn names_rom(&self) -> bool {
        self.rom.is_some()
    }

    /// A bare machine, as the flags and the installed ROM have it.
    pub(crate) fn setup(&self) -> Result<Setup> {
        let mut setup = crate::desktop::setup();
        setup.firmware = self.firmware(&setup)?;
        setup.spare_firmware = setup.installed_roms();
        setup.hardware = self.hardware.choices();
        setup.load_mode = self.load.unwrap_or_default();
        if let Some(card) = &self.card {
            let name = card.display();
            ensure!(card.is_dir(), "{name}: a card must be a folder that exists");
            let add_ons = &mut setup.hardware.add_ons;
            add_ons.set(Feature::Zxpand, add_ons.get(Feature::Zxpand).or(Some(true)));
            setup.card_folder = Some(card.clone());
        }
        if self.no_run {
            setup.start = Start::LoadOnly;
        }
        Ok(setup)
    }

    fn firmware(&self, setup: &Setup) -> Result<Firmware> {
        match self.rom.as_deref() {
            Some(path) if path == Path::new(BUILTIN) => Ok(Firmware::builtin()),
            Some(path) => Ok(Firmware::read(&*setup.files, path)?),
            None if self.hardware.model == Some(Model::Zx80)
                && let Some(rom) = setup.installed_rom(Basic::Zx80)? =>
            {
                Ok(rom)
            }
            None => Ok(setup
                .installed_rom(Basic::Zx81)
                .context("the installed ROM does not open (`zeddy rom uninstall` removes it)")?
                .unwrap_or_else(Firmware::builtin)),
        }
    }
}

/// Parses one of some choices by the names that they print as, which help and completions then show.
pub(crate) fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Into<Box<dyn Error + Send + Sync>>> + ToString + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices.iter().map(|choice| &*choice.to_string().leak()))
        .try_map(|name| name.parse::<T>())
}
