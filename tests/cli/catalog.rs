//! `zeddy catalog` and `zeddy info --json`.

use std::fs;
use std::time::SystemTime;

use serde_json::{Value, json};

use crate::Home;

const RATE: usize = 44_100;

/// A listing of many lines, which differs from another `name`'s in all of them.
fn listing(name: &str) -> String {
    let name = name.to_uppercase();
    String::from_iter((1..=8).map(|line| format!("{line}0 PRINT \"{name} SAYS {line}\"\n")))
}

/// A side of ONE, TWO and THREE, with the signal lost for 0.3 s in TWO's lines. Returns when that is.
fn write_worn_side(home: &Home) -> f64 {
    for name in ["one", "two", "three"] {
        home.write(&format!("{name}.bas"), listing(name));
    }
    home.output(&["convert", "one.bas", "two.bas", "three.bas", "clean.wav"]);
    let at = facts(home, "clean.wav")[1]["at"].as_f64().unwrap() + 4.0;
    let mut sound = home.read("clean.wav");
    let start = 44 + 2 * (at * RATE as f64) as usize;
    sound[start..start + 2 * RATE * 3 / 10].fill(0);
    home.write("side.wav", sound);
    at
}

fn facts(home: &Home, file: &str) -> Value {
    serde_json::from_str(&home.zeddy(&["info", file, "--json"]).output).unwrap()
}

fn text(home: &Home, name: &str) -> String {
    String::from_utf8(home.read(name)).unwrap()
}

fn index(home: &Home) -> Value {
    serde_json::from_slice(&home.read("site/index.json")).unwrap()
}

fn column(programs: &Value, field: &str) -> Value {
    Value::from_iter(
        programs
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it[field].clone()),
    )
}

fn times(home: &Home) -> Vec<(String, SystemTime)> {
    let time = |name: &str| fs::metadata(home.0.path().join("site").join(name))?.modified();
    let timed = |name: String| (name.clone(), time(&name).unwrap());
    home.files_in("site").into_iter().map(timed).collect()
}

fn make_folder(home: &Home, name: &str) {
    fs::create_dir_all(home.0.path().join(name)).unwrap();
}

/// The dark pixels of a picture, which must have light ones too.
fn ink(home: &Home, name: &str) -> usize {
    let file = std::io::Cursor::new(home.read(name));
    let (mut reader, mut pixels) = (
        png::Decoder::new(file).read_info().unwrap(),
        vec![0; 320 * 240 * 3],
    );
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels.contains(&0xFF), "{name} is black");
    pixels.iter().filter(|&&sample| sample == 0).count() / 3
}

#[test]
fn a_worn_side_keeps_its_order_and_shows_its_damage() {
    let home = Home::new();
    let dropout_at = write_worn_side(&home);
    let outcome = home.zeddy(&["catalog", "side.wav", "site"]);
    assert_eq!(outcome.status, 1);
    let tally = "index.html: 3 programs: 2 whole, 1 damaged; 17 files written\n";
    assert!(outcome.messages.ends_with(tally), "{outcome:?}");

    let programs = index(&home);
    assert_eq!(programs, facts(&home, "side.wav"));
    assert_eq!(column(&programs, "name"), json!(["ONE", "TWO", "THREE"]));
    assert_eq!(
        column(&programs, "state"),
        json!(["whole", "damaged", "whole"])
    );
    assert_eq!(
        column(&programs, "at"),
        column(&facts(&home, "clean.wav"), "at")
    );
    home.output(&["convert", "three.bas", "three.p"]);
    assert_eq!(home.read("site/003-three.p"), home.read("three.p"));
    assert_eq!(text(&home, "site/003-three.bas"), listing("THREE"));
    let survives = text(&home, "site/002-two.damaged.bas");
    assert!(survives.contains("# Lost to damage") && survives.contains("TWO SAYS 8"));

    let page = text(&home, "site/002-two.damaged.html");
    for part in [
        "A dropout of 299 ms",
        "<polyline points=\"0,",
        ">1</text>",
        "src=\"002-two.damaged-fault-1.wav\"",
    ] {
        assert!(page.contains(part), "{part}");
    }
    // The excerpt is the recording's own samples, from before the dropout to after it.
    let (excerpt, side) = (
        home.read("site/002-two.damaged-fault-1.wav"),
        home.read("side.wav"),
    );
    let earliest = 44 + 2 * ((dropout_at - 0.6) * RATE as f64) as usize;
    let mut starts = (earliest..earliest + RATE / 5).step_by(2);
    assert!(starts.any(|start| side[start..].starts_with(&excerpt[44..])));
    assert!(excerpt.len() > 2 * RATE * 13 / 10);
    assert!(!text(&home, "site/001-one.html").contains("<audio"));
}

#[test]
fn a_second_recording_mends_the_first_and_both_keep_their_places() {
    let home = Home::new();
    home.write_fault("tapes/hole-early.flac");
    home.write_fault("tapes/hole-late.flac");
    let outcome = home.zeddy(&["catalog", "hole-early.flac", "hole-late.flac", "site"]);
    assert_eq!(outcome.status, 0, "{outcome:?}");
    let programs = index(&home);
    assert_eq!(column(&programs, "state"), json!(["joined", "joined"]));
    assert_eq!(
        column(&programs, "source"),
        json!(["hole-early.flac", "hole-late.flac"])
    );
    assert_eq!(column(&programs, "same_as"), json!([["#2"], ["#1"]]));
}

#[test]
fn a_doubtful_program_shows_its_fault_and_fails_nothing() {
    let home = Home::new();
    let start = 44 + 2 * (write_worn_side(&home) * RATE as f64) as usize;
    let mut sound = home.read("clean.wav");
    sound[start..start + 2 * RATE * 4 / 1000].fill(0);
    home.write("side.wav", sound);
    assert_eq!(home.zeddy(&["catalog", "side.wav", "site"]).status, 0);
    assert_eq!(index(&home)[1]["state"], "doubtful");
    assert!(text(&home, "site/002-two.html").contains("002-two-fault-1.wav"));
}

#[test]
fn every_field_of_checkers_and_a_picture_of_its_board() {
    let home = Home::new();
    home.write("checkers.p", zeddy_tapes::CHECKERS_P);
    let expected = json!([{
        "number": 1, "name": "CHECKERS", "source": "checkers.p", "at": null, "state": "whole",
        "size": 2800, "sha1": "d420ee3bbfe8eed20a2b1d93606984edf5b54bfc", "lines_sha1": "3ea7b0e2b59d07e4c131c98bd7716be907aa2091",
        "start_line": 5230, "smallest_ram": "16k", "needs": [], "sinclair_rom": false,
        "machine_code": [], "same_as": [], "near": [],
    }]);
    assert_eq!(facts(&home, "checkers.p"), expected);
    home.message(0, &["catalog", "checkers.p", "site"]);
    // The board has 36 black squares of 64 pixels.
    assert!(ink(&home, "site/001-checkers.png") > 36 * 64);
    assert!(!text(&home, "site/index.html").contains("no picture"));
}

#[test]
fn a_picture_is_never_blank_and_a_blank_screenshot_says_so() {
    let home = Home::new();
    home.write(
        "dark.bas",
        "10 FAST\n20 PRINT \"DRAWN IN THE DARK\"\n30 GOTO 30",
    );
    home.write("idle.bas", "10 FAST\n20 GOTO 20");
    home.message(0, &["catalog", "dark.bas", "idle.bas", "site"]);
    assert!(ink(&home, "site/001-dark.png") > 200 && ink(&home, "site/002-idle.png") > 100);
    let cards = text(&home, "site/index.html");
    let is_listed = |card: &str| card.contains("no picture");
    assert_eq!(
        Vec::from_iter(cards.split("<li ").skip(1).map(is_listed)),
        [false, true]
    );

    let message = home.message(
        0,
        &[
            "run",
            "dark.bas",
            "-e",
            "frames 300",
            "-e",
            "screenshot a.png",
        ],
    );
    assert!(message.contains("a.png: warning: the picture is blank") && message.contains("FAST"));
}

#[test]
fn the_smallest_ram_is_the_one_in_which_it_runs() {
    let home = Home::new();
    let cases = [
        ("10 PRINT \"HI\"", "1k"),
        (
            "5 DIM A(40)\n10 FOR I=1 TO 700\n20 PRINT \"X\";\n30 NEXT I",
            "2k",
        ),
        ("10 LET N=200\n20 DIM A(N)", "2k"),
        ("10 PRINT \"HI\"\n20 STOP\n30 DIM A(1000)", "16k"),
        ("10 POKE 100*INT (RND+300),1", "16k"),
        ("10 LET N=4000\n20 DIM A(N)", "32k"),
        ("10 DIM A(8000)", "48k"),
    ];
    make_folder(&home, "all");
    for (number, (listing, _)) in cases.iter().enumerate() {
        home.write(&format!("all/{number}.bas"), listing);
    }
    let found = column(&facts(&home, "all"), "smallest_ram");
    assert_eq!(found, json!(cases.map(|(_, ram)| ram)));
}

#[test]
fn machine_code_is_found_in_the_lines_and_in_a_run() {
    let home = Home::new();
    let calls = "1 REM \\C9\\C9\\C9\\C9\n10 FOR I=0 TO 1\n20 RAND USR (16514+I)\n30 NEXT I\n40 STOP\n50 RAND USR 16517";
    home.write("calls.bas", calls);
    assert_eq!(
        facts(&home, "calls.bas")[0]["machine_code"],
        json!([16514, 16515, 16517])
    );
}

#[test]
fn the_same_lines_and_most_of_them_are_found_here_and_elsewhere() {
    let home = Home::new();
    make_folder(&home, "had/old");
    let padded = |code: &str| format!("1 REM {}{}\n2 STOP\n", code.repeat(64), "\\00".repeat(640));
    home.write("a.bas", listing("A"));
    home.write("b.bas", listing("A") + "#!variables 66 81 00 00 00 00\n");
    home.write(
        "c.bas",
        listing("A")
            .replace("SAYS 3", "SINGS")
            .replace("0 P", "5 P"),
    );
    home.write("d.bas", padded("\\76\\3C"));
    home.write("had/old/first.bas", listing("A"));
    home.write("had/other.bas", listing("B"));
    home.write("had/zeros.bas", padded("\\76\\3D"));
    home.write("had/broken.p", "");
    let outcome = home.zeddy(&[
        "catalog",
        "a.bas",
        "b.bas",
        "c.bas",
        "d.bas",
        "site",
        "--against",
        "had",
    ]);
    assert_eq!(outcome.status, 0);
    assert!(outcome.messages.contains("broken.p"), "{outcome:?}");
    assert!(
        outcome
            .messages
            .contains("2 the same as another, 1 near another")
    );
    let (programs, first) = (
        index(&home),
        std::path::Path::new("had").join("old").join("first.bas"),
    );
    assert_eq!(
        column(&programs, "same_as"),
        json!([["#2", first], ["#1", first], [], []])
    );
    assert_eq!(
        column(&programs, "near"),
        json!([["#3"], ["#3"], ["#1", "#2", first], []])
    );
    assert_ne!(programs[0]["sha1"], programs[1]["sha1"]);
}

#[test]
fn running_again_changes_only_what_has_changed() {
    let home = Home::new();
    ["a", "b", "c"]
        .iter()
        .for_each(|it| home.write(&format!("{it}.bas"), listing(it)));
    // The site is inside its own source, and is not taken for more programs.
    let again = || home.message(0, &["catalog", ".", "site", "--against", "."]);
    assert!(again().ends_with("3 programs: 3 whole; 16 files written"));
    home.write("site/CNAME", "example.org");
    let before = times(&home);
    assert!(again().ends_with("no files written, 16 unchanged"));
    assert_eq!(times(&home), before);

    home.write("b.bas", listing("new"));
    fs::remove_file(home.0.path().join("c.bas")).unwrap();
    assert!(again().ends_with("6 files written, 6 unchanged, 4 removed"));
    let untouched = times(&home)
        .into_iter()
        .filter(|it| before.contains(it))
        .map(|it| it.0);
    let expected = [
        "001-a.bas",
        "001-a.html",
        "001-a.p",
        "001-a.png",
        "CNAME",
        "catalog.css",
        "player.js",
    ];
    assert_eq!(Vec::from_iter(untouched), expected);
}

#[test]
fn a_file_that_it_did_not_write_is_never_touched() {
    let home = Home::new();
    make_folder(&home, "site");
    home.write("a.bas", listing("a"));
    home.write("b.bas", listing("b"));
    home.write("site/index.html", "mine");
    let outcome = home.zeddy(&["catalog", "a.bas", "b.bas", "site"]);
    assert_eq!(outcome.status, 1);
    assert!(
        outcome
            .messages
            .contains("index.html: this is left as it is")
    );
    assert_eq!(text(&home, "site/index.html"), "mine");
    fs::remove_file(home.0.path().join("site/index.html")).unwrap();

    home.write("site/001-a.bas", "mended");
    home.write("site/002-b.bas", "mended");
    home.message(0, &["catalog", "a.bas", "b.bas", "site"]);
    // A ledger may have come from anywhere, and this row has the hash of an empty file.
    home.write("outside", "");
    let row = "da39a3ee5e6b4b0d3255bfef95601890afd80709 ../outside\n";
    home.write(
        "site/.catalog-files",
        text(&home, "site/.catalog-files") + row,
    );
    home.write("a.bas", listing("new"));
    assert_eq!(home.zeddy(&["catalog", "a.bas", "site"]).status, 1);
    assert_eq!(
        [text(&home, "site/001-a.bas"), text(&home, "site/002-b.bas")],
        ["mended"; 2]
    );
    assert!(home.files().contains(&"outside".to_owned()));
    assert!(!home.files_in("site").contains(&"002-b.p".to_owned()));
}

#[cfg(unix)]
#[test]
fn a_link_in_the_site_is_not_written_through() {
    let home = Home::new();
    make_folder(&home, "site");
    home.write("a.bas", listing("a"));
    std::os::unix::fs::symlink("../thesis", home.0.path().join("site/001-a.p")).unwrap();
    assert_eq!(home.zeddy(&["catalog", "a.bas", "site"]).status, 1);
    assert_eq!(home.files(), ["a.bas", "site"]);
}

#[test]
fn zips_and_folders_come_in_order_and_nothing_is_left_out_in_silence() {
    let home = Home::new();
    make_folder(&home, "all");
    for name in ["same-stem.zip", "custom-loader.tzx"] {
        home.write_fault(&format!("tapes/{name}"));
    }
    home.write("all/tape 10.bas", listing("ten"));
    home.write("all/tape 9.bas", listing("nine"));
    home.write("all/empty.p", "");
    home.write("all/notes.txt", "Wind the tape first.");
    let outcome = home.zeddy(&[
        "catalog",
        "all",
        "same-stem.zip",
        "custom-loader.tzx",
        "site",
    ]);
    assert_eq!(outcome.status, 1);
    assert!(
        outcome.messages.contains("empty.p: the file is empty")
            && !outcome.messages.contains("notes.txt")
    );
    let sources = column(&index(&home), "source")
        .to_string()
        .replace("\\\\", "/");
    let expected = json!([
        "all/tape 9.bas",
        "all/tape 10.bas",
        "same-stem.zip/maze.81",
        "same-stem.zip/o.p",
        "same-stem.zip/maze.p",
        "custom-loader.tzx"
    ]);
    assert_eq!(sources, expected.to_string());
    assert!(
        home.files_in("site")
            .iter()
            .any(|it| it.starts_with("006-") && it.ends_with(".tzx"))
    );
}

#[test]
fn a_slip_on_the_command_line_writes_nothing() {
    let home = Home::new();
    home.write("a.bas", listing("a"));
    home.write("b.bas", listing("b"));
    assert!(
        home.message(1, &["catalog", "a.bas", "b.bas"])
            .contains("b.bas: this is a file")
    );
    for missing in [&["a.bas", "c.bas"][..], &["--against", "c.bas", "a.bas"]] {
        let message = home.message(1, &[&["catalog"], missing, &["site"]].concat());
        assert_eq!(message, "zeddy: c.bas: no such file or folder");
    }
    assert_eq!(home.files(), ["a.bas", "b.bas"]);
}
