//! `zeddy rom`: which firmware runs.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zeddy_basic::Basic;
use zeddy_basic::text::printable;
use zeddy_session::{Firmware, Setup};

use crate::desktop;
use crate::messages::{plainly, tell_of_backup};

pub(super) const EXAMPLES: &str = "\
Examples:
  zeddy rom show                 say which firmware runs
  zeddy rom install zx81.rom     use your own ROM from now on
  zeddy rom install zx80.rom     keep a ZX80's beside it, for ZX80 programs
  zeddy rom export zeddy.rom     write the built-in firmware, for another emulator or an EPROM

Installed ROMs are kept in the configuration folder, which ZEDDY_CONFIG_DIR overrides.";

#[derive(clap::Subcommand)]
pub(crate) enum Action {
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

pub(crate) fn run(action: Action) -> Result<()> {
    let setup = desktop::setup();
    match action {
        Action::Show { file: Some(file) } => show(Some(&file)),
        Action::Show { file: None } => show_installed(&setup),
        Action::Install { file } => install(&file, &setup),
        Action::Uninstall { zx80 } => {
            let basic = if zx80 { Basic::Zx80 } else { Basic::Zx81 };
            if let Some(path) = setup.installed_rom_path(basic) {
                uninstall(&path)?;
            }
            show_installed(&setup)
        }
        Action::Export { file } => {
            let firmware = Firmware::builtin();
            let written = setup.files.write_with_backup(&file, firmware.rom().bytes());
            let backup = written
                .map_err(plainly)
                .with_context(|| file.display().to_string())?;
            tell_of_backup(&file, backup);
            Ok(())
        }
    }
}

fn install(file: &Path, setup: &Setup) -> Result<()> {
    let (firmware, backup) = setup.install_rom(file)?;
    let installed = setup.installed_rom_path(firmware.basic());
    if let Some(path) = &installed {
        tell_of_backup(path, backup);
    }
    show(installed.as_deref())
}

/// The installed file may be the user's only copy.
fn uninstall(path: &Path) -> Result<()> {
    let kept = desktop::disk().keep_copy(path);
    let kept = kept
        .and_then(|kept| fs::remove_file(path).map(|()| kept))
        .map_err(plainly)
        .with_context(|| path.display().to_string())?;
    let news = printable(&format!("The ROM that was installed is kept as {kept}"));
    Ok(writeln!(io::stdout(), "{news}\n")?)
}

fn show_installed(setup: &Setup) -> Result<()> {
    show(setup.installed_rom_path(Basic::Zx81).as_deref())?;
    if let Some(path) = setup.installed_rom_path(Basic::Zx80) {
        writeln!(io::stdout(), "\nFor ZX80 programs:")?;
        show(Some(&path))?;
    }
    Ok(())
}

fn show(path: Option<&Path>) -> Result<()> {
    let firmware = match path {
        Some(path) => Firmware::read(&desktop::disk(), path)?,
        None => Firmware::builtin(),
    };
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
