//! The window itself.

use crate::harness::{Window, home_with, zeddy};
use crate::television::{pattern_of, square};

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
fn it_survives_tiny_and_huge_sizes() {
    let mut window = Window::open(&[]);
    for [width, height] in [["1", "1"], ["40", "700"], ["900", "30"], ["9000", "2000"]] {
        window.xdotool(&["windowsize", &window.id(), width, height, "sleep", "0.2"]);
    }
    window.xdotool(&["windowsize", "--sync", &window.id(), "1200", "800"]);
    window.wait_for_text("FROM ?");
    assert!(window.is_running(), "{}", window.stderr());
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
    let before = window.wait_for_text("FROM ?");
    assert_eq!([square(&before, 62), square(&before, 53)], ['O', ' ']);

    window.type_text("62\n53\n");
    window.wait_for_text("CAN YOU MOVE AGAIN ?");
    window.keys("Return");
    let after = window.wait_for_text("FROM ?");

    // The computer may have jumped into the square that was left.
    assert_ne!(square(&after, 62), 'O');
    let men = |screen| {
        (11..89)
            .filter(|&at| square(screen, at) == 'X')
            .collect::<Vec<_>>()
    };
    assert_ne!(men(&after), men(&before));
    assert_eq!(window.stderr(), "");
}

#[test]
fn the_televisions_pixels_are_the_display_file() {
    const EVERY_CHARACTER: &str = "\
10 FAST
20 FOR N=0 TO 63
30 PRINT CHR$ N;CHR$ (N+128);
40 NEXT N
50 PRINT AT 21,31;\"X\"
";
    let window = Window::running(EVERY_CHARACTER);
    let peek = |what: &str| -> Vec<u8> {
        let mut run = zeddy(&window.path(""));
        run.args([
            "run",
            "program.bas",
            "-e",
            "wait",
            "-e",
            &format!("peek {what}"),
        ]);
        let bytes = String::from_utf8(run.output().unwrap().stdout).unwrap();
        bytes
            .split_whitespace()
            .map(|byte| byte.parse().unwrap())
            .collect()
    };
    let start = u16::from_le_bytes(peek("D_FILE 2").try_into().unwrap());
    let mut codes = peek(&format!("{start} 793"));
    codes.retain(|&code| code != zeddy_basic::charset::NEWLINE);
    let expected: Vec<_> = codes.into_iter().map(pattern_of).collect();

    window.wait_for_text("0/50");
    assert_eq!(window.shot().patterns(), Some(expected));
}

#[test]
fn the_picture_comes_back_after_the_window_was_hidden() {
    let window = Window::running("10 PRINT \"STILL HERE\"");
    window.wait_for_text("0/10");
    let id = window.id();
    window.xdotool(&["windowunmap", "--sync", &id, "windowmap", "--sync", &id]);
    window.wait_for_text("STILL HERE");
}

#[test]
fn pause_holds_typing_back_and_reset_clears_the_machine() {
    let window = Window::running("10 PRINT \"BEFORE\"");
    window.wait_for_text("0/10");
    window.keys("ctrl+p p 7");
    window.xdotool(&["sleep", "0.3"]);
    assert!(window.television().contains("BEFORE"));
    window.keys("ctrl+p");
    window.wait_for_text("PRINT 7");

    window.keys("ctrl+r");
    window.wait_for("a bare K", |window| {
        (window.television().trim() == "K").then_some(())
    });
}
