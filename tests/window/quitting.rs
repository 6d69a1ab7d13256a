//! Quitting when the work cannot be kept.

use std::fs;
use std::process::Command;

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use crate::files::answer_browser;
use crate::harness::{Window, zeddy};
use crate::keeping::with_typed_line;

// Places in the window.
const QUIT_ANYWAY: (usize, usize) = (697, 428);

fn with_nowhere_to_keep_work() -> Window {
    let window = with_typed_line();
    fs::write(window.path("kept"), "a file in the folder's way").unwrap();
    window
}

/// The question dims the television.
fn wait_for_question(window: &Window) {
    window.wait_for("the question", |window| {
        window.shot().text_corner().is_none().then_some(())
    });
}

fn press_close_button(window: &Window) {
    let (connection, id) = window.connection();
    let [kind, close] = ["WM_PROTOCOLS", "WM_DELETE_WINDOW"].map(|name| {
        let atom = connection.intern_atom(false, name.as_bytes()).unwrap();
        atom.reply().unwrap().atom
    });
    let message = ClientMessageEvent::new(32, id, kind, [close, 0, 0, 0, 0]);
    let sent = connection.send_event(false, id, EventMask::NO_EVENT, message);
    sent.unwrap().check().unwrap();
}

fn saved_listing(window: &Window) -> String {
    let mut run = zeddy(&window.path(""));
    let output = run.args(["run", "zeddy-work.zxs", "-e", "list"]).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn the_window_stays_open_and_saves_the_work_elsewhere() {
    let mut window = with_nowhere_to_keep_work();
    window.keys("ctrl+q");
    wait_for_question(&window);
    let question = window.shot();
    window.keys("Return");
    // The browser is far wider than the question, and hides more of the television.
    window.wait_for("the browser", |window| {
        (window.shot().at(300, 300) != question.at(300, 300)).then_some(())
    });
    answer_browser(&window, "\n");
    assert!(window.wait_for_exit().success());
    assert_eq!(saved_listing(&window), "10 PRINT 81\n");
}

#[test]
fn the_close_button_asks_each_time() {
    let mut window = with_nowhere_to_keep_work();
    press_close_button(&window);
    wait_for_question(&window);
    window.keys("Escape");
    window.follow_reopening();
    window.wait_for_text("PRINT 81");

    press_close_button(&window);
    wait_for_question(&window);
    window.click(QUIT_ANYWAY.0, QUIT_ANYWAY.1);
    assert!(window.wait_for_exit().success());
    assert!(!window.path("zeddy-work.zxs").exists());
}

#[test]
fn the_close_button_asks_nothing_if_the_work_is_kept() {
    let mut window = with_typed_line();
    press_close_button(&window);
    assert!(window.wait_for_exit().success());
    assert_eq!(window.path("kept").read_dir().unwrap().count(), 1);
}

#[test]
fn a_signal_saves_the_work_where_save_would() {
    let mut window = with_nowhere_to_keep_work();
    let kill = format!("kill -TERM {}", window.pid());
    let killed = Command::new("sh").args(["-c", &kill]).status();
    assert!(killed.unwrap().success());
    assert!(window.wait_for_exit().success());
    assert!(window.stderr().contains("zeddy-work.zxs"));
    assert_eq!(saved_listing(&window), "10 PRINT 81\n");
}
