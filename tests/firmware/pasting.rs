//! Pasting, which stores most lines with no typing, against typing every key.
//!
//! `ZEDDY_TEST_ROUNDS` sets how many random listings.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use zeddy_basic::{syntax, sysvar};
use zeddy_machine::{CLOCK_HZ, Config, Ram};
use zeddy_session::Firmware;

use crate::differential::grammar;
use crate::rig::{Rig, disguised, seeded};
use crate::rounds;

on_each_firmware!(
    random_listings_give_what_typing_gives,
    memory_runs_out_where_it_does_in_typing,
    a_long_listing_takes_seconds_and_ends_on_the_screen_that_typing_leaves,
    lines_go_to_an_input_or_after_what_is_already_typed,
    a_paste_is_replayed_and_survives_a_snapshot,
    pasted_lines_are_unsaved_work,
);

/// Statements whose keys do not give their codes, or that the two firmwares judge differently.
const CORNERS: &[&str] = &[
    "PRINT (1) =1",
    "PRINT 1 2 . 5 E 1",
    "PRINT 1E39",
    "PRINT 1E-39;.;1E",
    "PRINT SUM(1)",
    "IF 1 THEN",
    "IF 1 THEN 20",
    "IF 1 THEN X",
    "IF 1 THEN REM 1.5",
    "PRINT \"\\DEX\"",
    "PRINT \"\\DE\\F5\"",
    "REM \\DE1A",
    "REM \\F5\\E3",
    "REM A\\76B",
    "REM",
    "INPUT A$(2)",
    "SAVE \"A\"",
    "RUN 1.5",
    "DIM A$(2,3)",
    "LPRINT INKEY$;PI",
];

fn text_of_any_codes() -> impl Strategy<Value = String> {
    let codes = Vec::from_iter((0..=u8::MAX).filter(|&code| syntax::can_be_typed(code)));
    vec(select(codes), 0..5).prop_map(|it| it.iter().map(|it| format!("\\{{{it}}}")).collect())
}

/// So few numbers that lines are often replaced and deleted.
fn line() -> impl Strategy<Value = String> {
    let statement = prop_oneof![
        20 => grammar::statement(),
        6 => grammar::exact_number().prop_map(|it| format!("LET A={it}")),
        6 => Just(String::new()),
        2 => text_of_any_codes().prop_map(|it| format!("REM {it}")),
        2 => select(CORNERS).prop_map(str::to_owned),
        2 => grammar::damaged_statement(),
    ];
    let number = prop_oneof![
        60 => "[1-9]|[12]0",
        2 => "007|1 2|9999|10000",
    ];
    (number, statement).prop_map(|(number, statement)| format!("{number} {statement}"))
}

fn prepared(firmware: &Firmware, ram: Ram, commands: &str) -> Rig {
    let config = Config {
        ram,
        ..Config::default()
    };
    let mut rig = Rig::with(config, firmware.clone());
    rig.run("wait");
    rig.enter(commands);
    rig
}

fn paste(rig: &mut Rig, lines: &[String]) {
    let text = lines.join("\n") + "\n";
    rig.session.keyboard().paste(&text).unwrap();
    rig.run("wait");
}

/// What a listing has left, and the T-states that it took.
fn outcome(rig: &Rig, start: u64) -> (String, u64) {
    let memory = rig.memory();
    let state = format!(
        "{:02X?}\n{:02X?}\nline {}, refused: {}",
        memory.program_area(),
        memory.variable_area(),
        memory.word(sysvar::E_PPC),
        rig.typed()
    );
    (state, rig.machine().clock() - start)
}

struct Comparison {
    is_refused: bool,
    is_quicker: bool,
}

/// Types some lines, as far as the first that is refused, and then pastes them instead.
/// `None` if typing crashes the machine, as it can the Sinclair ROM when memory is full.
#[track_caller]
fn compare(rig: &mut Rig, lines: &[String]) -> Option<Comparison> {
    let (ready, start) = (rig.session.clone(), rig.machine().clock());
    for line in lines {
        if rig.typed().is_empty() {
            let keys = format!("{}\n", line.trim());
            rig.session.keyboard().type_text(&keys).unwrap();
            rig.run("wait 600");
            rig.session.now().is_ready().then_some(())?;
        }
    }
    let (typed, typing_time) = outcome(rig, start);
    rig.session = ready;
    rig.notices();
    paste(rig, lines);
    let (pasted, pasting_time) = outcome(rig, start);
    assert_eq!(pasted, typed, "{}", lines.join("\n"));
    let is_refused = !rig.typed().is_empty();
    let is_refusal = |notice: &String| notice.contains("did not accept");
    assert_eq!(rig.notices().iter().any(is_refusal), is_refused);
    Some(Comparison {
        is_refused,
        is_quicker: 2 * pasting_time < typing_time,
    })
}

fn random_listings_give_what_typing_gives(firmware: Firmware) {
    let rounds = rounds(40);
    let (mut runner, listings) = (seeded(rounds), vec(line(), 5..16));
    let starts = [
        (Ram::K16, ""),
        (Ram::K16, "FAST\nLET A$=\"KEPT\""),
        (Ram::K16, "FAST\n5 GOSUB 8\n8 SCROLL\nRUN"),
        (Ram::K16, "FAST\n3 REM\n4 REM\n6 REM\nPOKE 16510,5"),
        (Ram::K32, "LET A=1"),
    ];
    let starts = starts.map(|(ram, commands)| prepared(&firmware, ram, commands).session);
    let (mut rig, mut refused, mut quicker) = (Rig::new(firmware), 0, 0);
    for start in starts.iter().cycle().take(rounds as usize) {
        rig.session = start.clone();
        let lines = listings.new_tree(&mut runner).unwrap().current();
        let comparison = compare(&mut rig, &lines).unwrap();
        refused += u32::from(comparison.is_refused);
        quicker += u32::from(comparison.is_quicker);
    }
    assert!(refused > rounds / 10, "{refused} had a refused line");
    assert!(quicker > rounds / 2, "{quicker} were quicker");
    for corner in CORNERS {
        rig.session = starts[1].clone();
        compare(&mut rig, &["1 CLS".into(), format!("2 {corner}")]).unwrap();
    }
}

fn memory_runs_out_where_it_does_in_typing(firmware: Firmware) {
    let rounds = rounds(40) / 4;
    let (mut runner, statements) = (seeded(rounds), vec(grammar::statement(), 60));
    let starts = [
        (Ram::K16, "FAST\nDIM Z$(14500)"),
        (Ram::K16, "FAST\nDIM Z$(14900)"),
        (Ram::K16, "FAST\nDIM Z$(15200)"),
        (Ram::K1, "FAST"),
    ];
    let mut compared = 0;
    for (ram, commands) in starts.into_iter().cycle().take(rounds as usize) {
        let statements = statements.new_tree(&mut runner).unwrap().current();
        let lines = (1..).zip(statements).map(|(n, it)| format!("{n} {it}"));
        let (mut rig, lines) = (prepared(&firmware, ram, commands), Vec::from_iter(lines));
        if compare(&mut rig, &lines).is_some() {
            assert!((1..lines.len()).contains(&rig.memory().lines().count()));
            compared += 1;
        }
    }
    assert!(compared >= rounds * 9 / 10, "{compared} were compared");
}

fn numbered_lines(count: u16) -> Vec<String> {
    let line = |n| format!("{n}0 PRINT {n}.1;\"{}\"", "X".repeat(usize::from(n % 30)));
    (1..=count).map(line).collect()
}

fn a_long_listing_takes_seconds_and_ends_on_the_screen_that_typing_leaves(firmware: Firmware) {
    let lines = numbered_lines(60);
    let (mut typed, mut pasted) = (Rig::new(firmware.clone()), Rig::new(firmware));
    typed.enter(&lines.join("\n"));
    let file = pasted.write("long.bas", lines.join("\n"));
    pasted.run(&format!("paste {file}"));
    assert_eq!(pasted.screen(), typed.screen());
    assert!(pasted.machine().clock() < 10 * CLOCK_HZ);
}

fn lines_go_to_an_input_or_after_what_is_already_typed(firmware: Firmware) {
    let lines = |text: &str| Vec::from_iter(text.lines().map(str::to_owned));
    for firmware in [disguised(&firmware), firmware] {
        let mut rig = Rig::new(firmware);
        rig.run("wait\ntype 1");
        let text = "0 INPUT A\nA TITLE\n\n20 PRINT A\nRUN\n20\n30 CLS";
        paste(&mut rig, &lines(text));
        assert_eq!(
            rig.run("list\nprint A"),
            "10 INPUT A\n20 PRINT A\n30 CLS\n20"
        );
        assert_eq!(
            rig.notices(),
            ["Left out a line that is not BASIC: A TITLE"]
        );
    }
}

fn a_paste_is_replayed_and_survives_a_snapshot(firmware: Firmware) {
    let mut rig = prepared(&firmware, Ram::K16, "");
    let (start, file) = (rig.machine().clock(), rig.path("pasting.zxs"));
    let text = numbered_lines(30).join("\n");
    rig.session.keyboard().paste(&text).unwrap();
    rig.run(&format!("save-state {}\nwait", file.display()));
    let (end, memory) = (rig.machine().clock(), rig.machine().memory().to_vec());
    assert_eq!(rig.memory().lines().count(), 30);

    assert_eq!(rig.run(&format!("seek {start}\nlist")).lines().count(), 0);
    rig.run(&format!("seek {end}"));
    assert!(rig.machine().memory()[..] == memory);
    rig.run(&format!("load-state {}\nwait", file.display()));
    assert!(rig.machine().memory()[..] == memory);
}

fn pasted_lines_are_unsaved_work(firmware: Firmware) {
    for commands in ["wait", "frames 1"] {
        let mut rig = Rig::new(firmware.clone());
        rig.run(commands);
        paste(&mut rig, &numbered_lines(2));
        assert!(rig.session.copy_to_keep().has_unsaved_program);
    }
}
