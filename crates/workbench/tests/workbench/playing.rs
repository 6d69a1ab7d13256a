//! Full screen, the window's size, the looks, and the keys and hints for a player.

use egui::{Event, Key, Modifiers};

use crate::harness::{SCREEN, Window, home_with};

fn wait_for_size(window: &Window, size: [usize; 2]) {
    window.wait_for("another size", |window| {
        let shot = window.shot();
        ([shot.width, shot.height] == size).then_some(())
    });
}

#[test]
fn full_screen_has_nothing_but_the_picture_and_the_size_is_remembered() {
    let home = home_with(
        "settings.toml",
        "[window]\nlook = 'paper'\nsize = [1100, 700]\n",
    );
    let window = Window::open_in(home, &["--no-tape", "--fullscreen"]);
    window.wait_for("paper between two black bars", |window| {
        (window.shot().bounds_of(0xF2_EBD9)? == [40, 0, 1200, 900]).then_some(())
    });
    assert_eq!([0, 1279].map(|x| window.shot().at(x, 450)), [0, 0]);
    window.keys("alt+Enter");
    wait_for_size(&window, [1100, 700]);

    window.resize([1050, 650]);
    window.wait_for_setting("size = [1050, 650]");
    let window = window.reopen(&["--no-tape"]);
    wait_for_size(&window, [1050, 650]);
    window.click(300, 200);
    window.click(300, 200);
    wait_for_size(&window, SCREEN);
}

#[test]
fn a_game_gets_shifted_digits_and_page_up_starts_it_again() {
    let window = Window::running(
        "10 PRINT \"READY\"\n20 IF CODE INKEY$<>218 THEN GOTO 20\n30 CLS\n40 PRINT \"GOT IT\"",
    );
    window.wait_for_text("READY");
    let modifiers = Modifiers::SHIFT;
    let press = Event::Key {
        key: Key::Num2,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    window.input([press, Event::Text("@".into())]);
    window.wait_for_text("GOT IT");
    window.key_up("2");
    window.keys("PageUp");
    window.wait_for_text("READY");
}

#[test]
fn page_down_runs_through_a_wait_that_is_longer_than_our_patience() {
    let window = Window::running("10 PRINT \"READY\"\n20 PAUSE 3200\n30 PRINT \"AT LAST\"");
    window.wait_for_text("READY");
    window.key_down("PageDown");
    window.wait_for_text("AT LAST");
}

#[test]
fn a_saved_program_joins_the_recent_files() {
    Window::running("10 SAVE \"MINE\"").wait_for_setting("mine.p");
}

#[test]
fn spelling_is_explained_once_and_can_be_switched_on() {
    let window = Window::open(&["--no-tape"]);
    window.wait_for_text("K");
    window.type_text("print 7");
    window.wait_for_setting("keywords_explained = true");
    assert_eq!(window.log().matches("spelling out PRINT").count(), 1);

    let home = home_with("settings.toml", "[window]\nspell_keywords = true\n");
    let window = Window::open_in(home, &["--no-tape"]);
    window.wait_for_text("K");
    window.type_text("print sqr 1369\n");
    assert!(window.wait_for_text("0/0").starts_with("37 "));
}
