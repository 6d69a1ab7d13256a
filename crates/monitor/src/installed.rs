//! The user's configuration folder, and the ROMs that they have put in it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use directories::ProjectDirs;
use zeddy_tape::{Backup, ReplacedFiles};

use crate::{Firmware, FirmwareError, ImageError};

const FOLDER_VARIABLE: &str = "ZEDDY_CONFIG_DIR";
const ROM_FILE: &str = "zx81.rom";
const ZX80_ROM_FILE: &str = "zx80.rom";

/// The folder named by `ZEDDY_CONFIG_DIR`, else the platform's. It may not exist yet.
pub fn config_folder() -> Option<PathBuf> {
    match env::var_os(FOLDER_VARIABLE) {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => ProjectDirs::from("", "", "zeddy").map(|folders| folders.config_dir().to_owned()),
    }
}

/// The replaced files in that folder.
pub fn replaced_files() -> ReplacedFiles {
    ReplacedFiles::within(config_folder().as_deref())
}

/// The file of the installed ROM, if there is one.
pub fn installed_rom_path() -> Option<PathBuf> {
    Some(config_folder()?.join(ROM_FILE)).filter(|path| path.exists())
}

/// The installed ROM, if there is one.
pub fn installed_rom() -> Result<Option<Firmware>, FirmwareError> {
    installed_rom_path()
        .map(|path| Firmware::read(&path))
        .transpose()
}

/// The file of the installed ZX80 ROM, if there is one.
pub fn installed_zx80_rom_path() -> Option<PathBuf> {
    Some(config_folder()?.join(ZX80_ROM_FILE)).filter(|path| path.exists())
}

/// The installed ZX80 ROM, if there is one.
pub fn installed_zx80_rom() -> Result<Option<Firmware>, FirmwareError> {
    let path = installed_zx80_rom_path();
    path.map(|path| Firmware::read(&path)).transpose()
}

/// Each installed ROM that opens.
pub(crate) fn installed_roms() -> Vec<Firmware> {
    let roms = [installed_rom(), installed_zx80_rom()];
    roms.into_iter().flatten().flatten().collect()
}

/// Checks a ROM file, and makes it the firmware from now on: the ZX81's, or if it has 4K the ZX80's.
pub fn install_rom(source: &Path) -> Result<Firmware, FirmwareError> {
    install_rom_with_backup(source).map(|(firmware, _)| firmware)
}

/// As [`install_rom`], and also says where a ROM that it replaced is kept.
pub fn install_rom_with_backup(source: &Path) -> Result<(Firmware, Option<Backup>), FirmwareError> {
    let firmware = Firmware::read(source)?;
    let failed = |path: &Path, error| FirmwareError {
        path: path.to_owned(),
        cause: ImageError::Unreadable(error),
    };
    let folder = config_folder().ok_or_else(|| {
        let why = format!("there is no home folder to keep it in; set {FOLDER_VARIABLE}");
        failed(source, io::Error::other(why))
    })?;
    let target = folder.join(if firmware.is_zx80() {
        ZX80_ROM_FILE
    } else {
        ROM_FILE
    });
    let replaced = ReplacedFiles::within(Some(&folder));
    let backup = fs::create_dir_all(&folder)
        .and_then(|()| zeddy_tape::write_with_backup(&target, firmware.rom().bytes(), &replaced))
        .map_err(|error| failed(&target, error))?;
    Ok((firmware, backup))
}
