//! A snapshot's signature, version, checksum and compression.

use std::io::{self, BufReader, BufWriter, Read};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::{Cause, Contents, size};

pub(super) const SIGNATURE: &[u8] = b"ZEDDYSNP";
const VERSION: u16 = 1;

/// Room for the signal of a whole cassette side.
pub(super) const LARGEST_FILE: u64 = 64 * 1024 * 1024;
const LARGEST_CONTENTS: u64 = 128 * 1024 * 1024;

pub(super) fn pack(contents: &Contents) -> io::Result<Vec<u8>> {
    let mut writer = BufWriter::new(DeflateEncoder::new(Vec::new(), Compression::default()));
    ciborium::into_writer(contents, &mut writer).map_err(io::Error::other)?;
    let body = writer.into_inner()?.finish()?;
    let (version, checksum) = (VERSION.to_le_bytes(), crc32fast::hash(&body).to_le_bytes());
    Ok([SIGNATURE, &version, &checksum, &body].concat())
}

pub(super) fn unpack(file: &[u8]) -> Result<Contents, Cause> {
    let cut_short = || Cause::damaged("it is cut short");
    let rest = file.strip_prefix(SIGNATURE).ok_or(Cause::Foreign)?;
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
