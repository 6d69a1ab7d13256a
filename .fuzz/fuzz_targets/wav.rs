//! WAV recordings, in either order of bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zeddy_fuzz::open("a.wav", b"RIFF", bytes);
    zeddy_fuzz::open("a.wav", b"RIFX", bytes);
});
