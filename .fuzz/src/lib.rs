//! What the fuzz targets share.

use std::path::Path;

use zeddy_tape::{Format, Options, SECOND};

/// Opens bytes that begin with a format's signature, and checks whatever comes of it.
pub fn open(name: &str, signature: &[u8], bytes: &[u8]) {
    let bytes = [signature, bytes.strip_prefix(signature).unwrap_or(bytes)].concat();
    let tape = match zeddy_tape::read(Path::new(name), &bytes, &Options::default()) {
        Ok(tape) => tape,
        Err(error) => return assert!(!error.to_string().contains('\n')),
    };
    assert!(
        tape.entries()
            .iter()
            .all(|entry| entry.start < entry.end && entry.end <= tape.length())
    );
    // Making the signal of a long tape would only slow the search down.
    if tape.length() < 30 * SECOND {
        assert_eq!(
            tape.pulses().iter().copied().map(u64::from).sum::<u64>(),
            tape.length()
        );
        // A recording of nothing but damage has no signal to write.
        let written = Format::Tzx.write(&tape, &mut std::io::sink());
        assert!(written.is_ok() || tape.end_of_signal() == 0);
    }
}

/// Some contents as a file of format 1 with a signature, as snapshots and links have them.
pub fn packed(signature: &[u8], contents: &[u8]) -> Vec<u8> {
    let mut packer = flate2::read::DeflateEncoder::new(contents, flate2::Compression::none());
    let mut body = Vec::new();
    std::io::copy(&mut packer, &mut body).unwrap();
    [
        signature,
        &[1, 0],
        &crc32fast::hash(&body).to_le_bytes(),
        &body,
    ]
    .concat()
}
