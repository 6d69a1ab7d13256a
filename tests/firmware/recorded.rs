//! The games, programs and key sequences of `tests/cases`, recorded on a Sinclair ROM.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use zeddy_basic::sysvar;
use zeddy_machine::CLOCK_HZ;
use zeddy_session::Firmware;
use zeddy_tape::Options;

use crate::rig::{Rig, checkers};
use crate::screen::{nearly_equal, rows};

on_each_firmware!(games, basic, editor, pace);

const BOARD: u16 = 16517;
/// Cases that turn on the last bit of the Sinclair ROM's arithmetic.
const ONLY_FOR_SINCLAIR: [&str; 3] = ["quirk-", "raw-power", "raw-functions"];
/// The answer that stands for the STOP key.
const STOP: &str = "\\{227}";

#[derive(Deserialize)]
struct Game {
    board: String,
    seed: u16,
    steps: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    enter: String,
    board: String,
    seed: u16,
    screen: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Run {
    enter: Vec<String>,
    screen: Vec<String>,
    tolerant: bool,
    seconds: Option<f64>,
}

#[derive(Deserialize)]
struct Typing {
    keys: Vec<String>,
    screen: Vec<String>,
    program: String,
}

fn folder(kind: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/cases")
        .join(kind)
}

fn read<T: DeserializeOwned>(path: &Path) -> T {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Checks every case of a kind, and names all that differ.
fn check_all<T: DeserializeOwned>(
    kind: &str,
    firmware: &Firmware,
    check: impl Fn(&Path, T) -> Result<(), String>,
) {
    let (mut count, mut faults) = (0, Vec::new());
    for entry in folder(kind).read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        let is_excused = ONLY_FOR_SINCLAIR
            .iter()
            .any(|prefix| name.starts_with(prefix));
        if name.ends_with(".json") && !(is_excused && firmware.is_builtin()) {
            count += 1;
            faults.extend(
                check(&path, read(&path))
                    .err()
                    .map(|fault| format!("{name}: {fault}")),
            );
        }
    }
    assert!(
        count > 0 && faults.is_empty(),
        "of {count} cases:\n{}",
        faults.join("\n")
    );
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, got: T, wanted: T) -> Result<(), String> {
    (got == wanted)
        .then_some(())
        .ok_or(format!("{what} is {got:?}, not {wanted:?}"))
}

fn same_screen(rig: &Rig, wanted: &[String], tolerant: bool) -> Result<(), String> {
    let rows = rows(rig);
    same("the number of rows", rows.len(), 24)?;
    let mut pairs = rows.iter().zip(wanted).enumerate();
    pairs.try_for_each(|(number, (got, wanted))| {
        if tolerant && nearly_equal(got, wanted) {
            Ok(())
        } else {
            same(&format!("row {number}"), got, wanted)
        }
    })
}

fn bytes(hex: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

fn games(firmware: Firmware) {
    let mut start = Rig::new(firmware.clone()).opening(checkers());
    start.run("wait");
    check_all("games", &firmware, |_, game: Game| {
        let mut rig = Rig::new(firmware.clone());
        rig.session = start.session.clone();
        rig.session.poke(BOARD, &bytes(&game.board));
        rig.session.poke(sysvar::SEED, &game.seed.to_le_bytes());
        game.steps.iter().try_for_each(|turn| {
            rig.run(&format!("enter {}\nwait", turn.enter));
            same(
                "the board",
                rig.memory().between(BOARD, BOARD + 100),
                &bytes(&turn.board),
            )?;
            same("SEED", rig.machine().peek_word(sysvar::SEED), turn.seed)?;
            turn.screen
                .as_ref()
                .map_or(Ok(()), |screen| same_screen(&rig, screen, false))
        })
    });
}

fn loaded(firmware: &Firmware, case: &Path) -> Rig {
    let tape = zeddy_tape::open(
        &zeddy_disk::Disk::default(),
        &case.with_extension("p"),
        &Options::default(),
    )
    .unwrap();
    Rig::new(firmware.clone()).opening(tape)
}

fn basic(firmware: Firmware) {
    check_all("basic", &firmware, |path, case: Run| {
        let mut rig = loaded(&firmware, path);
        rig.run("wait");
        for answer in &case.enter {
            match answer.as_str() {
                STOP => rig.run("key SHIFT+A\nwait\nenter\nwait"),
                text => rig.run(&format!("enter {text}\nwait")),
            };
        }
        same_screen(&rig, &case.screen, case.tolerant && firmware.is_builtin())
    });
}

fn editor(firmware: Firmware) {
    check_all("editor", &firmware, |_, case: Typing| {
        let mut rig = Rig::new(firmware.clone());
        rig.run("wait");
        for key in &case.keys {
            rig.run(&format!("key {key}\nwait 5\nframes 5"));
        }
        same_screen(&rig, &case.screen, false)?;
        same(
            "the program",
            rig.memory().program_area(),
            &bytes(&case.program),
        )
    });
}

/// Period games time themselves with loops, so BASIC must keep near the original's speed.
fn pace(firmware: Firmware) {
    let ratios = [1, 2, 3, 4, 5, 6, 7].map(|number| {
        let path = folder("basic").join(format!("pace-{number}.json"));
        let mut rig = loaded(&firmware, &path);
        let start = rig.machine().clock();
        rig.run("wait");
        let seconds = (rig.machine().clock() - start) as f64 / CLOCK_HZ as f64;
        seconds / read::<Run>(&path).seconds.unwrap()
    });
    println!("emulated time, as a share of the recorded time: {ratios:.2?}");
    assert!(
        ratios.iter().all(|ratio| (0.9..=1.1).contains(ratio)),
        "{ratios:.2?}"
    );
}
