//! The whole machine as bytes, and those bytes in a file.

mod container;
mod contents;
mod size;
mod z81;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use zeddy_tape::Z81;

use crate::world::World;
use crate::{Firmware, files};
use contents::Contents;

/// The usual extension of a snapshot file.
pub const SNAPSHOT_EXTENSION: &str = "zxs";

/// Enough for either kind of snapshot's signature.
const HEAD_SIZE: u64 = 64;

/// A snapshot that was not loaded. It prints as one line that names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", path.as_ref().map(|path| format!("{}: ", path.display())).unwrap_or_default())]
pub struct SnapshotError {
    path: Option<PathBuf>,
    cause: Cause,
}

impl SnapshotError {
    fn new(cause: impl Into<Cause>) -> Self {
        Self {
            path: None,
            cause: cause.into(),
        }
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.path = Some(path.to_owned());
        self
    }
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{}", zeddy_tape::describe_io_error(.0))]
    Io(#[from] std::io::Error),
    #[error("not a Zeddy snapshot")]
    Foreign,
    #[error("the snapshot is in format {0}, which needs a newer Zeddy")]
    Newer(u16),
    #[error("the snapshot is damaged: {0}")]
    Damaged(String),
    #[error("too large: the limit for what a snapshot holds is {0} MB of memory")]
    TooLarge(u64),
    #[error(
        "the snapshot needs a ROM that is not here: {name}, SHA-1 {sha1}. Give it with --rom, or use `zeddy rom install FILE`"
    )]
    MissingRom { name: String, sha1: String },
    #[error(
        "this is a ZX80's snapshot, which needs Sinclair's 4K ZX80 ROM. Give that with --rom, or keep it with `zeddy rom install FILE`"
    )]
    MissingZx80Rom,
    #[error("{0}")]
    Other(String),
}

impl Cause {
    fn senseless() -> Self {
        Self::damaged("its contents make no sense")
    }

    fn damaged(how: impl ToString) -> Self {
        Self::Damaged(how.to_string())
    }
}

/// Whether a file is meant as a snapshot, Zeddy's or EightyOne's, by its extension or its first bytes.
pub fn is_snapshot(path: &Path) -> bool {
    let has_signature = || {
        let mut head = Vec::new();
        File::open(path)
            .and_then(|file| file.take(HEAD_SIZE).read_to_end(&mut head))
            .is_ok()
            && (head.starts_with(container::SIGNATURE) || Z81::is_meant(&head))
    };
    let is_named = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(SNAPSHOT_EXTENSION));
    // Looking into a pipe would use up its first bytes.
    is_named || path.is_file() && has_signature()
}

pub(crate) fn to_bytes(world: &World) -> Vec<u8> {
    container::pack(&Contents::of(world)).expect("writing to memory cannot fail")
}

/// The world in some bytes, on one of the ROMs at hand if it does not carry its own.
pub(crate) fn from_bytes<'a>(
    bytes: &[u8],
    roms: impl Iterator<Item = &'a Firmware>,
) -> Result<World, SnapshotError> {
    if Z81::is_meant(bytes) {
        return z81::world(bytes, roms).map_err(SnapshotError::new);
    }
    container::unpack(bytes)
        .and_then(|contents| contents.into_world(roms))
        .map_err(SnapshotError::new)
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, SnapshotError> {
    files::read_at_most(path, container::LARGEST_FILE)
        .map_err(|error| SnapshotError::new(error).in_file(path))
}
