//! Building, watching and testing a program.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::Home;

const MANUAL: &str = include_str!("../../docs/programming.md");

/// A folder with the manual's example files, each of which is the block after its name.
fn with_example() -> Home {
    let home = Home::new();
    for name in ["catch.asm", "catch.bas", "catch.test"] {
        let (_, after) = MANUAL.split_once(&format!("\n`{name}`")).unwrap();
        let block = after.split("```").nth(1).unwrap();
        home.write(name, block.split_once('\n').unwrap().1);
    }
    home
}

/// Runs a line as a shell does, with this build of Zeddy, and gives all that it prints.
fn shell(home: &Home, line: &str) -> String {
    let script = format!("zeddy() {{ \"$0\" \"$@\"; }}; exec 2>&1; {line}");
    let zeddy = home.command(&[]);
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script])
        .arg(zeddy.get_program())
        .current_dir(&home.0);
    shell.envs(
        zeddy
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    let output = shell.output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{line}: {printed}");
    printed
}

#[test]
fn the_manuals_game_goes_from_source_through_its_tests_to_a_page() {
    let home = with_example();
    for block in MANUAL.split("```console").skip(1) {
        for step in block.split("```").next().unwrap().split("\n$ ").skip(1) {
            let (line, printed) = step.split_once('\n').unwrap_or((step, ""));
            assert_eq!(shell(&home, line).trim_end(), printed.trim_end(), "{line}");
        }
    }
    assert!(
        String::from_utf8(home.read("catch.html"))
            .unwrap()
            .contains("<zeddy-player")
    );
    let film = home.read("catch.gif");
    let frames = gif::DecodeOptions::new()
        .read_info(&film[..])
        .unwrap()
        .into_iter();
    let delays: Vec<u16> = frames.map(|it| it.unwrap().delay).collect();
    assert!(
        delays.len() > 20 && (590..610).contains(&delays.iter().sum::<u16>()),
        "{delays:?}"
    );
    assert_eq!(
        home.read("catch.png")[16..24],
        [0, 0, 3, 192, 0, 0, 2, 208],
        "960 x 720"
    );

    let listing = String::from_utf8(home.read("catch.bas")).unwrap();
    home.write("catch.bas", listing.replace("SCORE+1", "SCORE+2"));
    let outcome = home.zeddy(&["run", "catch.bas", "--script", "catch.test"]);
    assert_eq!(outcome.status, 1);
    assert!(MANUAL.contains(&format!("\n{}\n", outcome.messages.lines().last().unwrap())));
}

#[test]
fn a_failure_shows_the_screen_row_by_row() {
    let home = Home::new();
    home.write("a.bas", "10 PRINT \"NO\"");
    let outcome = home.zeddy(&["run", "a.bas", "-e", "wait", "-e", "expect text \"YES\""]);
    let rows: Vec<&str> = outcome.messages.lines().skip(1).collect();
    assert_eq!(
        (outcome.status, rows),
        (1, vec!["zeddy:    0 | NO", "zeddy:   23 | 0/10"])
    );
}

#[test]
fn symbols_come_from_each_flag() {
    let home = Home::new();
    home.write("a.sym", "start 4082");
    home.write("b.sym", "4087 main");
    let mut arguments = [
        "run",
        "--symbols",
        "a.sym",
        "--symbols",
        "b.sym",
        "-e",
        "print main-start",
    ];
    assert_eq!(home.output(&arguments), "5\n");
    arguments[4] = "c.sym";
    assert_eq!(
        home.message(1, &arguments),
        "zeddy: c.sym: no such file or folder"
    );
}

struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn a_watch_runs_again_after_each_build_and_outlives_a_broken_one() {
    let home = Home::new();
    let save = |text: &str| {
        home.write("a.tmp", text);
        fs::rename(home.0.path().join("a.tmp"), home.0.path().join("a.bas")).unwrap();
    };
    save("10 LET A=1\n20 STOP");
    let (reader, writer) = std::io::pipe().unwrap();
    let arguments = [
        "run",
        "--watch",
        "a.bas",
        "-e",
        "break line 20",
        "-e",
        "wait",
        "--script",
        "-",
    ];
    let child = home
        .command(&arguments)
        .stdin(Stdio::piped())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn();
    let mut watching = Watching(child.unwrap());
    let mut input = watching.0.stdin.take().unwrap();
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    let mut next = || lines.next().unwrap();
    let (stop, done) = (
        "zeddy: Breakpoint 1: before line 20",
        "zeddy: done; watching a.bas",
    );

    assert_eq!([next(), next()], [stop, done]);
    writeln!(input, "print A").unwrap();
    assert_eq!(next(), "1");
    save("10 LET A=22\n20 STOP");
    assert_eq!([next(), next(), next()], [stop, "22", done]);
    save("");
    assert!(next().starts_with("zeddy: a.bas: "));
    assert_eq!(next(), "zeddy: failed; watching a.bas");
    writeln!(input, "print A+1").unwrap();
    assert_eq!(next(), "23");
}

#[test]
fn a_watch_sees_a_binary_that_was_missing_at_first() {
    let home = Home::new();
    home.write("a.bas", "1 REM \\{FILE code.bin}");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = home.command(&["run", "--watch", "a.bas", "-e", "peek 16514"]);
    let _watching = Watching(
        command
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap(),
    );
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    assert!(
        lines
            .next()
            .unwrap()
            .ends_with("code.bin: no such file or folder")
    );
    for byte in [7, 201] {
        assert!(lines.next().unwrap().ends_with("watching a.bas"));
        home.write("code.tmp", vec![byte; byte.into()]);
        fs::rename(
            home.0.path().join("code.tmp"),
            home.0.path().join("code.bin"),
        )
        .unwrap();
        assert_eq!(lines.next().unwrap(), byte.to_string());
    }
}

fn home_with_symbols() -> Home {
    let home = Home::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/faults/symbols");
    for file in std::fs::read_dir(folder).unwrap().flatten() {
        let contents = std::fs::read(file.path()).unwrap();
        home.write(&file.file_name().to_string_lossy(), contents);
    }
    home
}

#[test]
fn z88dks_map_holds_over_its_unlinked_table_in_any_order() {
    let home = home_with_symbols();
    for (flags, is_warned) in [
        (&["game.p"][..], false),
        (&["game.p", "--symbols", "game.sym"], true),
        (&["--symbols", "game.map", "--symbols", "game.sym"], true),
        (&["--symbols", "game.sym", "--symbols", "game.map"], true),
        (&["-e", "symbols game.map game.sym"], true),
    ] {
        let outcome = home.zeddy(&[&["run"], flags, &["-e", "print draw"]].concat());
        assert_eq!(outcome.output, format!("{}\n", 0x4094), "{outcome:?}");
        let warns = outcome.messages.contains("game.sym");
        assert_eq!(warns, is_warned, "{outcome:?}");
    }
    std::fs::remove_file(home.0.path().join("game.map")).unwrap();
    let outcome = home.zeddy(&["run", "game.p", "-e", "break draw"]);
    assert!(
        outcome.status == 1 && outcome.messages.contains("before linking"),
        "{outcome:?}"
    );
}

#[test]
fn pasmos_local_labels_pass_and_an_empty_sld_file_is_explained() {
    let home = home_with_symbols();
    let draw = home.output(&["run", "--symbols", "alocal.sym", "-e", "print draw"]);
    assert_eq!(draw, format!("{}\n", 0x40C5));
    let message = home.message(1, &["run", "-e", "symbols no-device.sld"]);
    assert!(message.contains("`DEVICE NOSLOT64K`"), "{message}");
}
