//! Any bytes as a snapshot's contents, packed so that they get past its checksum.

#![no_main]

use std::io::Read;

use flate2::{Compression, read::DeflateEncoder};
use zeddy_session::{Session, Setup, Source};

libfuzzer_sys::fuzz_target!(|contents: &[u8]| {
    let mut body = Vec::new();
    let mut packer = DeflateEncoder::new(contents, Compression::none());
    packer.read_to_end(&mut body).unwrap();
    let checksum = crc32fast::hash(&body).to_le_bytes();
    let file = [b"ZEDDYSNP\x01\x00", &checksum[..], &body].concat();
    let (bytes, path) = (file.into(), "a.zxs".into());
    let setup = Setup::default().opening(Source::Snapshot { bytes, path });
    std::hint::black_box(Session::launch(setup).is_ok());
});
