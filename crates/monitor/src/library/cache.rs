//! Keeps what the trials showed, in a small file for each content.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::examine::Listed;
use crate::{Firmware, files};

/// To be raised when trials come out differently on the same firmware and release.
const REVISION: u32 = 3;
/// Far more than the pictures of a whole cassette take.
const LARGEST_RECORD: u64 = 16 * 1024 * 1024;

#[derive(Serialize, Deserialize)]
struct Record {
    emulator: String,
    /// The user's ROMs, if a program asked for one.
    roms: Option<String>,
    games: Vec<Listed>,
}

pub(super) struct Cache {
    folder: Option<PathBuf>,
    emulator: String,
    roms: String,
}

impl Cache {
    pub(super) fn new(folder: Option<PathBuf>, roms: &[Firmware]) -> Self {
        let (release, firmware) = (env!("CARGO_PKG_VERSION"), Firmware::builtin());
        Self {
            folder,
            emulator: format!("{release} {REVISION} {}", firmware.sha1()),
            roms: roms.iter().map(Firmware::sha1).collect(),
        }
    }

    /// A record that is damaged or out of date is as good as none.
    pub(super) fn get(&self, key: &str) -> Option<Vec<Listed>> {
        let path = self.folder.as_ref()?.join(key);
        let bytes = files::read_at_most(&path, LARGEST_RECORD).ok()?;
        let record: Record = ciborium::from_reader(&bytes[..]).ok()?;
        let has_same_roms = record.roms.is_none_or(|roms| roms == self.roms);
        (record.emulator == self.emulator && has_same_roms).then_some(record.games)
    }

    /// A cache that cannot be written costs only time.
    pub(super) fn put(&self, key: &str, games: &[Listed], has_asked_for_rom: bool) {
        let Some(folder) = &self.folder else {
            return;
        };
        let record = Record {
            emulator: self.emulator.clone(),
            roms: has_asked_for_rom.then(|| self.roms.clone()),
            games: games.to_vec(),
        };
        let mut bytes = Vec::new();
        ciborium::into_writer(&record, &mut bytes).expect("memory takes any write");
        let _ = fs::create_dir_all(folder)
            .and_then(|()| zeddy_tape::write_atomically(&folder.join(key), &bytes));
    }
}
