//! A stretch of an audio file that is read by itself, and the limits on reading one.

use std::ops::Range;

use crate::Error;
use crate::format::MB;

const MOST_PIECES: usize = 10_000;
/// The most that is read for a file's tags and tables, or for one block, as all that is kept in memory.
pub(super) const MOST_AT_ONCE: u64 = 32 * MB;
/// The limit is lower for CAF, since each byte of its table takes forty in memory.
pub(super) const MOST_AT_ONCE_IN_CAF: u64 = 3 * MB;

/// A stretch of a file that can be read as a file by itself.
pub(super) struct Piece {
    pub(super) bytes: Range<u64>,
    /// Its samples, if its frames have been counted.
    pub(super) samples: Option<u64>,
    /// Whether bytes that are neither sound nor tags come just before it.
    pub(super) follows_damage: bool,
}

impl Piece {
    pub(super) fn new(bytes: Range<u64>) -> Self {
        Self {
            bytes,
            samples: None,
            follows_damage: false,
        }
    }
}

/// Adds a piece to a list, and fails if that makes too many.
pub(super) fn add(pieces: &mut Vec<Piece>, piece: Piece) -> Result<(), Error> {
    pieces.push(piece);
    match pieces.len() {
        ..MOST_PIECES => Ok(()),
        _ => Err(Error::Invalid(format!(
            "it is in too many pieces: the limit for a recording is {MOST_PIECES}"
        ))),
    }
}
