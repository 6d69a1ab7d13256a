//! The whole machine as bytes, and those bytes in a file.

pub(crate) mod container;
mod contents;
mod moment;
mod size;
mod tape;
mod z81;

use std::path::Path;

use zeddy_host::Files;
use zeddy_tape::Z81;

use crate::state::SessionState;
use crate::{FileError, Firmware, Remedy, Setup};
use contents::Contents;
pub use tape::pack_tape;
pub(crate) use tape::{is_packed_tape, read_packed_tape};

/// The usual extension of a snapshot file.
pub const SNAPSHOT_EXTENSION: &str = "zxs";

const SIGNATURE: &[u8] = b"ZEDDYSNP";
/// Enough for either kind of snapshot's signature.
const HEAD_SIZE: u64 = 64;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("not a Zeddy snapshot")]
    Foreign,
    #[error("the snapshot is in format {0}, which needs a newer Zeddy")]
    Newer(u16),
    #[error("the snapshot is damaged: {0}")]
    Damaged(String),
    #[error("too large: the limit for what a snapshot holds is {0} MB of memory")]
    TooLarge(u64),
    #[error("the snapshot needs a ROM that is not here: {name}, SHA-1 {sha1}")]
    MissingRom { name: String, sha1: String },
    #[error("this is a ZX80's snapshot, which needs Sinclair's 4K ZX80 ROM")]
    MissingZx80Rom,
    #[error("the snapshot stops inside Sinclair's ROM, and needs one")]
    InsideRom,
    #[error("{0}")]
    Other(String),
}

impl Cause {
    fn remedy(&self) -> Option<Remedy<'static>> {
        match self {
            Self::MissingRom { .. } | Self::InsideRom => Some(Remedy::GiveRom),
            Self::MissingZx80Rom => Some(Remedy::GiveZx80Rom),
            _ => None,
        }
    }

    fn senseless() -> Self {
        Self::damaged("its contents make no sense")
    }

    fn damaged(how: impl ToString) -> Self {
        Self::Damaged(how.to_string())
    }
}

/// Whether a file is meant as a snapshot, Zeddy's or EightyOne's, by its extension or its first bytes.
pub(crate) fn is_snapshot(files: &dyn Files, path: &Path) -> bool {
    let has_signature = || {
        let head = files.read_start(path, HEAD_SIZE).unwrap_or_default();
        head.starts_with(SIGNATURE) || Z81::is_meant(&head)
    };
    let is_named = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(SNAPSHOT_EXTENSION));
    // Looking into a pipe would use up its first bytes.
    is_named || files.is_file(path) && has_signature()
}

pub(crate) fn to_bytes(state: &SessionState) -> Vec<u8> {
    container::pack(SIGNATURE, &Contents::of(state))
}

/// The state in a file's bytes. If it carries no ROM, it gets the running one or one of the setup's.
pub(crate) fn from_bytes(
    bytes: &[u8],
    path: &Path,
    running: &Firmware,
    setup: &Setup,
) -> Result<SessionState, FileError> {
    let roms = [running, &setup.firmware]
        .into_iter()
        .chain(&setup.spare_firmware);
    let state = if Z81::is_meant(bytes) {
        z81::state(bytes, roms)
    } else {
        container::unpack(SIGNATURE, bytes).and_then(|it: Contents| it.into_state(roms))
    };
    state.map_err(|cause| FileError::with_remedy(path, &cause, cause.remedy(), setup))
}

pub(crate) fn read_file(files: &dyn Files, path: &Path) -> Result<Vec<u8>, FileError> {
    let bytes = files.read(path, container::LARGEST_FILE);
    bytes.map_err(|error| FileError::io(path, &error))
}
