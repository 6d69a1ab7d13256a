//! The signature, version, checksum and compression of a snapshot, a packed tape or a bundle.

use std::io::{self, BufReader, BufWriter, Read};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Serialize, de::DeserializeOwned};

use super::{Cause, size};

const VERSION: u16 = 1;

/// Room for the signal of a whole cassette side.
pub(super) const LARGEST_FILE: u64 = 64 * 1024 * 1024;
const LARGEST_CONTENTS: u64 = 128 * 1024 * 1024;

pub(crate) fn pack(signature: &[u8], contents: &impl Serialize) -> Vec<u8> {
    pack_with(signature, contents, Compression::default())
}

pub(super) fn pack_with(
    signature: &[u8],
    contents: &impl Serialize,
    level: Compression,
) -> Vec<u8> {
    let body = compress(contents, level).expect("writing to memory cannot fail");
    let (version, checksum) = (VERSION.to_le_bytes(), crc32fast::hash(&body).to_le_bytes());
    [signature, &version, &checksum, &body].concat()
}

fn compress(contents: &impl Serialize, level: Compression) -> io::Result<Vec<u8>> {
    let mut writer = BufWriter::new(DeflateEncoder::new(Vec::new(), level));
    ciborium::into_writer(contents, &mut writer).map_err(io::Error::other)?;
    writer.into_inner()?.finish()
}

pub(crate) fn unpack<T: DeserializeOwned>(signature: &[u8], file: &[u8]) -> Result<T, Cause> {
    let cut_short = || Cause::damaged("it is cut short");
    let rest = file.strip_prefix(signature).ok_or(Cause::Foreign)?;
    let (&version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    match u16::from_le_bytes(version) {
        0 => return Err(Cause::damaged("there is no format 0")),
        VERSION => {}
        newer => return Err(Cause::Newer(newer)),
    }
    let (&checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    if crc32fast::hash(body) != u32::from_le_bytes(checksum) {
        return Err(Cause::damaged("its checksum is wrong"));
    }
    let unpacked = || BufReader::new(DeflateDecoder::new(body).take(LARGEST_CONTENTS));
    size::check(unpacked())?;
    ciborium::from_reader(unpacked()).map_err(|_| Cause::senseless())
}
