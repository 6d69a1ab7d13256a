//! Tape files and recordings, through the crate's public interface.

mod archives;
mod audio_files;
mod copies;
mod files;
mod findings;
mod limits;
mod mending;
mod oddities;
mod recordings;
mod rescue;
mod tzx;
mod wear;

use std::io::{Cursor, Write};
use std::path::Path;

use zeddy_basic::{listing, typed_text};
use zeddy_tape::{Advice, Format, Options, Program, Tape};

const LINES: &str = "10 PRINT \"HELLO\"\n20 FOR I=1 TO 10\n30 PRINT I*I\n40 NEXT I\n";

const ADVICE: Advice = Advice {
    choose: "--program",
    list: "`zeddy info`",
    split: "convert to a folder",
};

fn program(name: &str, text: &str) -> Program {
    let image = listing::parse(text, &listing::Options::default())
        .unwrap()
        .image;
    Program::new(&typed_text(name).unwrap(), &image).unwrap()
}

fn hello() -> Program {
    program("HELLO", LINES)
}

fn second() -> Program {
    program("PART 2", "1 REM THE SECOND")
}

/// The system variables up to D_FILE, something for a program, and the end marker at 403C.
fn zx80_program() -> Vec<u8> {
    let pointers = [0x3C, 0x40, 0x3D, 0x40, 0x3F, 0x40];
    [
        &[0xFF, 0x88, 0xFE, 0xFF, 0, 0, 0, 0][..],
        &pointers,
        &[1; 46],
        &[0x80],
    ]
    .concat()
}

fn read(name: &str, bytes: &[u8]) -> Tape {
    zeddy_tape::read(Path::new(name), bytes, &Options::default())
        .unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn refusal(name: &str, bytes: &[u8]) -> String {
    zeddy_tape::read(Path::new(name), bytes, &Options::default())
        .map(|tape| tape.warnings().to_vec())
        .expect_err(name)
        .to_string()
}

fn written(format: Format, tape: &Tape) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write(tape, &mut bytes).unwrap();
    bytes
}

fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(name.as_ref(), zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn data(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    std::fs::read(folder.join(name)).unwrap()
}

fn fault(name: &str) -> Vec<u8> {
    data(&format!("../../../../tests/faults/tapes/{name}"))
}

fn titles(tape: &Tape) -> Vec<String> {
    tape.programs().map(Program::title).collect()
}

fn lines(program: &Program) -> Vec<String> {
    program
        .memory()
        .lines()
        .map(|line| line.to_string())
        .collect()
}

fn programs(tape: &Tape) -> Vec<Program> {
    tape.programs().cloned().collect()
}
