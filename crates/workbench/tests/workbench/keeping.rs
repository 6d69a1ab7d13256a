//! Whatever ends or replaces a machine, it can be had again.

use std::time::Duration;

use crate::harness::Window;
use crate::keys::{TEXT_BOX, TYPE_BASIC_TAB};

/// A bare machine with the line `10 PRINT 81` typed into it.
pub(crate) fn with_typed_line() -> Window {
    let window = Window::open(&["--no-tape"]);
    window.wait_for_text("K");
    window.type_text("10p81\n");
    window.wait_for("the line in the listing", |window| {
        let screen = window.television();
        screen.lines().next()?.contains("PRINT 81").then_some(())
    });
    window
}

fn frames_in_gif(window: &Window) -> usize {
    let file = window.home.read("zeddy-1.gif").unwrap();
    let frames = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    frames.into_iter().map(Result::unwrap).count()
}

fn start_gif(window: &Window) {
    window.keys("shift+F12");
    window.wait_for("a GIF", |window| {
        window.home.has("zeddy-1.gif").then_some(())
    });
    window.keys("p");
    window.wait_for_text("PRINT L");
}

#[test]
fn resets_are_undone_one_after_another() {
    let window = with_typed_line();
    window.keys("ctrl+r");
    window.wait_for_bare_machine();
    window.type_text("20p82");
    window.wait_for_text("PRINT 82");
    window.keys("ctrl+r");
    window.wait_for_bare_machine();

    window.keys("ctrl+shift+t");
    window.wait_for_text("PRINT 82");
    window.keys("ctrl+shift+t");
    window.wait_for_text("PRINT 81");
    assert_eq!(window.log(), "");
}

#[test]
fn a_reset_is_undone_even_where_nothing_can_be_written() {
    let window = with_typed_line();
    window.home.write("kept", "a file in the folder's way");
    window.keys("ctrl+r");
    window.wait_for("a warning", |window| {
        window.log().contains("cannot be kept").then_some(())
    });
    window.wait_for_bare_machine();
    window.type_text("20p82");
    window.wait_for_text("PRINT 82");
    window.keys("ctrl+r");
    window.wait_for_bare_machine();

    for line in ["PRINT 82", "PRINT 81"] {
        window.keys("ctrl+shift+t");
        window.wait_for_text(line);
    }
    // Going further back has not cost the newer machine.
    window.keys("p");
    window.wait_for_text("PRINT L");
    window.keys("ctrl+shift+t");
    window.wait_for_text("PRINT 82");
}

#[test]
fn a_kept_machine_that_does_not_open_does_not_cost_the_running_one() {
    let window = with_typed_line().reopen(&["--no-tape"]);
    let whole = window.home.read(&window.home.list("kept")[0]).unwrap();
    window
        .home
        .write("kept/9-1.kept", &whole[..whole.len() - 9]);
    window.wait_for_bare_machine();
    window.type_text("20p82\n");
    window.wait_for_text("20>PRINT 82");
    window.keys("ctrl+shift+t ctrl+shift+t");
    window.wait_for_text("PRINT 81");
    assert!(window.log().contains("damaged"));

    window.keys("p");
    window.wait_for_text("PRINT L");
    window.keys("ctrl+shift+t");
    window.wait_for_text("PRINT 82");
}

#[test]
fn the_text_in_type_basic_outlasts_the_window_and_a_slip() {
    let open_box = |window: &Window| {
        window.wait_for_text("K");
        for (x, y) in [TYPE_BASIC_TAB, TEXT_BOX] {
            window.click(x, y);
        }
    };
    let window = Window::open(&["--no-tape"]);
    open_box(&window);
    window.type_text("print 6*7");
    let window = window.reopen(&["--no-tape"]);
    open_box(&window);
    window.keys("ctrl+Enter");
    window.wait_for_text("42");

    window.click(TEXT_BOX.0, TEXT_BOX.1);
    window.keys("ctrl+a x");
    let backup = window.wait_for("a backup", |window| window.home.text("type-basic.txt.bak"));
    assert_eq!(backup, "print 6*7");
}

#[test]
fn closing_unasked_keeps_the_machine_and_finishes_a_gif() {
    let window = with_typed_line();
    start_gif(&window);
    window.close().unwrap();
    assert!(frames_in_gif(&window) > 0);
    Window::open_in(window.home, &["--resume"]).wait_for_text("PRINT 81");
}

#[test]
fn a_crash_costs_at_most_a_minute() {
    let window = with_typed_line();
    window.pass(Duration::from_secs(60));
    Window::open_in(window.home, &["--resume"]).wait_for_text("PRINT 81");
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
    window.keys("Enter");
    // The cursor comes a moment after the question.
    let at_cursor = |window: &Window| {
        window.wait_for("FROM ? and its cursor", |window| {
            Some(window.television()).filter(|it| it.starts_with("FROM ?") && it.contains("\nL"))
        })
    };
    let left = at_cursor(&window);
    assert_eq!(at_cursor(&window.reopen(&[])), left);
}
