//! Opening the window, as the command line asks, and keeping its picture whole.

use std::fs;

use crate::harness::{Window, home_with, zeddy};
use crate::television::square;

#[test]
fn with_no_display_it_points_to_zeddy_run() {
    let home = tempfile::tempdir().unwrap();
    let output = zeddy(home.path()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(message.lines().count(), 1);
    assert!(message.contains("no display") && message.contains("zeddy run"));
}

#[test]
fn a_bad_file_is_refused_before_any_window_opens() {
    let home = home_with("empty.p", "");
    for name in ["empty.p", "missing.p"] {
        let output = zeddy(home.path()).arg(name).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            message.contains(name) && message.lines().count() == 1,
            "{message}"
        );
    }
}

#[test]
fn a_move_typed_at_checkers_is_played_and_answered() {
    let window = Window::open(&[]);
    // Keys that come before INPUT's cursor are lost, as on a real machine. A screenshot may also
    // catch a new question above the rest of the old screen, so the last row must match in full.
    let wait_for_question = |question: &str, cursor: &str| {
        window.wait_for(question, |window| {
            let screen = window.television();
            let has_cursor = screen.lines().last()?.trim() == cursor;
            (has_cursor && screen.contains(question)).then_some(screen)
        })
    };
    let before = wait_for_question("FROM ?", "L");
    assert_eq!([square(&before, 62), square(&before, 53)], ['O', ' ']);

    window.type_text("62\n");
    wait_for_question("TO ?", "L");
    window.type_text("53\n");
    wait_for_question("CAN YOU MOVE AGAIN ?", "\"L\"");
    window.keys("Return");
    let after = wait_for_question("FROM ?", "L");

    // The computer may have jumped into the square that was left.
    assert_ne!(square(&after, 62), 'O', "{after}");
    let men = |screen| {
        (11..89)
            .filter(|&at| square(screen, at) == 'X')
            .collect::<Vec<_>>()
    };
    assert_ne!(men(&after), men(&before));
    assert_eq!(window.stderr(), "");
}

#[test]
fn the_picture_comes_back_after_the_window_was_hidden() {
    let window = Window::running("10 PRINT \"STILL HERE\"");
    window.wait_for_text("0/10");
    let id = window.id();
    window.xdotool(&["windowunmap", "--sync", &id, "windowmap", "--sync", &id]);
    window.wait_for_text("STILL HERE");
}

fn wait_for_size(window: &Window, size: [usize; 2]) {
    window.wait_for("another size", |window| {
        let shot = window.shot();
        ([shot.width, shot.height] == size).then_some(())
    });
}

#[test]
fn it_survives_tiny_and_huge_sizes() {
    let mut window = Window::open(&[]);
    for [width, height] in [[1, 1], [40, 700], [900, 30], [9000, 2000], [1200, 800]] {
        window.xdotool(&[
            "windowsize",
            &window.id(),
            &width.to_string(),
            &height.to_string(),
        ]);
        wait_for_file(
            &window,
            "settings.toml",
            &format!("size = [{width}, {height}]"),
        );
    }
    window.wait_for_text("FROM ?");
    assert!(window.is_running(), "{}", window.stderr());
}

fn wait_for_file(window: &Window, name: &str, text: &str) {
    window.wait_for(text, |window| {
        fs::read_to_string(window.path(name)).ok()?.find(text)
    });
}

#[test]
fn it_fills_the_screen_and_goes_back_to_its_size() {
    let home = home_with(
        "settings.toml",
        "[window]\nlook = 'paper'\nsize = [1100, 700]\n",
    );
    let window = Window::open_in(home, &["--no-tape", "--fullscreen"]);
    window.wait_for("paper between two black bars", |window| {
        (window.shot().bounds_of(0xF2_EBD9)? == [40, 0, 1200, 900]).then_some(())
    });
    window.keys("alt+Return");
    wait_for_size(&window, [1100, 700]);
}

#[test]
fn a_watched_file_is_loaded_again_with_its_commands() {
    let listing = |letter: &str| format!("10 POKE 30000,{}", letter.as_bytes()[0]);
    let arguments = [
        "--watch",
        "a.bas",
        "-e",
        "wait",
        "-e",
        "save-bytes byte 30000 1",
    ];
    let window = Window::open_in(home_with("a.bas", listing("A")), &arguments);
    wait_for_file(&window, "byte", "A");
    fs::write(window.path("a.tmp"), listing("B")).unwrap();
    fs::rename(window.path("a.tmp"), window.path("a.bas")).unwrap();
    wait_for_file(&window, "byte", "B");
}

#[test]
fn a_folder_is_browsed_and_a_game_in_it_started() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("games")).unwrap();
    fs::write(home.path().join("games/ant.bas"), "10 PRINT \"ANT\"").unwrap();
    let window = Window::open_in(home, &["games"]);
    // Enter does nothing until the scan has found the game.
    window.wait_for("the game", |window| {
        window.keys("Return");
        fs::read_to_string(window.path("settings.toml"))
            .ok()?
            .find("ant.bas")
    });
}

#[test]
fn the_macos_bundle_claims_every_file_that_opens() {
    let claims = include_str!("../../packaging/Info.plist");
    let of_tapes = zeddy_tape::Format::extensions().map(|it| it.0);
    for extension in of_tapes.chain([zeddy_session::SNAPSHOT_EXTENSION]) {
        let claim = format!("<string>{extension}</string>");
        assert!(claims.contains(&claim), "{extension}");
    }
}
