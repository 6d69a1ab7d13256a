//! Any bytes as a snapshot's contents, packed so that they get past its checksum.

#![no_main]

use std::io::Read;

use flate2::{Compression, read::DeflateEncoder};
use zeddy_monitor::{Session, Setup};

libfuzzer_sys::fuzz_target!(|contents: &[u8]| {
    let mut body = Vec::new();
    let mut packer = DeflateEncoder::new(contents, Compression::none());
    packer.read_to_end(&mut body).unwrap();
    let checksum = crc32fast::hash(&body).to_le_bytes();
    let file = [b"ZEDDYSNP\x01\x00", &checksum[..], &body].concat();
    let (session, _) = Session::launch(Setup::default()).unwrap();
    std::hint::black_box(session.checkpoint_from_bytes(&file).is_ok());
});
