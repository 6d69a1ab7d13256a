//! However the process ends, the machine is kept.

use std::process::Command;
use std::{fs, thread};

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use crate::harness::{Window, zeddy};

const BUTTON: u32 = 0x0035_3942;

// Places in the window.
const QUIT_ANYWAY: (usize, usize) = (697, 428);

/// A bare machine with the line `10 PRINT 81` typed into it.
fn with_typed_line() -> Window {
    let window = Window::open(&["--no-tape"]);
    window.wait_for_text("K");
    window.type_text("10p81\n");
    window.wait_for("the line in the listing", |window| {
        let screen = window.television();
        screen.lines().next()?.contains("PRINT 81").then_some(())
    });
    window
}

fn resumed_listing(window: &Window) -> String {
    let mut run = zeddy(&window.path(""));
    let output = run
        .args(["run", "--resume", "-e", "list"])
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn frames_in_gif(window: &Window) -> usize {
    let file = fs::File::open(window.path("zeddy-1.gif")).unwrap();
    let frames = gif::DecodeOptions::new().read_info(file).unwrap();
    frames.into_iter().map(Result::unwrap).count()
}

fn start_gif(window: &Window) {
    window.keys("shift+F12");
    window.wait_for("a GIF", |window| {
        window.path("zeddy-1.gif").exists().then_some(())
    });
    window.keys("p");
    window.wait_for_text("PRINT L");
}

#[test]
fn a_signal_keeps_the_machine_and_finishes_a_gif() {
    thread::scope(|scope| {
        for signal in ["INT", "TERM", "HUP"] {
            scope.spawn(move || {
                let mut window = with_typed_line();
                start_gif(&window);
                let kill = format!("kill -{signal} {}", window.pid());
                assert!(
                    Command::new("sh")
                        .args(["-c", &kill])
                        .status()
                        .unwrap()
                        .success()
                );
                window.wait_for_exit();
                assert_eq!(resumed_listing(&window), "10 PRINT 81\n");
                assert!(frames_in_gif(&window) > 0);
            });
        }
    });
}

#[test]
fn a_lost_display_keeps_the_machine_and_finishes_a_gif() {
    let mut window = with_typed_line();
    start_gif(&window);
    window.xdotool(&["windowkill", &window.id()]);
    window.wait_for_exit();
    assert_eq!(resumed_listing(&window), "10 PRINT 81\n");
    assert!(frames_in_gif(&window) > 0);
}

#[test]
fn the_window_resumes_where_it_was_closed() {
    let window = with_typed_line().reopen(&["--resume"]);
    window.wait_for_text("PRINT 81");
}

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
    // The question dims the television one layout before its buttons are in place.
    window.wait_for("the question's buttons", |window| {
        (window.shot().at(QUIT_ANYWAY.0, QUIT_ANYWAY.1 - 9) == BUTTON).then_some(())
    });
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
