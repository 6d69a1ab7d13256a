//! Zip archives.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zeddy_fuzz::open("a.zip", b"PK\x03\x04", bytes));
