//! `.p` and `.p81` files, hex text, and telling a file's format.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zeddy_fuzz::open("a.p", b"", bytes);
    zeddy_fuzz::open("a.p.hex", b"", bytes);
    zeddy_fuzz::open("a.p81", b"", bytes);
});
