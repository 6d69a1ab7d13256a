//! Checkers has a layout of its own, and only while it is the program.

use zeddy_workbench::Request;

use super::*;
use crate::harness::layout_with;

fn wait_for_board(window: &Window, is_wanted: bool) {
    window.wait_for("the board to come or go", |it| {
        (Board::find(it).is_some() == is_wanted).then_some(())
    });
}

#[test]
fn what_is_arranged_for_other_programs_leaves_the_board_alone_and_the_other_way_round() {
    let window = Window::open_in(home_with(SETTINGS, layout_with(&["sound", "board"])), &[]);
    window.wait_for_tape(|_| true);
    window.keys("ctrl+3");
    wait_for_board(&window, false);
    window.wait_for_setting("\"basic\"");

    let other = window.reopen(&["--no-tape"]);
    other.wait_for_bare_machine();
    other.keys("ctrl+0");
    let settings = other.wait_for_setting("parts = []");
    assert!(settings.contains("\"basic\"") && !settings.contains("\"sound\""));
}

#[test]
fn a_layout_that_was_stored_with_the_boards_bytes_is_for_checkers_but_starts_with_no_settings_in_front()
 {
    let stored = "[layout]\nparts = [{ share = 300, panes = ['board-memory'] }, { share = 700, panes = ['board', 'sound'], front = 'sound' }]";
    let window = Window::open_in(home_with(SETTINGS, stored), &[]);
    window.wait_for_turn(|_| true);
    assert!(window.shot().text().is_none());
}

#[test]
fn full_screen_has_the_board_to_play_on() {
    let window = Window::open_in(
        home_with(TAPE, tape_with(NEARLY_A_KING)),
        &[TAPE, "--fullscreen"],
    );
    window.wait_for_turn(|pieces| pieces == "O24 X48 O88");
    window.click_square(88);
    window.click_square(79);
    window.wait_for_turn(|pieces| pieces.ends_with("O79"));
}

#[test]
fn another_program_that_is_typed_after_a_reset_has_no_board_and_no_title() {
    let window = Window::open(&[]);
    window.wait_for_tape(|_| true);
    window.keys("ctrl+r");
    window.wait_for_bare_machine();
    window.type_text("10 PRINT 7\n");
    wait_for_board(&window, false);
    let desktop = window.desktop();
    let mut titles = desktop
        .requests
        .iter()
        .filter(|it| matches!(it, Request::Title(_)));
    assert_eq!(titles.next_back(), Some(&Request::Title("Zeddy".into())));
}
