//! The gamepad, in a game and in the library.

use std::time::Duration;

use zeddy_machine::{Joystick, Keys};
use zeddy_workbench::GamepadEvent::{self, Changed, Connected};
use zeddy_workbench::{Control, HostEvent};

use crate::harness::Window;
use crate::library;

pub(crate) fn work(window: &Window, events: impl IntoIterator<Item = GamepadEvent>) {
    for event in events {
        window.send(HostEvent::Gamepad(event));
    }
    window.pass(Duration::from_millis(200));
}

#[test]
fn a_control_holds_its_key_until_the_gamepad_is_unplugged() {
    let window = Window::running("10 PRINT \"GO\"\n20 GOTO 20");
    window.wait_for_text("GO");
    work(&window, [Changed(Control::Up, true)]);
    assert_eq!(window.session().machine().keys(), "7".parse().unwrap());
    work(&window, [Connected(Vec::new())]);
    assert_eq!(window.session().machine().keys(), Keys::NONE);
}

#[test]
fn it_moves_a_zxpand_s_joystick() {
    let window = Window::open(&["--no-tape", "--zxpand"]);
    let (up, a) = (Control::Up, Control::A);
    work(
        &window,
        [Changed(up, true), Changed(a, true), Changed(up, false)],
    );
    assert_eq!(window.session().machine().joystick(), Joystick::FIRE);
}

#[test]
fn in_the_library_it_chooses_a_game_and_presses_no_keys() {
    let window = Window::open_in(library::home(), &["games"]);
    library::browse(&window);
    work(&window, [Changed(Control::Right, true)]);
    assert_eq!(window.session().machine().keys(), Keys::NONE);
    work(
        &window,
        [
            Changed(Control::Right, false),
            Changed(Control::A, true),
            Changed(Control::A, false),
        ],
    );
    window.wait_for_text("BEE");

    // A direction that is held repeats, so it goes past BEE to the first game.
    window.keys("ctrl+l");
    work(&window, [Changed(Control::Right, true)]);
    work(
        &window,
        [Changed(Control::Right, false), Changed(Control::Left, true)],
    );
    window.pass(Duration::from_millis(300));
    work(
        &window,
        [Changed(Control::Left, false), Changed(Control::Start, true)],
    );
    window.wait_for_text("ANT");
}
