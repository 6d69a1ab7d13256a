//! TZX files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zeddy_fuzz::open("a.tzx", b"ZXTape!\x1A", bytes));
