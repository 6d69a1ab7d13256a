//! The ROMs that the user has installed in their configuration folder.

use std::path::{Path, PathBuf};

use zeddy_basic::Basic;
use zeddy_host::Backup;

use crate::{FileError, Firmware, Remedy, Setup};

fn file_name(basic: Basic) -> &'static str {
    match basic {
        Basic::Zx81 => "zx81.rom",
        Basic::Zx80 => "zx80.rom",
    }
}

impl Setup {
    /// The file of the ROM that is installed for a computer, if there is one.
    pub fn installed_rom_path(&self, basic: Basic) -> Option<PathBuf> {
        let path = self.config_folder.as_ref()?.join(file_name(basic));
        self.files.exists(&path).then_some(path)
    }

    /// The ROM that is installed for a computer, if there is one.
    pub fn installed_rom(&self, basic: Basic) -> Result<Option<Firmware>, FileError> {
        let path = self.installed_rom_path(basic);
        path.map(|path| Firmware::read(&*self.files, &path))
            .transpose()
    }

    /// Each installed ROM that opens.
    pub fn installed_roms(&self) -> Vec<Firmware> {
        let roms = [Basic::Zx81, Basic::Zx80].map(|basic| self.installed_rom(basic));
        roms.into_iter().flatten().flatten().collect()
    }

    /// Checks a ROM file and installs it: for the ZX81, or if it has 4K for the ZX80. Also says
    /// where a ROM that it has replaced is kept.
    pub fn install_rom(&self, source: &Path) -> Result<(Firmware, Option<Backup>), FileError> {
        let firmware = Firmware::read(&*self.files, source)?;
        let backup = self.install(&firmware)?;
        Ok((firmware, backup))
    }

    /// The same for a ROM that has been read.
    pub fn install(&self, firmware: &Firmware) -> Result<Option<Backup>, FileError> {
        let Some(folder) = &self.config_folder else {
            let advice = (self.advice)(Remedy::NameConfigFolder);
            let why = format!("there is no home folder to keep it in{advice}");
            return Err(FileError::new(firmware.name().as_ref(), why));
        };
        let target = folder.join(file_name(firmware.basic()));
        let write = |()| (self.files).write_with_backup(&target, firmware.rom().bytes());
        let backup = self.files.make_folders(folder).and_then(write);
        backup.map_err(|error| FileError::io(&target, &error))
    }
}
