//! `zeddy rom`: which firmware runs.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zeddy_basic::text::printable;
use zeddy_monitor::{
    Firmware, install_rom_with_backup, installed_rom_path, installed_zx80_rom_path, replaced_files,
};
use zeddy_tape::write_with_backup;

use crate::messages::{plainly, tell_of_backup};

const EXAMPLES: &str = "\
Examples:
  zeddy rom show                 say which firmware runs
  zeddy rom install zx81.rom     use your own ROM from now on
  zeddy rom install zx80.rom     keep a ZX80's beside it, for ZX80 programs
  zeddy rom export zeddy.rom     write the built-in firmware, for another emulator or an EPROM

Installed ROMs are kept in the configuration folder, which ZEDDY_CONFIG_DIR overrides.";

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
    Uninstall {
        /// Remove the ZX80's ROM instead
        #[arg(long)]
        zx80: bool,
    },
    /// Write the built-in firmware to a file
    Export {
        /// The file to write
        file: PathBuf,
    },
}

pub(crate) fn run(args: RomArgs) -> Result<()> {
    match args.action {
        Action::Show { file: Some(file) } => show(Some(&file)),
        Action::Show { file: None } => show_installed(),
        Action::Install { file } => install(&file),
        Action::Uninstall { zx80 } => {
            let installed = if zx80 {
                installed_zx80_rom_path()
            } else {
                installed_rom_path()
            };
            if let Some(path) = installed {
                uninstall(&path)?;
            }
            show_installed()
        }
        Action::Export { file } => {
            let firmware = Firmware::builtin();
            let written = write_with_backup(&file, firmware.rom().bytes(), &replaced_files());
            let backup = written
                .map_err(plainly)
                .with_context(|| file.display().to_string())?;
            tell_of_backup(&file, backup);
            Ok(())
        }
    }
}

fn install(file: &Path) -> Result<()> {
    let (firmware, backup) = install_rom_with_backup(file)?;
    let installed = match firmware.is_zx80() {
        true => installed_zx80_rom_path(),
        false => installed_rom_path(),
    };
    if let Some(path) = &installed {
        tell_of_backup(path, backup);
    }
    show(installed.as_deref())
}

/// The installed file may be the user's only copy.
fn uninstall(path: &Path) -> Result<()> {
    let kept = replaced_files().keep(path);
    let kept = kept
        .and_then(|kept| fs::remove_file(path).map(|()| kept))
        .map_err(plainly)
        .with_context(|| path.display().to_string())?;
    let news = printable(&format!("The ROM that was installed is kept as {kept}"));
    Ok(writeln!(io::stdout(), "{news}\n")?)
}

fn show_installed() -> Result<()> {
    show(installed_rom_path().as_deref())?;
    if let Some(path) = installed_zx80_rom_path() {
        writeln!(io::stdout(), "\nFor ZX80 programs:")?;
        show(Some(&path))?;
    }
    Ok(())
}

fn show(path: Option<&Path>) -> Result<()> {
    let firmware = path.map_or_else(|| Ok(Firmware::builtin()), Firmware::read)?;
    let mut out = io::stdout().lock();
    writeln!(out, "Firmware: {}", firmware.name())?;
    if let Some(path) = path {
        writeln!(out, "File:     {}", printable(&path.to_string_lossy()))?;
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
