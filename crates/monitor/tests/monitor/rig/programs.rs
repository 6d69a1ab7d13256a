//! Programs, tapes and ROMs to test with.

use zeddy_basic::{listing, typed_text};
use zeddy_machine::Keys;
use zeddy_session::Firmware;
use zeddy_tape::{Program, Tape};

/// The same firmware under another hash, by a change to one row of the font's last letter.
pub(crate) fn disguised(firmware: &Firmware) -> Firmware {
    let mut image = firmware.rom().bytes().to_vec();
    image[0x1FFE] ^= 1;
    Firmware::from_image(&image).unwrap()
}

pub(crate) fn keys(names: &str) -> Keys {
    names.parse().unwrap()
}

pub(crate) fn image(source: &str) -> Vec<u8> {
    listing::parse(source, &listing::Options::default())
        .unwrap()
        .image
}

/// A program that starts itself at a line, or not at all.
pub(crate) fn program(name: &str, source: &str, start: Option<u16>) -> Program {
    let image = image(source);
    let image = start.map_or(image.clone(), |line| {
        zeddy_basic::image::starting_at(&image, line).unwrap()
    });
    Program::new(&typed_text(name).unwrap(), &image).unwrap()
}

pub(crate) fn tape(source: &str) -> Tape {
    Tape::of_programs([program("TEST", source, None)])
}

pub(crate) fn checkers() -> Tape {
    Tape::of_programs([Program::untitled("checkers", zeddy_tapes::CHECKERS_P).unwrap()])
}

/// A first line that holds machine code.
pub(crate) fn rem(code: &[u8]) -> String {
    let escapes: String = code.iter().map(|byte| format!("\\{{{byte}}}")).collect();
    format!("1 REM {escapes}\n")
}
