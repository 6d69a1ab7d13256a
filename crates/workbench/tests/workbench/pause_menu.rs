//! Full screen's menu, and a game's keys.

use std::time::Duration;

use zeddy_workbench::Control;
use zeddy_workbench::GamepadEvent::{Changed, Select};

use crate::gamepad::work;
use crate::harness::{USUAL_SIZE, Window, home_with};

const ENDLESS: &str = "10 PRINT \"GO\"\n20 GOTO 20";

fn full_screen(listing: &str) -> Window {
    let window = Window::open_in(home_with("a.bas", listing), &["a.bas", "--fullscreen"]);
    window.pass(Duration::from_secs(5));
    window
}

fn screen(window: &Window) -> String {
    window.pass(Duration::from_secs(1));
    window.session().now().screen().to_string()
}

/// The keys that are down on the ZX81 while one of the user's is.
fn pressed_by(window: &Window, key: &str) -> String {
    window.pass(Duration::from_millis(300));
    window.key_down(key);
    window.pass(Duration::from_millis(300));
    let keys = window.session().machine().keys();
    window.key_up(key);
    keys.to_string()
}

#[test]
fn escape_pauses_the_game_and_only_the_menu_breaks_it() {
    let window = full_screen(ENDLESS);
    window.keys("Escape");
    let clock = window.session().machine().clock();
    window.keys("Space a");
    assert_eq!(screen(&window).trim(), "GO");
    assert_eq!(window.session().machine().clock(), clock);
    window.keys("Escape");
    assert_eq!(screen(&window).trim(), "GO");
    assert!(window.session().machine().clock() > clock);

    window.keys("Escape Up Up Enter");
    assert!(screen(&window).contains("D/20"));
    // What can be done about the report comes next after Resume.
    window.keys("Escape Down Enter");
    assert!(!screen(&window).contains("D/20"));
    window.keys("Escape Up Enter");
    window.pass(Duration::from_secs(1));
    assert_eq!(window.shot().width, USUAL_SIZE[0]);
}

#[test]
fn a_gamepad_alone_saves_and_changes_the_look_and_a_key() {
    use Control::*;
    let window = full_screen(ENDLESS);
    let menu = |controls: &[Control]| {
        work(&window, [Select]);
        for &control in controls {
            work(&window, [Changed(control, true), Changed(control, false)]);
        }
    };
    menu(&[Down, Right, A]);
    assert!(window.home.has(window.slot().with_file_name("2.zxs")));
    menu(&[Down, Down, Down, Down, Left, B]);
    window.wait_for_setting("look = \"inverse\"");
    assert_eq!(window.shot().at(640, 450), 0);
    menu(&[Down, Down, Down, A, Right, B, B]);
    assert_eq!(pressed_by(&window, "Up"), "8");
}

#[test]
fn a_message_shows_over_the_picture_and_then_goes() {
    let window = full_screen(ENDLESS);
    let top = || window.shot().at(640, 16);
    assert_eq!(top(), 0xFF_FFFF);
    window.keys("F3");
    window.pass(Duration::from_secs(1));
    assert_ne!(top(), 0xFF_FFFF);
    window.pass(Duration::from_secs(4));
    assert_eq!(top(), 0xFF_FFFF);
}

#[test]
fn the_arrows_and_tab_press_the_keys_that_a_game_names_and_otherwise_the_usual_ones() {
    let window = Window::running("10 PRINT \"GO: O LEFT, P RIGHT, M FIRE\"\n20 GOTO 20");
    window.wait_for_text("GO");
    assert_eq!(
        ["Left", "Up", "Tab"].map(|it| pressed_by(&window, it)),
        ["O", "7", "M"]
    );
    let window = Window::running(ENDLESS);
    window.wait_for_text("GO");
    assert_eq!(
        ["Left", "Tab"].map(|it| pressed_by(&window, it)),
        ["5", "0"]
    );
}

#[test]
fn the_keys_are_set_by_pressing_them_and_are_kept_for_the_game() {
    let window = Window::running(ENDLESS);
    window.wait_for_text("GO");
    window.keys("ctrl+g q Delete Tab F1 Escape p Enter");
    assert_eq!(screen(&window).trim(), "GO");
    let window = window.reopen(&["program.bas"]);
    window.wait_for_text("GO");
    let pressed = ["Up", "Down", "Left", "Right", "Tab"].map(|it| pressed_by(&window, it));
    assert_eq!(pressed, ["Q", "", "5", "P", "NEWLINE"]);
}
