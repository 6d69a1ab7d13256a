//! Any bytes as a program area, which its listing must restore, and as variables and a screen.

#![no_main]

use zeddy_basic::listing::{self, Dialect};
use zeddy_basic::{Memory, image};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(image) = image::build(bytes, bytes, false) else {
        return;
    };
    let text = listing::write(
        Memory::of_image(&image),
        Dialect::ALL[bytes.len() % Dialect::ALL.len()],
    );
    let parsed = listing::parse(&text, &Default::default()).unwrap();
    assert_eq!(Memory::of_image(&parsed.image).program_area(), bytes);

    for memory in [Memory::of_image(&image), Memory::of_image(bytes)] {
        assert_eq!(memory.display_file().to_string().lines().count(), 24);
        for variable in memory.variables() {
            std::hint::black_box((variable.value.to_string(), variable.value.element(&[1, 2])));
        }
    }
});
