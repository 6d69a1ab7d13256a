//! SAVE and LOAD from one run to the next.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::Home;

impl Home {
    /// Enters some lines in a run of its own, and returns how that ended.
    fn enter(&self, lines: &[&str], then: &str) -> crate::Outcome {
        let commands = lines
            .iter()
            .flat_map(|line| [format!("enter {line}"), "wait".into()]);
        self.write(
            "script",
            commands.chain([then.into()]).collect::<Vec<_>>().join("\n"),
        );
        self.zeddy(&["run", "--script", "script"])
    }
}

#[test]
fn load_gives_the_newest_save_of_an_earlier_run() {
    let home = Home::new();
    for (name, line) in [
        ("HI", 1),
        ("HI 2", 2),
        ("HI", 3),
        ("HI 2", 4),
        ("HI", 5),
        ("HI 3", 6),
    ] {
        let saved = home.enter(&[&format!("{line} CLS"), &format!("SAVE \"{name}\"")], "");
        assert_eq!(saved.status, 0);
    }
    for (name, listing) in [("HI", "5 CLS\n"), ("HI 2", "4 CLS\n"), ("HI 3", "6 CLS\n")] {
        let loaded = home.enter(&[&format!("LOAD \"{name}\"")], "list");
        assert_eq!(loaded.output, listing);
    }
}

#[test]
fn load_goes_by_numbers_and_whole_names_and_says_which_file_it_took() {
    let home = Home::new();
    for (name, line) in [("GAME", 1), ("GAME", 2), ("GAME+", 3), ("GAME?", 4)] {
        home.enter(&[&format!("{line} CLS"), &format!("SAVE \"{name}\"")], "");
    }
    // As if the folder had been copied, and this file had come last.
    let first = File::options()
        .write(true)
        .open(home.0.path().join("game.p"));
    let later = SystemTime::now() + Duration::from_secs(60);
    first.unwrap().set_modified(later).unwrap();

    for (name, line, file) in [
        ("GAME", 2, "game-2.p"),
        ("GAME+", 3, "game+.p"),
        ("GAME?", 4, "game~"),
        ("*GAME*", 2, "game-2.p, since no file has exactly that name"),
    ] {
        let loaded = home.enter(&[&format!("LOAD \"{name}\"")], "list");
        assert_eq!(loaded.output, format!("{line} CLS\n"));
        assert!(loaded.messages.contains(file), "{loaded:?}");
    }
    let script = ["wait", "enter LOAD \"GAME\"", "wait", "list"].map(|it| ["-e", it]);
    let opened = home.zeddy(&[&["run", "game.p"], script.as_flattened()].concat());
    assert_eq!(opened.output, "2 CLS\n");
}

#[test]
fn a_broken_newest_file_is_named() {
    let home = Home::new();
    home.enter(&["1 CLS", "SAVE \"A\""], "");
    home.write("a-2.p", &home.read("a.p")[..99]);
    let loaded = home.zeddy(&["run", "-e", "enter LOAD \"A\"", "-e", "wait 1"]);
    assert!(loaded.messages.contains("a-2.p: truncated"), "{loaded:?}");
}

#[test]
fn a_game_that_saves_itself_at_the_start_does_so_once() {
    let home = Home::new();
    home.write("game.bas", "1 SAVE \"X\"\n2 PRINT 7");
    let launch = || home.message(0, &["run", "game.bas", "-e", "wait"]);
    assert!(launch().contains("Saved"));
    assert!(launch().contains("already saved"));
    home.enter(&["5 CLS", "SAVE \"X\""], "");
    assert!(launch().ends_with("x.p"));
    assert_eq!(home.files(), ["game.bas", "script", "x-2.p", "x.p"]);
}

#[test]
fn a_save_that_goes_back_to_an_older_state_is_still_the_newest() {
    let home = Home::new();
    for line in ["1 CLS", "2 CLS", "1 CLS", "1 CLS"] {
        home.enter(&[line, "SAVE \"X\""], "");
    }
    assert_eq!(home.files(), ["script", "x-2.p", "x-3.p", "x.p"]);
    assert_eq!(home.enter(&["LOAD \"X\""], "list").output, "1 CLS\n");
}

#[test]
fn a_sequel_that_is_named_after_its_file_does_not_pass_for_a_later_save() {
    let home = Home::new();
    home.write("maze.bas", "1 CLS");
    home.write("maze 2.bas", "2 CLS");
    home.zeddy(&["convert", "maze 2.bas", "maze.bas", "."]);
    for (name, listing) in [("MAZE", "1 CLS\n"), ("MAZE 2", "2 CLS\n")] {
        let loaded = home.enter(&[&format!("LOAD \"{name}\"")], "list");
        assert_eq!(loaded.output, listing);
    }
}

#[test]
fn converting_to_a_folder_again_makes_no_copies() {
    let home = Home::new();
    home.write_fault("safety/loader-1.tzx");
    home.write_fault("safety/loader-2.tzx");
    let convert = || home.zeddy(&["convert", "loader-1.tzx", "loader-2.tzx", "out/"]);
    assert_eq!(convert().messages.matches("wrote").count(), 3);
    assert_eq!(convert().messages.matches("is there already").count(), 4);
    assert_eq!(home.files_in("out").len(), 3);
}
