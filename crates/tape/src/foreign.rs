//! Names the files that people mistake for ZX81 tapes.

use std::path::Path;

use crate::SECOND;
use crate::format::has_extension;

pub(crate) const SPECTRUM: &str = "this is a ZX Spectrum file, which a ZX81 cannot load";
pub(crate) const SPECTRUM_SIGNAL: &str =
    "it holds no ZX81 program, only a signal in the format of the ZX Spectrum and Jupiter Ace";
pub(crate) const OTHER_SOUND: &str =
    "this is a kind of recording that Zeddy does not read; convert it to WAV or FLAC first";
const ARCHIVE: &str = "this is an archive other than a zip; unpack it first";
const DOCUMENT: &str = "this is a formatted document; save the listing as plain text first";
const PICTURE: &str = "this is a picture, not a tape";

/// The first bytes that give a file away.
const SIGNATURES: [(&[u8], &str); 16] = [
    (b"ZXST", SPECTRUM),
    (b"PZXT", SPECTRUM),
    (b"PLUS3DOS", SPECTRUM),
    // The first block of a .tap file: a header of 19 bytes.
    (b"\x13\0\0", SPECTRUM),
    (
        b"[CPU]",
        "this is an EightyOne snapshot (.z81), which Zeddy does not read; save the program as a .p file",
    ),
    // Matroska and WebM, WMA, AMR and WavPack.
    (b"\x1A\x45\xDF\xA3", OTHER_SOUND),
    (b"\x30\x26\xB2\x75", OTHER_SOUND),
    (b"#!AMR", OTHER_SOUND),
    (b"wvpk", OTHER_SOUND),
    (b"7z\xBC\xAF", ARCHIVE),
    (b"Rar!", ARCHIVE),
    (b"\x1F\x8B\x08", ARCHIVE),
    (b"%PDF", DOCUMENT),
    (b"{\\rtf", DOCUMENT),
    (b"\x89PNG", PICTURE),
    (b"\xFF\xD8\xFF", PICTURE),
];

/// What a file is, if its first bytes say so.
pub(crate) fn by_signature(head: &[u8]) -> Option<&'static str> {
    let mut known = SIGNATURES.into_iter();
    known.find_map(|(signature, what)| head.starts_with(signature).then_some(what))
}

/// What a file that is no ZX81 program is, if its name says so.
pub(crate) fn by_name(name: &Path) -> Option<&'static str> {
    has_extension(name, &["tap", "z80", "sna", "szx"]).then_some(SPECTRUM)
}

/// Whether a long tone of 807 Hz leads into cycles of 2047 and 1023 Hz, as a Spectrum saves.
pub(crate) fn is_spectrum_signal(signal: &[u32]) -> bool {
    const LEADER_CYCLES: usize = 1000;
    const HEADER_CYCLES: usize = 19 * 8;
    let is_at = |hertz: u64, &[first, second]: &[u32; 2]| {
        let cycle = SECOND / hertz;
        (u64::from(first) + u64::from(second)).abs_diff(cycle) < cycle / 8
    };
    // A cycle may begin with either level.
    for skipped in 0..2 {
        let mut cycles = signal.get(skipped..).unwrap_or_default().as_chunks().0;
        while !cycles.is_empty() {
            let leader = cycles.iter().take_while(|cycle| is_at(807, cycle)).count();
            cycles = cycles.get(leader + 1..).unwrap_or_default();
            let header = cycles.iter().take(HEADER_CYCLES);
            let data = header.filter(|cycle| is_at(2047, cycle) || is_at(1023, cycle));
            if leader >= LEADER_CYCLES && data.count() > HEADER_CYCLES * 9 / 10 {
                return true;
            }
        }
    }
    false
}
