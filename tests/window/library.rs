//! The library, and what is kept for each game.

use std::fs;

use tempfile::TempDir;

use crate::harness::{Window, home_with, layout_with};

/// Shows its name, and then the last key that was pressed.
fn game(name: &str) -> String {
    format!("10 PRINT \"{name}\"\n20 PAUSE 4E4\n30 PRINT AT 1,0;\"<\";INKEY$;\">\"\n40 GOTO 20")
}

fn home() -> TempDir {
    let home = home_with("settings.toml", layout_with(&["deck"]));
    fs::create_dir(home.path().join("games")).unwrap();
    for name in ["ANT", "BEE", "COW"] {
        fs::write(home.path().join(format!("games/{name}.bas")), game(name)).unwrap();
    }
    home
}

pub(crate) fn wait_for_setting(window: &Window, text: &str) {
    window.wait_for(text, |window| {
        let settings = fs::read_to_string(window.path("settings.toml")).ok();
        settings?.contains(text).then_some(())
    });
}

/// A game has no place among the favourites or the recent ones until it has been tried.
fn browse(window: &Window) {
    window.wait_for("three pictures", |window| {
        let shot = window.shot();
        let row = (shot.width * 3 / 5..shot.width).map(|x| shot.at(x, 250) == 0xFF_FFFF);
        let row: Vec<bool> = row.collect();
        let pictures = row
            .chunk_by(|this, next| this == next)
            .filter(|run| run[0] && run.len() > 100);
        (pictures.count() == 3).then_some(())
    });
}

#[test]
fn games_are_found_started_and_marked_from_the_keyboard() {
    let window = Window::open_in(home(), &["games"]);
    browse(&window);
    window.keys("Right ctrl+d");
    wait_for_setting(&window, "favourite = true");
    window.type_text("ow\n");
    window.wait_for_text("COW");

    let window = window.reopen(&["--no-tape"]);
    window.keys("ctrl+l");
    browse(&window);
    window.keys("Tab Return");
    window.wait_for_text("BEE");
    window.keys("ctrl+l Tab Right Return");
    window.wait_for_text("COW");
    assert_eq!(fs::read_dir(window.path("games")).unwrap().count(), 3);
}

#[test]
fn each_game_has_its_own_slots_and_the_general_ones_still_open() {
    let window = Window::open_in(home(), &["games/ANT.bas"]);
    window.wait_for_text("ANT");
    window.xdotool(&["keydown", "a"]);
    window.wait_for_text("<A>");
    window.keys("F3");
    window.wait_for("a slot", |window| window.slot().exists().then_some(()));
    window.xdotool(&["keyup", "a"]);
    let ants = window.slot();
    assert_ne!(ants, window.path("slots/1.zxs"));

    fs::rename(window.path("games/ANT.bas"), window.path("other.bas")).unwrap();
    let window = window.reopen(&["games/BEE.bas"]);
    window.wait_for_text("BEE");
    window.keys("F4");
    window.xdotool(&["keydown", "b"]);
    assert!(window.wait_for_text("<B>").contains("BEE"));
    window.xdotool(&["keyup", "b"]);
    fs::copy(&ants, window.path("slots/1.zxs")).unwrap();
    window.keys("F4");
    window.wait_for_text("ANT");

    fs::remove_file(window.path("slots/1.zxs")).unwrap();
    let window = window.reopen(&["other.bas"]);
    window.wait_for_text("ANT");
    window.keys("F4");
    window.wait_for_text("<A>");
}

#[test]
fn the_arrows_press_the_keys_that_a_game_reads() {
    let window = Window::running(
        "10 PRINT AT 0,0;\"GO\"\n20 IF INKEY$=\"O\" THEN PRINT \"LEFT\"\n30 IF INKEY$=\"P\" THEN STOP\n40 GOTO 10",
    );
    window.wait_for_text("GO");
    window.wait_for("the suggested keys", |window| {
        window.xdotool(&["keydown", "Left", "sleep", "0.3", "keyup", "Left"]);
        window.television().contains("LEFT").then_some(())
    });
}
