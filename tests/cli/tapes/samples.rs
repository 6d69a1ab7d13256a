//! Files as people have them, from the command line.

use std::io::Write;
use std::process::Stdio;

use super::Home;

fn sample(name: &str) -> String {
    format!("{}/../tape/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn odd_tapes_run() {
    let home = Home::new();
    for (file, text) in [("old-tzx.tzx", "OLD"), ("short-gaps.wav", "QUICK")] {
        let screen = home.output(&["run", &sample(file), "-e", "wait", "-e", "screen"]);
        assert!(screen.starts_with(text), "{screen}");
    }
    let loader = sample("tiny-loader.p");
    let peeked = home.output(&["run", &loader, "-e", "frames 600", "-e", "peek $4300"]);
    assert_eq!(peeked.trim(), "42");
}

#[test]
fn a_lambda_program_is_named_and_not_run() {
    let (home, file) = (Home::new(), sample("lambda.p"));
    assert!(
        home.zeddy(&["info", &file])
            .output
            .contains("Needs      a Lambda 8300")
    );
    for command in ["run", "list"] {
        assert!(
            home.message(1, &[command, &file])
                .contains("a Lambda 8300 program")
        );
    }
}

#[test]
fn damaged_copies_convert_to_one_whole_program() {
    let home = Home::new();
    let account = home.message(0, &["convert", &sample("two-copies.flac"), "whole.p"]);
    assert!(account.contains("is whole, joined") && home.read("whole.p").len() == 973);

    home.write("hello.bas", "10 PRINT \"HELLO\"\n20 PRINT \"AGAIN\"");
    home.output(&["convert", "hello.bas", "hello.wav"]);
    home.output(&["convert", "hello.wav", "hello.p"]);
    for (name, start) in [("one.wav", 250_000), ("two.wav", 380_000)] {
        let mut recording = home.read("hello.wav");
        recording[start..start + 4000].fill(0);
        home.write(name, recording);
    }
    let account = home.message(0, &["convert", "one.wav", "two.wav", "joined.p"]);
    assert!(account.contains("in one.wav; addresses"), "{account}");
    assert_eq!(home.read("joined.p"), home.read("hello.p"));
}

#[test]
fn a_dash_is_standard_input() {
    let home = Home::new();
    let mut command = home.command(&["list", "-"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let recording = std::fs::read(sample("second.ogg")).unwrap();
    child.stdin.take().unwrap().write_all(&recording).unwrap();
    let listing = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(listing.trim(), "1 REM THE SECOND");
}

#[test]
fn a_zip_is_listed_and_one_game_is_run() {
    let (home, games) = (Home::new(), sample("games.zip"));
    let info = home.output(&["info", &games]);
    assert!(
        info.contains("1. \"330 CHECKERS\"") && info.contains("cut.p: truncated"),
        "{info}"
    );
    assert!(info.ends_with("Not programs: README.txt\n"), "{info}");
    for (wanted, text) in [("checkers", "CHECKERS"), ("menu", "DATA")] {
        let screen = home.output(&[
            "run",
            &games,
            "--program",
            wanted,
            "-e",
            "wait",
            "-e",
            "screen",
        ]);
        assert!(screen.starts_with(text), "{screen}");
    }
}

#[test]
fn a_programs_own_save_is_kept_as_a_signal() {
    let home = Home::new();
    let message = home.message(0, &["run", &sample("own-saver.bas"), "-e", "wait"]);
    assert!(message.contains("own-saver-signal.tzx"), "{message}");
    let tape = zeddy_tape::read(
        "a.tzx".as_ref(),
        &home.read("own-saver-signal.tzx"),
        &Default::default(),
    );
    let (_, pulses) = tape.unwrap().other_pulses().next().unwrap();
    // The routine saves the bytes 0 to 255, with a long pulse for a 1. The picture's last comes first.
    let bits: Vec<bool> = pulses
        .iter()
        .skip(3)
        .step_by(2)
        .map(|&high| high > 800)
        .collect();
    let bytes = bits
        .chunks_exact(8)
        .map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit)));
    assert!(bytes.skip(1).eq(1..=255), "{:?}", &pulses[..40]);
}

#[test]
fn a_program_that_only_reads_port_1f_gets_no_sound_board() {
    let home = Home::new();
    home.write(
        "port.bas",
        "1 REM \\DB\\1F\\4F\\06\\00\\C9\n2 PRINT USR 16514",
    );
    assert_eq!(home.output(&["run", "port.bas", "-e", "wait"]), "");
}
