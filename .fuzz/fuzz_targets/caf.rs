//! CAF recordings.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zeddy_fuzz::open("a.caf", b"caff\0\x01\0\0", bytes));
