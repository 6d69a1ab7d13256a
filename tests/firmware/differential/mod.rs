//! Runs random expressions, programs and key sequences on both firmwares, and compares them.
//!
//! `ZEDDY_TEST_ROUNDS` sets how many of each.

pub(crate) mod grammar;
mod machine_code;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use zeddy_basic::sysvar;
use zeddy_machine::{Config, Ram};
use zeddy_session::Firmware;

use crate::rig::{Rig, seeded, sinclair_rom, tape};
use crate::screen::{nearly_equal, rows};

const USUAL_ROUNDS: u32 = 60;
const MOST_SHOWN: usize = 6;

/// Gives each random text to `observe` on both firmwares, and fails with those whose lines differ.
fn compare(
    texts: impl Strategy<Value = String>,
    agree: fn(&str, &str) -> bool,
    observe: impl Fn(Firmware, &str) -> Vec<String>,
) {
    let rounds = crate::rounds(USUAL_ROUNDS);
    let (mut runner, sinclair) = (seeded(rounds), sinclair_rom());
    let difference = |text: String| {
        let (ours, theirs) = (
            observe(Firmware::builtin(), &text),
            observe(sinclair.clone(), &text),
        );
        let (ours, theirs) = ours
            .iter()
            .zip(&theirs)
            .find(|(ours, theirs)| !agree(ours, theirs))?;
        Some(format!(
            "{text}\n  built-in: {ours}\n  Sinclair: {theirs}\n"
        ))
    };
    let texts = (0..rounds).map(|_| texts.new_tree(&mut runner).unwrap().current());
    let mut differences: Vec<String> = texts.filter_map(difference).collect();
    differences.sort_by_key(String::len);
    let shown = differences[..differences.len().min(MOST_SHOWN)].join("\n");
    assert!(
        differences.is_empty(),
        "{} of {rounds} differ:\n{shown}",
        differences.len()
    );
}

fn equal(ours: &str, theirs: &str) -> bool {
    ours == theirs
}

fn run(config: Config, firmware: Firmware, source: &str) -> Rig {
    let mut rig = Rig::with(config, firmware).opening(tape(source));
    rig.run("wait 100");
    rig
}

/// The screen, then each variable's bytes, then the size of the display file.
fn outcome(rig: &Rig) -> Vec<String> {
    let (memory, mut lines) = (rig.memory(), rows(rig));
    let word = |address| memory.word(address);
    lines.extend(memory.variables().map(|it| {
        format!(
            "{} {:02X?}",
            it.name,
            memory.between(it.address, it.address + it.size)
        )
    }));
    lines.push(format!(
        "display file of {} bytes",
        word(sysvar::VARS) - word(sysvar::D_FILE)
    ));
    lines
}

fn assignments(numbers: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    vec(numbers, 6).prop_map(|numbers| {
        let line = |((n, name), number)| format!("{n}0 LET {name}={number}\n{n}5 PRINT {name}\n");
        "1 FAST\n".to_owned() + &(1..).zip('A'..).zip(numbers).map(line).collect::<String>()
    })
}

fn programs(length: usize) -> impl Strategy<Value = String> {
    vec(grammar::statement(), 1..length).prop_map(|statements| grammar::program(&statements))
}

fn editor_outcome(rig: &Rig) -> Vec<String> {
    [
        rows(rig),
        vec![format!("{:02X?}", rig.memory().program_area())],
    ]
    .concat()
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn exact_arithmetic_matches_sinclair_bit_for_bit() {
    compare(
        assignments(grammar::exact_number()),
        equal,
        |firmware, source| outcome(&run(Config::default(), firmware, source)),
    );
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn functions_match_sinclair_to_the_last_digit_but_one() {
    compare(
        assignments(grammar::rounded_number()),
        nearly_equal,
        |firmware, source| rows(&run(Config::default(), firmware, source)),
    );
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn programs_match_sinclair() {
    compare(programs(14), equal, |firmware, source| {
        outcome(&run(Config::default(), firmware, source))
    });
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn programs_match_sinclair_with_a_collapsed_display_file() {
    let small = Config {
        ram: Ram::K2,
        ..Config::default()
    };
    compare(programs(7), equal, |firmware, source| {
        outcome(&run(small, firmware, source))
    });
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn the_syntax_check_matches_sinclair() {
    compare(
        grammar::damaged_statement(),
        equal,
        |firmware, statement| {
            let mut rig = Rig::new(firmware);
            rig.run(&format!(
                "wait\nenter FAST\nwait\nenter 10 {statement}\nwait"
            ));
            editor_outcome(&rig)
        },
    );
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn the_editor_matches_sinclair_after_every_key() {
    compare(grammar::keys(), equal, |firmware, keys| {
        let mut rig = Rig::new(firmware);
        rig.run("wait");
        let after = |(count, key): (u32, &str)| {
            rig.run(&format!("key {key}\nwait 20\nframes 5"));
            let lines = editor_outcome(&rig).into_iter().enumerate();
            lines.map(move |(row, text)| format!("after key {count}, row {row}: {text}"))
        };
        (1..).zip(keys.split(' ')).flat_map(after).collect()
    });
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn a_tape_saved_on_sinclair_continues_on_ours_and_the_other_way_round() {
    let source = "10 DIM A$(2,3)\n20 LET A$(2)=\"ABC\"\n30 FOR I=1 TO 3\n40 PRINT I;A$(2)\n\
                  50 IF I=2 THEN SAVE \"HALF\"\n60 NEXT I";
    let firmwares = [Firmware::builtin(), sinclair_rom()];
    for (saver, loader) in firmwares.iter().zip(firmwares.iter().rev()) {
        let first = run(Config::default(), saver.clone(), source);
        let saved = zeddy_tape::open(
            &zeddy_disk::Disk::default(),
            &first.path(&first.files()[0]),
            &Default::default(),
        )
        .unwrap();
        let mut second = Rig::new(loader.clone()).opening(saved);
        second.run("wait");
        assert_eq!(second.screen(), "1ABC\n2ABC\n3ABC\n0/60");
        assert_eq!(outcome(&second), outcome(&first));
    }
}
