//! MP3 and AAC recordings, and finding their frames and tags.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zeddy_fuzz::open("a.mp3", b"", bytes));
