//! Real keys, clicks and the clipboard.

use crate::harness::Window;

/// Shows the key that is down between two marks.
const SHOW_KEY: &str = "10 PRINT AT 0,0;\"<\";INKEY$;\"> \"\n20 GOTO 10";

// Places in the window.
const KEY_P: (usize, usize) = (579, 656);
const TYPE_BASIC_TAB: (usize, usize) = (800, 53);
const TEXT_BOX: (usize, usize) = (900, 400);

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
fn keys_type_what_they_show_on_other_layouts() {
    // X11's codes for Shift and for some keys by their place on a US keyboard.
    let [shift, two, three, eight, minus, q, p] = [50, 11, 12, 17, 20, 24, 33];
    let window = bare_machine();
    window.xdotool(&["key", &p.to_string()]);
    window.wait_for_text("PRINT");
    for (layout, chords, expected) in [
        ("gb", format!("{shift}+{two} {shift}+{three}"), "\"£"),
        ("de", format!("{shift}+{eight} {shift}+{minus}"), "\"£(?"),
        ("fr", format!("{q} {shift}+{two} {three}"), "\"£(?A2\""),
    ] {
        window.set_layout(layout);
        window.keys(&chords);
        window.wait_for_text(expected);
    }
}

#[test]
fn a_game_sees_a_held_key_until_the_window_loses_focus() {
    let window = Window::running(SHOW_KEY);
    window.wait_for_text("<>");
    window.xdotool(&["keydown", "Left"]);
    window.wait_for_text("<5>");
    window.xdotool(&["keyup", "Left"]);
    window.wait_for_text("<>");

    window.xdotool(&["keydown", "q"]);
    window.wait_for_text("<Q>");
    window.focus(x11rb::NONE);
    window.wait_for_text("<>");
}

#[test]
fn a_game_sees_a_tap_shorter_than_a_frame() {
    let window = Window::running("10 PRINT \"READY\"\n20 IF INKEY$<>\"J\" THEN GOTO 20");
    window.wait_for_text("READY");
    window.xdotool(&["key", "--delay", "0", "j"]);
    window.wait_for_text("0/20");
}

#[test]
fn a_tap_of_the_touchpad_is_a_click() {
    let window = bare_machine();
    window.click(KEY_P.0, KEY_P.1);
    window.wait_for_text("PRINT L");
}

#[test]
fn what_is_copied_can_be_pasted() {
    let window = bare_machine();
    // Keys and clicks come by separate connections, so each click must be seen to have arrived.
    for ((x, y), seen_at) in [(TYPE_BASIC_TAB, (900, 300)), (TEXT_BOX, (1198, 400))] {
        let before = window.shot().at(seen_at.0, seen_at.1);
        window.click(x, y);
        window.wait_for("the click", |it| {
            (it.shot().at(seen_at.0, seen_at.1) != before).then_some(())
        });
    }
    window.type_text("print int (pi*100)\n");
    window.keys("ctrl+a ctrl+c Escape ctrl+v");
    assert!(window.wait_for_text("0/0").starts_with("314 "));
}
