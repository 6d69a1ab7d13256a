//! The editor of the machine's program.

use std::time::Duration;

use zeddy_workbench::HostEvent;

use crate::harness::{Window, home_with};
use crate::keys::{TEXT_BOX, TYPE_BASIC_TAB};

// Places in the window.
const NEW_PROGRAM: (usize, usize) = (845, 86);
const GRAPHICS: (usize, usize) = (990, 86);
const FIRST_GRAPHIC: (usize, usize) = (722, 637);

fn editing(window: Window) -> Window {
    window.pass(Duration::from_secs(2));
    for (x, y) in [TYPE_BASIC_TAB, TEXT_BOX] {
        window.click(x, y);
    }
    window
}

/// The editor's text. It leaves the keyboard with the machine.
fn text(window: &Window) -> String {
    window.pass(Duration::from_secs(3));
    window.click(TEXT_BOX.0, TEXT_BOX.1);
    window.keys("ctrl+a ctrl+c Escape");
    window.desktop().clipboard.clone()
}

#[test]
fn it_runs_with_one_key_and_takes_in_what_is_typed_on_the_machine() {
    let window = editing(Window::open(&["--no-tape"]));
    window.type_text("# Mine\n10 print 6*7\n20 print 1\n");
    window.keys("F5");
    assert!(window.wait_for_text("0/20").starts_with("42 "));
    window.type_text("20\n5p5\n");
    assert_eq!(text(&window), "# Mine\n5 PRINT 5\n10 print 6*7\n");
    assert_eq!(window.log(), "");
}

#[test]
fn a_listing_keeps_its_binary_though_the_program_pokes_it() {
    let source = "1 REM \\{FILE code.bin}\n10 POKE 16515,7\n20 PRINT USR 16514\n";
    let home = home_with("program.bas", source);
    home.write("code.bin", [0x01, 0, 0, 0xC9]);
    let window = editing(Window::open_in(home, &["program.bas"]));
    window.home.write("code.bin", [0x01, 0, 1, 0xC9]);
    window.keys("F5");
    window.wait_for_text("263");
    assert_eq!(text(&window), source);
}

#[test]
fn a_line_that_the_zx81_would_refuse_is_not_run() {
    let window = editing(Window::running("10 PRINT \"OLD\""));
    window.type_text("\n20 PRINT 1+");
    window.keys("F5");
    window.pass(Duration::from_secs(2));
    assert!(window.television().contains("0/10"));
    window.type_text("1");
    window.keys("F5");
    window.wait_for_text("0/20");
}

#[test]
fn a_listing_is_saved_to_its_own_file_with_its_comments() {
    let window = editing(Window::running("# Why\n10 print 1\n"));
    window.type_text("20 print 2");
    window.keys("ctrl+s");
    assert_eq!(
        window.home.text("program.bas").unwrap(),
        "# Why\n10 print 1\n20 print 2"
    );
    assert!(!window.home.has("program.bas.bak"));

    window.home.write("program.bas", "10 REM FROM ELSEWHERE");
    window.keys("ctrl+s");
    assert_eq!(
        window.home.text("program.bas.bak").unwrap(),
        "10 REM FROM ELSEWHERE"
    );
}

#[test]
fn a_program_that_was_typed_on_the_machine_saves_as_text_or_as_a_tape() {
    for name in ["mine.bas", "mine.p"] {
        let window = crate::keeping::with_typed_line();
        window.keys("ctrl+s");
        window.wait_for_dialog();
        window.keys("ctrl+a");
        window.type_text(&format!("{name}\n"));
        let window = window.reopen(&[name]);
        assert!(window.wait_for_text("0/10").starts_with("81 "));
    }
}

#[test]
fn a_tapes_variables_are_still_there_when_a_line_has_been_changed() {
    let window = Window::running("10 LET A=81\n20 SAVE \"V\"\n30 PRINT A\n40 REM\n50 REM");
    window.wait_for_text("0/50");
    let window = editing(window.reopen(&["v.p"]));
    window.type_text("60 PRINT A+1");
    window.keys("F5");
    assert!(window.wait_for_text("0/60").starts_with("81 "));
    assert!(!window.home.has("v-2.p"));
}

#[test]
fn the_users_text_outlives_another_program_and_a_new_one() {
    let window = editing(Window::open_in(
        home_with("b.bas", "10 PRINT 2"),
        &["--no-tape"],
    ));
    window.type_text("10 print 1");
    window.send(HostEvent::Dropped(window.home.path("b.bas")));
    assert_eq!(text(&window), "10 PRINT 2");
    assert_eq!(window.home.text("type-basic.txt").unwrap(), "10 print 1");

    window.click(NEW_PROGRAM.0, NEW_PROGRAM.1);
    window.wait_for_bare_machine();
    window.type_text("10 print 1234");
    assert_eq!(text(&window), "10 print 1234");
    assert_eq!(
        window.home.text("type-basic.txt.bak").unwrap(),
        "10 print 1"
    );
}

#[test]
fn the_palette_puts_a_graphic_at_the_cursor() {
    let window = editing(Window::open(&["--no-tape"]));
    window.type_text("10 print code \"\"");
    window.keys("Left");
    for (x, y) in [GRAPHICS, FIRST_GRAPHIC] {
        window.click(x, y);
    }
    window.keys("F5");
    assert!(window.wait_for_text("0/10").starts_with("1 "));
}

#[test]
fn running_it_again_and_again_leaves_the_autosaves_alone() {
    let window = editing(Window::open(&["--no-tape"]));
    window.type_text("10 print 1");
    for _ in 0..3 {
        window.keys("ctrl+Enter");
        window.pass(Duration::from_secs(2));
    }
    assert_eq!(window.home.list("kept").len(), 0);
}
