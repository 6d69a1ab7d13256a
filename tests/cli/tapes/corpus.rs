//! Other people's files, which are not in the repository.

use std::fs;
use std::path::{Path, PathBuf};

use zeddy_basic::listing::{self, Dialect};
use zeddy_tape::{Format, Options, Tape};

use super::program_area;

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries
            .flat_map(|entry| files_under(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

fn check_round_trips(tape: &Tape, path: &Path) {
    for format in [Format::P81, Format::Tzx] {
        let mut bytes = Vec::new();
        format.write(tape, &mut bytes).unwrap();
        let again = zeddy_tape::read(Path::new("again"), &bytes, &Options::default()).unwrap();
        let on_tape = |tape: &Tape| {
            tape.programs()
                .map(|program| program.tape_bytes())
                .collect::<Vec<_>>()
        };
        assert!(
            on_tape(&again) == on_tape(tape),
            "{} as {format}",
            path.display()
        );
    }
    for (program, &dialect) in tape
        .programs()
        .flat_map(|program| Dialect::ALL.iter().map(move |dialect| (program, dialect)))
    {
        let parsed = listing::parse(
            &listing::write(program.memory(), dialect),
            &Default::default(),
        )
        .unwrap();
        assert!(
            program_area(&parsed.image) == program_area(program.image()),
            "{} in {dialect}",
            path.display()
        );
    }
}

#[test]
#[ignore = "needs a folder of ZX81 files in ZEDDY_TEST_CORPUS"]
fn what_opens_survives_every_conversion() {
    let files = files_under(std::env::var_os("ZEDDY_TEST_CORPUS").unwrap().into());
    let mut opened = 0;
    for path in &files {
        match zeddy_tape::open(&zeddy_disk::Disk::default(), path, &Options::default()) {
            Ok(tape) if tape.entries().is_empty() => {
                println!("{}: {}", path.display(), tape.warnings().join("; "))
            }
            Ok(tape) => {
                check_round_trips(&tape, path);
                opened += 1;
            }
            Err(error) => println!("{error}"),
        }
    }
    println!("{opened} of {} files hold programs", files.len());
    assert!(opened > 0);
}
