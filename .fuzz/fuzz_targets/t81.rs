//! `.t81` files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zeddy_fuzz::open("a.t81", b"EO81", bytes));
