//! The host's keyboard, the one on screen, and pasting.

use egui::{Event, Key, Modifiers};

use crate::harness::{Window, home_with};

/// Shows the key that is down between two marks.
const SHOW_KEY: &str = "10 PRINT AT 0,0;\"<\";INKEY$;\"> \"\n20 GOTO 10";

// Places in the window.
const KEY_P: (usize, usize) = (579, 656);
const KEY_SHIFT: (usize, usize) = (120, 740);
const KEY_B: (usize, usize) = (368, 740);
const UNDER_KEY_M: (usize, usize) = (477, 756);
pub(crate) const TYPE_BASIC_TAB: (usize, usize) = (800, 53);
pub(crate) const TEXT_BOX: (usize, usize) = (900, 400);

fn bare_machine() -> Window {
    let window = Window::open(&["--no-tape"]);
    window.wait_for_text("K");
    window
}

#[test]
fn fast_typing_loses_nothing() {
    let window = bare_machine();
    window.type_text("p\"Aa  bb;;::?!(1+1=2)*$<>,.-/\"\n");
    window.wait_for_text("AA  BB;;::?(1+1=2)*$<>,.-/\x20");
    window.wait_for_text("0/0");
}

#[test]
fn the_editing_keys_edit_and_esc_is_break() {
    let window = bare_machine();
    window.type_text("5p77\n10g19\n");
    window.keys("Home Right Right Right Backspace 0 Left Enter");
    window.wait_for_text("GOTO 10");
    window.keys("r Enter");
    window.wait_for("the program to run", |window| {
        window.television().starts_with("77").then_some(())
    });
    window.keys("Escape");
    window.wait_for_text("D/10");
}

#[test]
fn a_game_sees_a_held_key_until_it_is_let_go() {
    let window = Window::running(SHOW_KEY);
    window.wait_for_text("<>");
    window.key_down("Left");
    window.wait_for_text("<5>");
    window.key_up("Left");
    window.wait_for_text("<>");

    window.key_down("q");
    window.wait_for_text("<Q>");
    window.key_up("q");
    window.wait_for_text("<>");
}

#[test]
fn a_game_sees_a_tap_shorter_than_a_frame() {
    let window = Window::running("10 PRINT \"READY\"\n20 IF INKEY$<>\"J\" THEN GOTO 20");
    window.wait_for_text("READY");
    window.type_text("j");
    window.wait_for_text("0/20");
}

#[test]
fn the_keyboard_on_screen_types_each_kind_of_legend() {
    let window = bare_machine();
    for (x, y) in [KEY_P, KEY_B, KEY_SHIFT, KEY_B, UNDER_KEY_M] {
        window.click(x, y);
    }
    window.wait_for_text("PRINT B*PI");
}

#[test]
fn the_box_types_spelled_out_keywords_and_so_does_pasting() {
    let window = bare_machine();
    for (x, y) in [TYPE_BASIC_TAB, TEXT_BOX] {
        window.click(x, y);
    }
    window.type_text("10 print int (pi*100)\nrun\n");
    window.keys("ctrl+a ctrl+c ctrl+Enter");
    assert!(window.wait_for_text("0/10").starts_with("314 "));

    window.keys("ctrl+r");
    window.wait_for_bare_machine();
    window.keys("ctrl+v");
    assert!(window.wait_for_text("0/10").starts_with("314 "));
}

#[test]
#[ignore = "needs a ZX80 ROM in ZEDDY_TEST_ROM80"]
fn the_screen_of_a_zx80_is_copied_in_its_own_characters() {
    let rom = std::fs::read(std::env::var_os("ZEDDY_TEST_ROM80").unwrap()).unwrap();
    let enter = "enter PRINT \"A+B=(C)\"";
    let arguments = ["--no-tape", "--rom", "zx80.rom", "-e", enter];
    let window = Window::open_in(home_with("zx80.rom", rom), &arguments);
    window.wait_for("the copy", |window| {
        window.keys("ctrl+c");
        let copied = &window.desktop().clipboard;
        copied.starts_with("A+B=(C)\n").then_some(())
    });
}

#[test]
fn keys_that_come_in_the_same_tick_as_a_paste_follow_its_text() {
    let window = bare_machine();
    for (x, y) in [TYPE_BASIC_TAB, TEXT_BOX] {
        window.click(x, y);
    }
    window.type_text("print 6");
    window.keys("ctrl+a ctrl+x");
    let paste = Event::Key {
        key: Key::V,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    window.input([paste, Event::Text("*7".into())]);
    window.keys("ctrl+Enter");
    assert!(window.wait_for_text("0/10").starts_with("42 "));
}

#[test]
fn a_held_backspace_rubs_out_again_and_again() {
    let window = bare_machine();
    window.type_text("p123456");
    window.wait_for_text("123456");
    window.key_down("Backspace");
    for _ in 0..60 {
        window.input([Event::Key {
            key: Key::Backspace,
            physical_key: None,
            pressed: true,
            repeat: true,
            modifiers: Modifiers::NONE,
        }]);
        window.tick();
    }
    window.key_up("Backspace");
    window.wait_for_bare_machine();
}
