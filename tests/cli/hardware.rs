//! Automatic set-up, and the flags that override it.

use crate::Home;

fn home_with(listing: &str) -> Home {
    let home = Home::new();
    home.write("test.bas", listing);
    home
}

/// The first row of the screen, and the messages, when `test.bas` has run.
fn run(home: &Home, flags: &[&str]) -> (String, String) {
    let outcome = home.zeddy(&[&["run", "test.bas", "-e", "wait", "-e", "screen"], flags].concat());
    assert_eq!(outcome.status, 0, "{outcome:?}");
    (
        outcome.output.lines().next().unwrap().trim_end().to_owned(),
        outcome.messages,
    )
}

#[test]
fn what_a_program_reaches_for_is_fitted_unless_a_flag_says_otherwise() {
    let home = home_with("10 POKE 12288,PEEK 4096=0\n20 PRINT PEEK 12288=PEEK 4096");
    let told = "zeddy: Fitted RAM at 8-16K: the program writes to $3000\n";
    assert_eq!(run(&home, &[]), ("0".into(), told.into()));
    assert_eq!(run(&home, &["--low-ram"]), ("0".into(), String::new()));
    for flag in ["--low-ram=off", "--ram=16k"] {
        let (is_mirror, messages) = run(&home, &[flag]);
        assert_eq!(is_mirror, "1");
        assert!(
            messages.contains("RAM at 8-16K, which is switched off"),
            "{messages}"
        );
    }
}

#[test]
fn a_program_over_16k_gets_its_ram_and_ramtop() {
    let padding: String = (1..=20)
        .map(|line| format!("{line} REM {}\n", "X".repeat(1000)))
        .collect();
    let home = home_with(&format!("{padding}30 PRINT PEEK 16389"));
    let (ramtop_page, messages) = run(&home, &[]);
    assert_eq!(ramtop_page, "192");
    assert!(
        messages.starts_with("zeddy: Fitted 32K of RAM: the program has 2"),
        "{messages}"
    );
    assert!(
        home.message(1, &["run", "test.bas", "--ram", "16k"])
            .contains("the machine has 16K")
    );
}

#[test]
fn ramtop_and_the_television_standard_can_be_chosen() {
    let home = home_with("10 PRINT PEEK 16389;\" \";PEEK 16424");
    assert_eq!(run(&home, &["--ramtop", "26368"]).0, "103 55");
    assert_eq!(run(&home, &["--hz", "60"]).0, "128 31");
    assert_eq!(run(&home, &["--model", "ts1500"]).0, "128 31");
    assert_eq!(run(&home, &["--model", "ts1000", "--hz", "50"]).0, "128 55");
}

#[test]
fn a_raised_ramtop_brings_its_ram() {
    let home = home_with("10 DIM A(4000)\n20 PRINT PEEK 16389");
    let (_, advice) = run(&home, &[]);
    assert!(advice.contains("a RAMTOP of 49152"), "{advice}");
    let told = "zeddy: Fitted 32K of RAM: RAMTOP is 49152\n";
    assert_eq!(
        run(&home, &["--ramtop", "49152"]),
        ("192".into(), told.into())
    );
}

#[test]
fn a_program_that_insists_on_a_lower_ramtop_gets_it() {
    for (check, flags, page) in [
        ("16389>103 THEN PRINT \"LOWER RAMTOP\";X", &[][..], "103"),
        ("16389<>120 THEN STOP", &[], "120"),
        ("16388+256*PEEK 16389=31744 THEN GOTO 20", &[], "124"),
        ("16389=120 THEN GOTO 20", &["--ramtop", "25600"], "100"),
        ("16389=120 THEN GOTO 20", &["--ram", "2k"], "72"),
        // These only ask how much RAM there is, or for less than the program takes.
        ("16389>100 THEN LET BIG=1", &[], "128"),
        ("16389=68 THEN STOP", &[], "128"),
        ("16389=65 THEN STOP", &[], "128"),
    ] {
        let home = home_with(&format!("10 IF PEEK {check}\n20 PRINT PEEK 16389"));
        assert_eq!(run(&home, flags).0, page, "{check}");
    }
    let (_, told) = run(&home_with("10 IF PEEK 16389<>120 THEN STOP"), &[]);
    assert_eq!(
        told,
        "zeddy: Fitted a RAMTOP of 30720: line 10 checks for it\n"
    );
}

#[test]
fn a_board_that_only_the_listing_shows_is_named() {
    let (_, told) = run(
        &home_with("10 LET S=49149\n20 IF 0 THEN STOP\n30 POKE S,1"),
        &[],
    );
    assert!(
        told.contains("a DCP speech synthesiser, which Zeddy does not emulate"),
        "{told}"
    );
    let (_, told) = run(&home_with("10 IF 0 THEN LOAD *128C"), &[]);
    assert!(told.contains("an SD81 Booster"), "{told}");
}

#[test]
fn info_says_what_a_tape_needs_and_why() {
    for (listing, need) in [
        ("10 PRINT", "nothing beyond a 16K machine"),
        (
            "10 INPUT A$\n20 LPRINT A$",
            "a printer: the program uses port $FB",
        ),
        (
            r"10 REM \{1}\{239}\{127}",
            "Chroma 81 colour: the program has code for port $7FEF",
        ),
        (
            "1 REM \\{211}\\{63}\\{201}\n2 RAND USR 16514",
            "a speech synthesiser, which Zeddy does not",
        ),
        (
            "10 RAND USR 4000",
            "a Sinclair ROM: the program enters the ROM at $0FA0",
        ),
        (
            "10 RAND USR 8190",
            "a ZXpand: the program calls its routine at $1FFE",
        ),
        (
            "10 STOP\n20 PRINT PEEK 7679",
            "a ZXpand: line 20 looks for one",
        ),
        ("10 STOP\n20 IF A THEN COPY", "a printer: line 20 uses it"),
        (
            "10 STOP\n20 POKE 32767,7\n30 POKE 32766,254",
            "a QS sound board: the program POKEs",
        ),
        (
            "10 STOP\n20 POKE 32767,1\n30 POKE 32766,2",
            "nothing beyond a 16K machine",
        ),
        (
            "10 POKE 8738,5\n20 POKE 40000,5",
            "nothing beyond a 16K machine",
        ),
        (
            "10 POKE 8738,5\n20 PRINT PEEK 8738",
            "RAM at 8-16K: the program writes to $2222",
        ),
        (
            "10 FOR A=8192 TO 8400\n20 POKE A,5\n30 NEXT A",
            "RAM at 8-16K",
        ),
        (
            "10 FOR A=32567 TO 32766\n20 POKE A,INT (RND*18+6)\n30 NEXT A",
            "nothing beyond a 16K machine",
        ),
        (
            "10 POKE 20000,1\n20 POKE 20001,239\n30 POKE 20002,127",
            "Chroma 81 colour",
        ),
        ("10 LET A$=\"3E2101EF7FED79\"", "Chroma 81 colour"),
        (
            "10 LPRINT \"GET PARAM\"",
            "a ZXpand: line 10 is one of its statements",
        ),
        (
            "10 DIM A(4000)",
            "more RAM, perhaps: the program stops with report 4",
        ),
    ] {
        let report = home_with(listing).output(&["info", "test.bas"]);
        assert!(report.contains(need), "{report}");
    }
}

#[test]
fn a_program_needs_what_it_loads_and_not_what_its_neighbour_does() {
    for (first, needs) in [("10 PRINT", 1), ("10 LOAD \"\"", 2)] {
        let home = home_with(first);
        home.write("next.bas", "10 REM \\01\\EF\\7F\n20 STOP\n30 LPRINT");
        home.output(&["convert", "test.bas", "next.bas", "both.tzx"]);
        let report = home.output(&["info", "both.tzx"]);
        for need in ["a printer", "Chroma"] {
            assert_eq!(report.matches(need).count(), needs, "{report}");
        }
    }
}

#[test]
fn a_part_is_found_however_far_along_the_tape_it_is() {
    for (first, loads) in [("10 PRINT", false), ("10 LOAD \"LAST\"", true)] {
        let home = home_with(first);
        home.write("other.bas", "10 CLS");
        home.write("last.bas", "10 REM \\01\\EF\\7F");
        home.output(&["convert", "test.bas", "other.bas", "last.bas", "all.tzx"]);
        let report = home.output(&["info", "all.tzx"]);
        let of_first = report.split("\n2. ").next().unwrap();
        assert_eq!(of_first.contains("Chroma"), loads, "{report}");
    }
}

#[test]
fn a_ts1500_s_snapshot_has_its_own_16k_and_its_pack() {
    let home = Home::new();
    home.write("ts.z81", include_str!("../faults/ts1500-32k.z81"));
    assert_eq!(home.output(&["run", "ts.z81", "-e", "peek $9000"]), "85\n");
}

#[test]
fn the_trial_run_of_a_program_that_saves_leaves_no_file() {
    let home = home_with("10 SAVE \"COPY\"");
    home.output(&["info", "test.bas"]);
    assert_eq!(home.0.path().read_dir().unwrap().count(), 1);
}
