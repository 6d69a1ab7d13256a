//! Quitting when the work cannot be kept.

use zeddy_workbench::{HostEvent, Request};

use crate::harness::{Window, home_with};
use crate::keeping::with_typed_line;

// Places in the window.
const QUIT_ANYWAY: (usize, usize) = (697, 428);

fn with_nowhere_to_keep_work() -> Window {
    let window = with_typed_line();
    window.home.write("kept", "a file in the folder's way");
    window
}

fn saved_listing(window: &Window) -> String {
    let saved = Window::open_in(window.home.clone(), &["zeddy-work.zxs"]);
    let session = saved.session();
    session
        .memory()
        .lines()
        .map(|line| format!("{}\n", line.to_string().trim()))
        .collect()
}

#[test]
fn the_window_stays_open_and_saves_the_work_elsewhere() {
    let window = with_nowhere_to_keep_work();
    window.keys("ctrl+q");
    window.wait_for_dialog();
    let question = window.shot();
    window.keys("Enter");
    // The browser is far wider than the question, and hides more of the television.
    window.wait_for("the browser", |window| {
        (window.shot().at(300, 300) != question.at(300, 300)).then_some(())
    });
    window.answer_browser("\n");
    assert!(window.has_quit());
    assert_eq!(saved_listing(&window), "10 PRINT 81\n");
}

#[test]
fn the_close_button_asks_each_time() {
    let window = with_nowhere_to_keep_work();
    window.send(HostEvent::CloseRequested);
    window.wait_for_dialog();
    window.keys("Escape");
    assert!(window.desktop().requests.contains(&Request::StayOpen));
    window.wait_for_text("PRINT 81");

    window.send(HostEvent::CloseRequested);
    window.wait_for_dialog();
    window.click(QUIT_ANYWAY.0, QUIT_ANYWAY.1);
    assert!(window.has_quit());
    assert!(!window.home.has("zeddy-work.zxs"));
}

#[test]
fn the_close_button_asks_nothing_if_the_work_is_kept() {
    let window = with_typed_line();
    window.send(HostEvent::CloseRequested);
    assert!(window.has_quit());
    assert_eq!(window.home.list("kept").len(), 1);
}

#[test]
fn closing_unasked_saves_the_work_where_save_would() {
    let window = with_nowhere_to_keep_work();
    window.close().unwrap();
    assert!(window.log().contains("zeddy-work.zxs"));
    assert_eq!(saved_listing(&window), "10 PRINT 81\n");
}

#[test]
fn closing_fails_if_the_work_can_go_nowhere() {
    let home = home_with("settings.toml", "[window]\nsave_folder = 'kept/work'\n");
    home.write("kept", "a file in the folder's way");
    let window = Window::open_in(home, &["--no-tape"]);
    window.type_text("10p81\n");
    window.wait_for_text("10>PRINT 81");
    assert!(window.close().is_err());
}
