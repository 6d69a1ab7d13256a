//! The user's configuration folder, and the ROM that they have put in it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use directories::ProjectDirs;
use zeddy_monitor::Firmware;

const FOLDER_VARIABLE: &str = "ZEDDY_CONFIG_DIR";
const ROM_FILE: &str = "zx81.rom";

/// The folder named by `ZEDDY_CONFIG_DIR`, else the platform's. It may not exist yet.
pub(crate) fn config_folder() -> Option<PathBuf> {
    match env::var_os(FOLDER_VARIABLE) {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => ProjectDirs::from("", "", "zeddy").map(|folders| folders.config_dir().to_owned()),
    }
}

/// The file of the installed ROM, if there is one.
pub(crate) fn installed_rom_path() -> Option<PathBuf> {
    Some(config_folder()?.join(ROM_FILE)).filter(|path| path.exists())
}

pub(crate) fn installed_rom() -> Result<Option<Firmware>> {
    Ok(installed_rom_path()
        .map(|path| Firmware::read(&path))
        .transpose()?)
}

/// Checks a ROM file, and makes it the firmware from now on.
pub(crate) fn install_rom(source: &Path) -> Result<Firmware> {
    let firmware = Firmware::read(source)?;
    let folder = config_folder()
        .with_context(|| format!("there is no home folder; set {FOLDER_VARIABLE}"))?;
    let target = folder.join(ROM_FILE);
    fs::create_dir_all(&folder)
        .and_then(|()| zeddy_tape::write_atomically(&target, firmware.rom().bytes()))
        .with_context(|| target.display().to_string())?;
    Ok(firmware)
}
