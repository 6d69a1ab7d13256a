//! Any bytes as an image, which is listed, disassembled and compared.

#![no_main]

use zeddy_basic::{References, image};
use zeddy_library::{Difference, Readable};
use zeddy_tape::Program;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let built = image::build(bytes, bytes, false).unwrap_or_default();
    let programs = [
        Program::untitled("", &built),
        Program::untitled("", bytes),
        Program::zx80("", bytes),
    ];
    let programs: Vec<Program> = programs.into_iter().flatten().collect();
    for program in &programs {
        let mut entries = References::of(program.memory()).usr_calls().known;
        entries.extend([16427, 16514, 16600]);
        let readable = Readable::new(program, None).with_code(&entries);
        std::hint::black_box((readable.text(), readable.page("")));
        assert_eq!(Difference::between(program, program).to_string(), "");
        std::hint::black_box(Difference::between(program, &programs[0]));
    }
});
