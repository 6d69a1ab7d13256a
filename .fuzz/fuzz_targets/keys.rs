//! Any bytes as a program whose instructions may name its keys. No key may do two things.

#![no_main]

use zeddy_basic::Memory;
use zeddy_library::Controls;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let keys = Vec::from_iter(
        Controls::of_program(Memory::of_image(bytes))
            .stated
            .into_values(),
    );
    assert!(
        keys.iter()
            .all(|key| keys.iter().filter(|&it| it == key).count() == 1)
    );
});
