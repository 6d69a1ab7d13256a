//! `zeddy rom`: which firmware runs.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zeddy_monitor::{Firmware, install_rom, installed_rom_path};

use crate::messages::{plainly, tell_of_backup};

const EXAMPLES: &str = "\
Examples:
  zeddy rom show                 say which firmware runs
  zeddy rom install zx81.rom     use your own ROM from now on
  zeddy rom export zeddy.rom     write the built-in firmware, for another emulator or an EPROM

The installed ROM is kept in the configuration folder, which ZEDDY_CONFIG_DIR overrides.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct RomArgs {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Say which firmware runs by default, or what a ROM file is
    Show {
        /// A ROM image to identify
        file: Option<PathBuf>,
    },
    /// Use a ROM image from now on, in place of the built-in firmware
    Install {
        /// The image, which is copied
        file: PathBuf,
    },
    /// Go back to the built-in firmware
    Uninstall,
    /// Write the built-in firmware to a file
    Export {
        /// The file to write
        file: PathBuf,
    },
}

pub(crate) fn run(args: RomArgs) -> Result<()> {
    match args.action {
        Action::Show { file } => show(file.or_else(installed_rom_path).as_deref()),
        Action::Install { file } => {
            install_rom(&file)?;
            show(installed_rom_path().as_deref())
        }
        Action::Uninstall => {
            if let Some(path) = installed_rom_path() {
                fs::remove_file(&path).with_context(|| path.display().to_string())?;
            }
            show(None)
        }
        Action::Export { file } => {
            let written = zeddy_tape::write_with_backup(&file, Firmware::builtin().rom().bytes());
            let backup = written
                .map_err(plainly)
                .with_context(|| file.display().to_string())?;
            tell_of_backup(&file, backup);
            Ok(())
        }
    }
}

fn show(path: Option<&Path>) -> Result<()> {
    let firmware = path.map_or_else(|| Ok(Firmware::builtin()), Firmware::read)?;
    let mut out = io::stdout().lock();
    writeln!(out, "Firmware: {}", firmware.name())?;
    if let Some(path) = path {
        writeln!(out, "File:     {}", path.display())?;
    }
    writeln!(out, "Size:     {} bytes", firmware.rom().bytes().len())?;
    writeln!(out, "CRC-32:   {:08x}", firmware.crc32())?;
    writeln!(out, "SHA-1:    {}", firmware.sha1())?;
    if !firmware.is_known() {
        writeln!(
            out,
            "On this ROM, tapes load as a signal, keys are typed by plain timing, and the debugger cannot follow BASIC's lines."
        )?;
    }
    Ok(())
}
