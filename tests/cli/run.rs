use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use zeddy_tapes::CHECKERS_P;

use crate::Home;

#[test]
fn checkers_comes_to_its_prompt_by_either_way_of_loading() {
    let home = Home::new();
    home.write("checkers.p", CHECKERS_P);
    for load in ["instant", "real"] {
        let screen = home.output(&[
            "run",
            "checkers.p",
            "--load",
            load,
            "-e",
            "wait",
            "-e",
            "screen",
        ]);
        assert_eq!(
            (screen.lines().count(), screen.lines().next()),
            (24, Some("FROM ?")),
            "{load}"
        );
    }
}

#[test]
fn commands_that_only_act_print_nothing() {
    let commands = [
        "wait",
        "poke 30000 1",
        "type PRINT",
        "key 1",
        "enter",
        "frames 2",
        "screenshot a.png",
        "break 1",
        "watch 1",
        "step",
        "back",
        "save-state s",
        "load-state s",
    ];
    let arguments: Vec<&str> = ["run"]
        .into_iter()
        .chain(commands.into_iter().flat_map(|command| ["-e", command]))
        .collect();
    assert_eq!(Home::new().output(&arguments), "");
}

#[test]
fn the_machine_flags_choose_the_machine() {
    let home = Home::new();
    let ask = |flags: &[&str]| {
        home.output(
            &[
                &[
                    "run",
                    "-e",
                    "wait",
                    "-e",
                    "peek RAMTOP+1",
                    "-e",
                    "peek MARGIN",
                ],
                flags,
            ]
            .concat(),
        )
    };
    assert_eq!(ask(&[]), "128\n55\n");
    assert_eq!(ask(&["--model", "ts1000", "--ram", "2K"]), "72\n31\n");
    assert_eq!(home.zeddy(&["run", "--ram", "3k"]).status, 2);
}

#[test]
fn no_run_leaves_a_tape_unstarted() {
    let home = Home::new();
    home.write("a.bas", "10 POKE 30000,1\n");
    let ask = |flags: &[&str]| {
        home.output(&[&["run", "a.bas", "-e", "wait", "-e", "peek 30000"], flags].concat())
    };
    assert_eq!([ask(&[]), ask(&["--no-run"])], ["1\n", "0\n"]);
}

#[test]
fn the_limit_ends_a_run_with_status_3() {
    let outcome = Home::new().zeddy(&[
        "run",
        "--limit",
        "9",
        "-e",
        "enter PAUSE 4E4",
        "-e",
        "line",
        "-e",
        "wait",
        "-e",
        "clock",
    ]);
    assert_eq!((outcome.status, outcome.output.as_str()), (3, "0\n"));
    assert_eq!(
        outcome.messages,
        "zeddy: wait: stopped at the limit of 9 emulated seconds (see --limit)\n"
    );
}

#[test]
fn an_error_in_a_script_gives_its_line() {
    let home = Home::new();
    home.write(
        "s.txt",
        "\u{FEFF}# a test\r\n\r\npeek 30000\r\nscren\r\nclock\r\n",
    );
    let outcome = home.zeddy(&["run", "--script", "s.txt", "-e", "poke 30000 5"]);
    assert_eq!((outcome.status, outcome.output.as_str()), (1, "5\n"));
    assert_eq!(
        outcome.messages,
        "zeddy: s.txt: line 4: there is no command `scren`; did you mean `screen`?\n"
    );
    assert!(
        home.message(1, &["run", "--script", "none.txt"])
            .contains("none.txt")
    );
}

#[test]
fn a_bad_tape_gets_one_line_that_names_it() {
    let home = Home::new();
    home.write("empty.p", "");
    home.write("short.p", &CHECKERS_P[..500]);
    home.write("big.p", CHECKERS_P);
    for (arguments, cause) in [
        (&["none.p"][..], "no such file"),
        (&["empty.p"], "empty"),
        (&["short.p"], "truncated"),
        (&["big.p", "--ram", "1k"], "needs 3K of RAM"),
    ] {
        let message = home.message(1, &[&["run"], arguments].concat());
        assert!(
            message.starts_with(&format!("zeddy: {}: ", arguments[0])) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn save_says_where_its_file_is() {
    let home = Home::new();
    let message = home.message(
        0,
        &[
            "run",
            "-e",
            "enter 10 CLS",
            "-e",
            "enter SAVE \"MINE\"",
            "-e",
            "wait",
        ],
    );
    assert!(
        message.starts_with("zeddy: Saved \"MINE\" as ") && message.ends_with("mine.p"),
        "{message}"
    );
    assert_eq!(home.output(&["run", "mine.p", "-e", "list"]), "10 CLS\n");
}

#[test]
fn a_snapshot_is_a_file_to_run_whatever_its_name() {
    let home = Home::new();
    home.output(&[
        "run",
        "-e",
        "enter LET A=81",
        "-e",
        "wait",
        "-e",
        "save-state kept",
    ]);
    assert_eq!(
        home.output(&["run", "kept", "-e", "wait", "-e", "print A"]),
        "81\n"
    );
}

#[test]
fn another_program_can_hold_a_conversation_and_hang_up() {
    let home = Home::new();
    let mut command = home.command(&["run", "--script", "-"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut commands = child.stdin.take().unwrap();
    writeln!(commands, "clock").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(answer.unwrap().unwrap(), "0");

    writeln!(commands, "peek 0 65536").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(
        (ended.status.code(), ended.stderr.as_slice()),
        (Some(0), &[][..])
    );
}

#[test]
fn help_has_examples() {
    for command in ["run", "rom"] {
        assert!(
            Home::new()
                .output(&[command, "--help"])
                .contains(&format!("Examples:\n  zeddy {command} "))
        );
    }
}
