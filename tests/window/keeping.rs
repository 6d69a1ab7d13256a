//! Whatever ends or replaces a machine, it can be had again.

use std::process::Command;
use std::{fs, thread};

use crate::harness::{Window, zeddy};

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

fn wait_for_bare_machine(window: &Window) {
    window.wait_for("a bare K", |window| {
        (window.television().trim() == "K").then_some(())
    });
}

#[test]
fn resets_are_undone_one_after_another() {
    let window = with_typed_line();
    window.keys("ctrl+r");
    wait_for_bare_machine(&window);
    window.type_text("20p82");
    window.wait_for_text("PRINT 82");
    window.keys("ctrl+r");
    wait_for_bare_machine(&window);

    window.keys("ctrl+shift+t");
    window.wait_for_text("PRINT 82");
    window.keys("ctrl+shift+t");
    window.wait_for_text("PRINT 81");
    assert_eq!(window.stderr(), "");
}

#[test]
fn a_reset_is_undone_even_where_nothing_can_be_written() {
    let window = with_typed_line();
    fs::write(window.path("kept"), "a file in the folder's way").unwrap();
    window.keys("ctrl+r");
    window.wait_for("a warning", |window| {
        window.stderr().contains("cannot be kept").then_some(())
    });
    window.keys("ctrl+shift+t");
    window.wait_for_text("PRINT 81");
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

#[test]
fn an_unfinished_game_goes_on() {
    let window = Window::open(&[]);
    window.wait_for_text("FROM ?");
    window.type_text("62\n53\n");
    window.wait_for_text("CAN YOU MOVE AGAIN ?");
    window.keys("Return");
    // The cursor comes a moment after the question.
    let at_cursor = |window: &Window| {
        window.wait_for("FROM ? and its cursor", |window| {
            Some(window.television()).filter(|it| it.starts_with("FROM ?") && it.contains("\nL"))
        })
    };
    let left = at_cursor(&window);
    assert_eq!(at_cursor(&window.reopen(&[])), left);
}
