//! Keeps what the trials showed, in a small file for each content.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zeddy_host::Files;

use crate::game::Listed;
use zeddy_session::{Firmware, Setup};

/// Within the configuration folder.
const FOLDER: &str = "library-cache";
/// To be raised when trials come out differently on the same firmware and release.
const REVISION: u32 = 4;
/// Far more than the pictures of a whole cassette take.
const LARGEST_RECORD: u64 = 16 * 1024 * 1024;

#[derive(Serialize, Deserialize)]
struct Record {
    emulator: String,
    /// The user's ROMs, if a program asked for one.
    roms: Option<String>,
    games: Vec<Listed>,
}

pub(crate) struct Cache {
    files: Arc<dyn Files>,
    folder: Option<PathBuf>,
    emulator: String,
    roms: String,
}

impl Cache {
    pub(crate) fn new(setup: &Setup) -> Self {
        let (release, firmware) = (env!("CARGO_PKG_VERSION"), Firmware::builtin());
        Self {
            files: setup.files.clone(),
            folder: setup.config_folder.as_ref().map(|it| it.join(FOLDER)),
            emulator: format!("{release} {REVISION} {}", firmware.sha1()),
            roms: setup.spare_firmware.iter().map(Firmware::sha1).collect(),
        }
    }

    /// A record that is damaged or out of date is as good as none.
    pub(crate) fn get(&self, key: &str) -> Option<Vec<Listed>> {
        let path = self.folder.as_ref()?.join(key);
        let bytes = self.files.read(&path, LARGEST_RECORD).ok()?;
        let record: Record = ciborium::from_reader(&bytes[..]).ok()?;
        let has_same_roms = record.roms.is_none_or(|roms| roms == self.roms);
        (record.emulator == self.emulator && has_same_roms).then_some(record.games)
    }

    /// A cache that cannot be written costs only time.
    pub(crate) fn put(&self, key: &str, games: &[Listed]) {
        let Some(folder) = &self.folder else {
            return;
        };
        let depends_on_roms = games.iter().any(Listed::depends_on_roms);
        let record = Record {
            emulator: self.emulator.clone(),
            roms: depends_on_roms.then(|| self.roms.clone()),
            games: games.to_vec(),
        };
        let mut bytes = Vec::new();
        ciborium::into_writer(&record, &mut bytes).expect("memory takes any write");
        if self.files.make_folders(folder).is_ok() {
            let _ = self.files.write(&folder.join(key), &bytes);
        }
    }
}
