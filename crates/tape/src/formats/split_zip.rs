//! Tells a zip archive that is split over several files, which the zip crate does not read.

use std::path::Path;

use crate::input::Input;
use crate::{Error, Format};

/// What an archive begins with if it was written to be split, even if one file was enough.
const MARK: &[u8] = b"PK\x07\x08";
const END_SIGNATURE: &[u8] = b"PK\x05\x06";
/// The record that ends an archive, before its comment.
const END_SIZE: usize = 22;

/// Refuses one part of several.
pub(crate) fn refuse_part(name: &Path, input: &mut Input) -> Result<(), Error> {
    let (head, is_numbered) = (input.bytes(0, 4)?, is_numbered(name));
    let is_zip = head.starts_with(b"PK");
    if !is_zip && !is_numbered && Format::of_path(name) != Some(Format::Zip) {
        return Ok(());
    }
    let is_part = match part_number(input)? {
        // The largest number means that the real one is in another record.
        Some(0 | u16::MAX) => is_numbered && !is_zip,
        Some(_) => true,
        None => is_numbered || head == MARK,
    };
    if is_part {
        Err(Error::invalid(
            "this is only part of a zip archive that is split into several files; \
             unpack it first, with all its parts in one folder",
        ))
    } else {
        Ok(())
    }
}

/// Whether a name is like `games.z01` or `games.zip.001`. A `.z80` or `.z81` is a snapshot.
fn is_numbered(name: &Path) -> bool {
    let extension = name.extension().unwrap_or_default().as_encoded_bytes();
    let stem = Path::new(name.file_stem().unwrap_or_default());
    match extension {
        [b'z' | b'Z', b'0'..=b'7', b'0'..=b'9'] => true,
        [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'] => Format::of_path(stem) == Some(Format::Zip),
        _ => false,
    }
}

/// The number, from 0, that a file has among the parts, if it has the archive's end.
fn part_number(input: &mut Input) -> Result<Option<u16>, Error> {
    let most = END_SIZE as u64 + u64::from(u16::MAX);
    let tail = input.bytes(input.size.saturating_sub(most), most)?;
    let mut records = tail.array_windows::<END_SIZE>().rev().enumerate();
    Ok(records.find_map(|(after, record)| {
        let word = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        (record.starts_with(END_SIGNATURE) && usize::from(word(20)) == after).then(|| word(4))
    }))
}
