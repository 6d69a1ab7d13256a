//! Tells a format by a file's first bytes.
//!
//! Recordings are told here too, and not by symphonia's probe. That knows neither RIFX nor RF64,
//! searches far into a file for two bytes that any program may hold, and fails on a header that has
//! yet to be mended. The name is also needed sooner than it could give it: for the limit on a pipe,
//! for the list of a zip's games, and in a build without symphonia.

use super::{images, tzx};
use crate::{Format, Z81};

/// Enough for any signature, or for the longest name and the system variables after it.
pub(crate) const HEAD_SIZE: u64 = 256;

/// The format that a file's first bytes put beyond reasonable doubt.
pub(crate) fn by_head(head: &[u8]) -> Option<Format> {
    by_signature(head)
        .or_else(|| images::recognise(head))
        .or_else(|| by_frame(head))
}

fn by_signature(head: &[u8]) -> Option<Format> {
    Some(match head.split_at_checked(4)? {
        (b"RIFF" | b"RIFX" | b"RF64", [_, _, _, _, b'W', b'A', b'V', b'E', ..]) => Format::Wav,
        (b"FORM", [_, _, _, _, b'A', b'I', b'F', ..]) => Format::Aiff,
        (b"fLaC", _) => Format::Flac,
        (b"OggS", _) => Format::Ogg,
        (b"caff", [0, 1, ..]) => Format::Caf,
        ([0, ..], [b'f', b't', b'y', b'p', ..]) => Format::M4a,
        // A tag, after which a FLAC file may also come.
        ([b'I', b'D', b'3', 2..=4], _) => Format::Mp3,
        (b"PK\x03\x04" | b"PK\x05\x06", _) => Format::Zip,
        // An archive that was written to be split, and may have needed only one part.
        (b"PK\x07\x08" | b"PK00", [b'P', b'K', 3, 4, ..]) => Format::Zip,
        ([b'[', ..] | [0xEF, 0xBB, 0xBF, b'['], _) if Z81::is_meant(head) => Format::Z81,
        (images::T81_SIGNATURE, _) => Format::T81,
        _ => return head.starts_with(tzx::SIGNATURE).then_some(Format::Tzx),
    })
}

/// MP3 and AAC have no signature but that of their first frame.
fn by_frame(head: &[u8]) -> Option<Format> {
    match head {
        [0xFF, 0xE2 | 0xE3 | 0xF2 | 0xF3 | 0xFA | 0xFB, ..] => Some(Format::Mp3),
        [0xFF, 0xF0 | 0xF1 | 0xF8 | 0xF9, ..] => Some(Format::Aac),
        _ => None,
    }
}
