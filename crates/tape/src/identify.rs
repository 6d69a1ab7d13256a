//! Tells a file's format, going by what is in it before what it is called.

use std::io::Cursor;
use std::path::Path;

use zeddy_basic::listing::{self, Dialect};

use crate::formats::{foreign, hex, images, page, tzx};
use crate::source::Source;
use crate::{Error, Format, Z81, header};

/// Enough for any signature, or for the longest name and the system variables after it.
pub(crate) const HEAD_SIZE: u64 = 256;

/// The format. A file that is too large for it is refused before it is read.
///
/// If the source is a tape in hex text, it is replaced by the tape.
pub(crate) fn identify(name: &Path, source: &mut Source) -> Result<Format, Error> {
    let (size, head) = (source.size, source.bytes(0, HEAD_SIZE)?);
    if head.is_empty() {
        return Err(Error::Empty);
    }
    if let Some(format) = by_head(&head) {
        return format.check_size(size).and(Ok(format));
    }
    if let Some(explanation) = foreign::by_signature(&head) {
        return Err(Error::invalid(explanation));
    }
    let named = Format::of_path(name);
    let listing = named
        .filter(|named| matches!(named, Format::Listing(_)))
        .unwrap_or(Format::Listing(Dialect::Unicode));
    // An MP3 may begin with padding, or in the middle of a frame.
    let unmarked = named.filter(|named| matches!(named, Format::Mp3 | Format::Aac));
    if listing.check_size(size).is_err() {
        if hex::is_all_digits(&head) && !head.contains(&0) {
            let (kind, limit) = ("a tape in hex text", listing.kind_and_limit().1);
            return Err(Error::TooLarge { kind, limit });
        }
        if let (Some(named), Some(text)) =
            (named.filter(|&it| it != listing), listing::decode(&head))
            && page::kind(&text).is_some()
        {
            return Err(page::refusal(&text, named));
        }
        // Nothing without a signature is larger than a listing, but the name's own limit explains it better.
        named.unwrap_or(Format::P).check_size(size)?;
        return unmarked.ok_or_else(|| unrecognised(named));
    }
    let bytes = source.bytes(0, size)?;
    let image = images::guess(&bytes, named);
    // The smallest images, and the stumps of others, have too few bytes to be told from text by those alone.
    let is_tiny = header::is_tiny(&bytes) || images::begins_with_tiny_program(&bytes);
    let is_image = (is_tiny || image == named) && image.is_some() && bytes.contains(&0);
    if let Some(text) = listing::decode(&bytes) {
        if let Some(tape) = hex::decode(name, &text)? {
            let size = tape.len() as u64;
            *source = Source::new(Cursor::new(tape), size);
            return identify(hex::inner_name(name).unwrap_or(name), source);
        } else if !is_image {
            return Ok(listing);
        }
    }
    if let Some(explanation) = foreign::by_name(name).filter(|_| image != Some(Format::O)) {
        return Err(Error::invalid(explanation));
    }
    image.or(named).unwrap_or(listing).check_size(size)?;
    image.or(unmarked).ok_or_else(|| unrecognised(named))
}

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

pub(crate) fn unrecognised(named: Option<Format>) -> Error {
    match named {
        Some(Format::Listing(_)) => {
            Error::invalid("this is neither text nor any kind of ZX81 tape")
        }
        Some(format) => Error::invalid(format!(
            "this is not {format}, nor any other kind of ZX81 tape"
        )),
        None => Error::invalid("this is not a ZX81 tape, recording or listing"),
    }
}
