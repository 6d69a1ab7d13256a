//! What a snapshot holds.
//!
//! Stored files depend on the names here and in the parts: a field may be added with a default,
//! but none may be renamed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zeddy_machine::{Annex, Machine, State};

use super::Cause;
use super::tape::StoredTape;
use crate::Firmware;
use crate::hooks::Hooks;
use crate::state::{Automation, SessionState};

#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    machine: State,
    firmware: StoredFirmware,
    tape: Option<StoredTape>,
    #[serde(rename = "host")]
    automation: Automation,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    attachments: BTreeMap<String, ByteBuf>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredFirmware {
    /// Ours changes from release to release, so it travels with all that is known about it.
    Builtin {
        image: ByteBuf,
        #[serde(default)]
        annex: Annex,
        hooks: Hooks,
        entry_points: Vec<u16>,
    },
    /// Anyone else's is not ours to copy.
    Other { name: String, sha1: String },
}

impl Contents {
    pub(super) fn of(state: &SessionState) -> Self {
        Self {
            machine: state.machine.state(),
            firmware: StoredFirmware::of(&state.firmware),
            tape: state
                .tape()
                .map(|it| StoredTape::in_machine(it, &state.machine)),
            automation: state.automation.clone(),
            attachments: (state.attachments.iter())
                .map(|(name, bytes)| (name.clone(), ByteBuf::from(&**bytes)))
                .collect(),
        }
    }

    pub(super) fn into_state<'a>(
        self,
        roms: impl Iterator<Item = &'a Firmware>,
    ) -> Result<SessionState, Cause> {
        let firmware = self.firmware.into_firmware(roms)?;
        let mut machine =
            Machine::from_state(self.machine, firmware.rom().clone()).map_err(Cause::damaged)?;
        let tape = self.tape.map(|tape| tape.insert_into(&mut machine));
        let tape = tape.transpose()?;
        Ok(SessionState {
            machine,
            firmware,
            tape,
            automation: self.automation,
            attachments: (self.attachments.into_iter())
                .map(|(name, bytes)| (name, bytes.into_vec().into()))
                .collect(),
            notices: Vec::new(),
        })
    }
}

impl StoredFirmware {
    fn of(firmware: &Firmware) -> Self {
        match firmware.hooks().zip(firmware.entry_points()) {
            Some((&hooks, entry_points)) => Self::Builtin {
                image: ByteBuf::from(firmware.rom().bytes()),
                annex: firmware.rom().annex().cloned().unwrap_or_default(),
                hooks,
                entry_points: entry_points.to_vec(),
            },
            None => Self::Other {
                name: firmware.name().to_owned(),
                sha1: firmware.sha1().to_owned(),
            },
        }
    }

    fn into_firmware<'a>(
        self,
        mut roms: impl Iterator<Item = &'a Firmware>,
    ) -> Result<Firmware, Cause> {
        match self {
            Self::Builtin {
                image,
                annex,
                hooks,
                entry_points,
            } => Firmware::own(&image, annex, hooks, &entry_points).map_err(Cause::damaged),
            Self::Other { name, sha1 } => roms
                .find(|rom| rom.sha1() == sha1)
                .cloned()
                .ok_or(Cause::MissingRom { name, sha1 }),
        }
    }
}
