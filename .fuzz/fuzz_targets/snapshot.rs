//! Any bytes as a snapshot's contents, packed so that they get past its checksum.

#![no_main]

use zeddy_session::{Session, Setup, Source};

libfuzzer_sys::fuzz_target!(|contents: &[u8]| {
    let file = zeddy_fuzz::packed(b"ZEDDYSNP", contents);
    let (bytes, path) = (file.into(), "a.zxs".into());
    let setup = Setup::default().opening(Source::Snapshot { bytes, path });
    std::hint::black_box(Session::launch(setup).is_ok());
});
