//! The record at the end of a damaged program's file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let image = zeddy_basic::image::build(&[], &[], false).expect("memory holds an empty program");
    zeddy_fuzz::open("a.p", &[&image[..], b"ZEDDY DAMAGE 1\n"].concat(), bytes);
});
