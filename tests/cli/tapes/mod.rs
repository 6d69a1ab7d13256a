//! `zeddy list`, `info` and `convert`.

mod corpus;
mod flags;
mod rescue;
mod samples;

use std::fs;
use std::path::Path;

use zeddy_basic::Memory;
use zeddy_basic::listing::{self, Dialect};
use zeddy_machine::{CLOCK_HZ, Config, Keys, Machine, Rom, Traps};
use zeddy_tapes::CHECKERS_P;

use super::Home;

const CHECKERS_BAS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tapes/checkers.bas");

fn program_area(image: &[u8]) -> &[u8] {
    Memory::of_image(image).program_area()
}

/// A home with `two.p81`: FIRST, which loads SECOND, which prints.
fn home_with_two_programs() -> Home {
    let home = Home::new();
    home.write("first.bas", "10 LOAD \"SECOND\"");
    home.write("second.bas", "10 PRINT \"PART 2\"\n20 STOP");
    for name in ["first", "second"] {
        home.output(&[
            "convert",
            &format!("{name}.bas"),
            &format!("{name}.p81"),
            "--autostart",
            "10",
        ]);
    }
    home.write(
        "two.p81",
        [home.read("first.p81"), home.read("second.p81")].concat(),
    );
    home
}

#[test]
fn the_checkers_listing_builds_to_the_checkers_tape() {
    let home = Home::new();
    home.output(&["convert", CHECKERS_BAS, "built.p", "--autostart", "5230"]);
    let built = home.read("built.p");
    assert_eq!(program_area(&built), program_area(CHECKERS_P));
    assert_eq!(Memory::of_image(&built).autostart_line(), Some(5230));
}

#[test]
fn list_then_convert_restores_checkers_in_every_dialect() {
    let home = Home::new();
    home.write("checkers.p", CHECKERS_P);
    for dialect in Dialect::ALL {
        let listed = home.zeddy(&["list", "checkers.p", "--to", dialect.name()]);
        let warns = listed.messages.contains("line 10: zxtext2p cannot hold");
        assert_eq!(warns, dialect.name() == "zxtext2p", "{listed:?}");
        home.write("listed.bas", listed.output);
        home.output(&["convert", "listed.bas", "again.p"]);
        assert_eq!(
            program_area(&home.read("again.p")),
            program_area(CHECKERS_P),
            "{dialect}"
        );
    }
    assert_eq!(
        home.output(&["list", "checkers.p", "--to", "percent"]),
        fs::read_to_string(CHECKERS_BAS).unwrap()
    );
}

/// These were built by another tool, so they check the tokeniser and the hidden numbers.
#[test]
fn every_recorded_case_builds_to_its_own_tape() {
    let cases = fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/cases/basic"
    ))
    .unwrap();
    let listings: Vec<_> = cases
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("bas".as_ref()))
        .collect();
    assert!(listings.len() > 100);
    let differs = |path: &&std::path::PathBuf| {
        let built = listing::parse(&fs::read_to_string(path).unwrap(), &Default::default());
        !built.is_ok_and(|built| {
            program_area(&built.image) == program_area(&fs::read(path.with_extension("p")).unwrap())
        })
    };
    assert_eq!(
        listings.iter().filter(differs).collect::<Vec<_>>(),
        Vec::<&Path>::new()
    );
}

#[test]
fn a_tape_goes_through_every_format_and_still_runs() {
    let home = home_with_two_programs();
    for [from, to] in [
        ["two.p81", "two.tzx"],
        ["two.tzx", "two.WAV"],
        ["two.WAV", "back.p81"],
    ] {
        home.output(&["convert", from, to]);
        for load in ["instant", "real"] {
            assert!(
                home.output(&["run", to, "--load", load, "-e", "wait", "-e", "screen"])
                    .starts_with("PART 2\n")
            );
        }
    }
    assert_eq!(home.read("back.p81"), home.read("two.p81"));
}

#[test]
fn one_program_of_several_is_chosen_by_number_or_name() {
    let home = home_with_two_programs();
    let first = home.zeddy(&["list", "two.p81"]);
    assert_eq!(first.output, "10 LOAD \"SECOND\"\n");
    assert!(
        first
            .messages
            .contains("first of 2 programs (1 \"FIRST\", 2 \"SECOND\")")
    );
    for which in ["2", "second"] {
        assert!(
            home.output(&["list", "two.p81", "--program", which])
                .starts_with("10 PRINT")
        );
    }
    assert!(
        home.message(1, &["run", "two.p81", "--program", "3"])
            .contains("there is no program 3")
    );

    assert_eq!(home.zeddy(&["convert", "two.p81", "all/"]).status, 0);
    assert!(
        home.read("second.p81")
            .ends_with(&home.read("all/second.p"))
    );
}

#[test]
fn info_says_what_is_on_a_tape() {
    let info = home_with_two_programs().output(&["info", "two.p81"]);
    for fact in [
        "a .p81 file with 2 programs",
        "2. \"SECOND\"",
        "2 lines, 10 to 20",
        "by itself at line 10",
        "nothing beyond a 16K",
    ] {
        assert!(info.contains(fact), "{fact} is not in {info}");
    }
}

#[test]
fn a_damaged_recording_fails_with_its_time_and_keeps_what_survives() {
    let home = Home::new();
    home.write("checkers.p", CHECKERS_P);
    home.output(&["convert", "checkers.p", "side.wav"]);
    home.write("side.wav", &home.read("side.wav")[..2 * 44_100 * 20 + 9000]);
    for command in [
        &["convert", "side.wav", "out.p"][..],
        &["run", "side.wav"],
        &["info", "side.wav"],
        &["list", "side.wav"],
    ] {
        assert!(
            home.message(1, command)
                .starts_with("zeddy: side.wav: \"CHECKERS\" is cut short at 0:20.")
        );
    }
    assert!(!home.0.path().join("out.p").exists());
    let saved = home.read("out.damaged.p");
    assert!(
        program_area(&saved).len() > 400
            && program_area(CHECKERS_P).starts_with(program_area(&saved))
    );
}

#[test]
fn mistakes_get_one_line_and_write_nothing() {
    let home = Home::new();
    home.write("bad.bas", "10 CLS\n20 PRINT \"{\"");
    home.write("good.bas", "10 CLS");
    for (arguments, expected) in [
        (
            &["convert", "bad.bas", "out.p"][..],
            "zeddy: bad.bas: line 2, column 11: ",
        ),
        (
            &["convert", "none.p", "out.p"],
            "zeddy: none.p: no such file",
        ),
        (
            &["convert", "good.bas", "out.flac"],
            "zeddy: out.flac: the extension says",
        ),
        (
            &["convert", "good.bas", "out.p", "--autostart", "11"],
            "zeddy: good.bas: the program has no line 11",
        ),
        (
            &["convert", "good.bas", "good.bas"],
            "zeddy: good.bas: this is the file being read",
        ),
        (
            &["convert", "good.bas", "nowhere/out.p"],
            "zeddy: nowhere/out.p: cannot write it",
        ),
        (&["list", "."], "zeddy: .: this is a folder"),
    ] {
        let message = home.message(1, arguments);
        assert!(message.starts_with(expected), "{message}");
    }
    assert_eq!(fs::read_dir(&home.0).unwrap().count(), 2);
}

/// The samples are sliced here, so that the ROM hears the file itself and not our reading of it.
#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn a_written_wav_loads_through_the_sinclair_routine() {
    const HEADER_SIZE: usize = 44;
    let home = Home::new();
    home.output(&["convert", CHECKERS_BAS, "checkers.wav"]);
    let wav = home.read("checkers.wav");
    let highs: Vec<bool> = wav[HEADER_SIZE..]
        .as_chunks()
        .0
        .iter()
        .map(|&sample| i16::from_le_bytes(sample) > 0)
        .collect();
    let pulses = highs
        .chunk_by(|a, b| a == b)
        .map(|run| (run.len() as u64 * CLOCK_HZ / 44_100) as u32);

    let rom = fs::read(std::env::var_os("ZEDDY_TEST_ROM").unwrap()).unwrap();
    let mut machine = Machine::new(Config::default(), Rom::new(&rom).unwrap());
    let traps = Traps::new();
    let run_for = |machine: &mut Machine, time: u64| {
        let end = machine.clock() + time;
        while machine.clock() < end {
            machine.run(end, &traps);
        }
    };
    run_for(&mut machine, 3 * CLOCK_HZ);
    for keys in ["J", "SHIFT+P", "SHIFT+P", "NEWLINE"]
        .into_iter()
        .flat_map(|keys| [keys.parse().unwrap(), Keys::NONE])
    {
        machine.set_keys(keys);
        run_for(&mut machine, CLOCK_HZ / 5);
    }
    let pulses: std::sync::Arc<[u32]> = pulses.collect();
    let length = pulses.iter().copied().map(u64::from).sum();
    machine.insert_signal(length, move |_| (0, pulses.clone()));
    machine.play_tape();
    run_for(&mut machine, length + CLOCK_HZ);

    let memory = Memory::new(machine.memory());
    assert_eq!(memory.program_area(), program_area(CHECKERS_P));
    assert!(memory.display_file().to_string().ends_with("0/0\n"));
}
