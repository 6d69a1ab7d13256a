//! What the window says when something goes wrong, and the buttons that put it right.

use std::time::Duration;

use zeddy_workbench::HostEvent;

use crate::harness::{Window, home_with};

// Places in the window: buttons in place of the status bar, and on a message over it.
const CARRY_ON: (usize, usize) = (1050, 786);
const START_AGAIN: (usize, usize) = (1145, 786);
const OFFER: (usize, usize) = (1075, 758);
const DISMISS: (usize, usize) = (1165, 758);

fn has_message_bar(window: &Window) -> bool {
    window.pass(Duration::from_millis(200));
    let shot = window.shot();
    shot.at(4, 758) == shot.at(1196, 758) && shot.at(4, 758) != shot.at(4, 786)
}

#[test]
fn after_an_error_the_program_can_carry_on_or_start_again() {
    let window =
        Window::running("10 PRINT \"BEFORE\"\n70 PRINT SCOER\n80 PRINT \"AFTER\"\n90 PRINT X");
    window.wait_for_text("2/70");
    assert!(window.log().contains("variable not found: SCOER"));
    window.click(CARRY_ON.0, CARRY_ON.1);
    assert!(window.wait_for_text("2/90").starts_with("AFTER"));
    window.pass(Duration::from_secs(1));
    window.click(START_AGAIN.0, START_AGAIN.1);
    assert!(window.wait_for_text("2/70").starts_with("BEFORE"));
}

#[test]
fn a_refused_line_is_explained_until_the_next_key() {
    let window = Window::open(&["--no-tape"]);
    window.wait_for_text("K");
    let why = || {
        window.pass(Duration::from_secs(4));
        window.session().debugger().refusal()
    };
    let usual = window.shot().at(4, 786);
    window.type_text("10psin (1)\n");
    assert!(why().unwrap().contains("spelled out"));
    assert_ne!(window.shot().at(4, 786), usual);
    window.keys("Backspace");
    assert_eq!(why(), None);
    assert_eq!(window.shot().at(4, 786), usual);

    window.keys("ctrl+r");
    window.wait_for_bare_machine();
    window.type_text("p1+\n");
    assert!(why().unwrap().contains("but the line ends"));
}

#[test]
fn warnings_wait_their_turn() {
    let window = Window::open(&["--no-tape"]);
    for text in ["One", "Two"] {
        window.send(HostEvent::Failed(text.into()));
    }
    for is_left in [true, false] {
        assert!(has_message_bar(&window));
        window.click(DISMISS.0, DISMISS.1);
        assert_eq!(has_message_bar(&window), is_left);
    }
}

#[test]
fn the_next_launch_offers_the_last_game_with_no_warning() {
    let window = Window::running(
        "10 PRINT \"GO\"\n20 IF INKEY$=\"\" THEN GOTO 20\n30 PRINT \"ON\"\n40 GOTO 40",
    );
    window.wait_for_text("GO");
    window.keys("a");
    window.wait_for_text("ON");
    let window = window.reopen(&[]);
    window.wait_for_text("FROM ?");
    assert_eq!(window.log(), "");
    window.click(OFFER.0, OFFER.1);
    window.wait_for_text("ON");
}

#[test]
fn a_program_that_lacks_its_rom_opens_the_window_and_starts_once_one_is_chosen() {
    let home = home_with("old.b80", "10 PRINT 80");
    home.write("mine.rom", [0; 4096]);
    let window = Window::open_in(home, &["old.b80"]);
    window.wait_for_bare_machine();
    assert!(window.log().contains("old.b80: this is a ZX80 program"));
    window.click(OFFER.0, OFFER.1);
    window.answer_browser("mine.rom\n");
    assert!(window.home.has("zx80.rom") && has_message_bar(&window));
    let session = window.session();
    assert!(session.now().firmware().is_zx80() && session.now().tape().is_some());
}

#[test]
fn a_program_that_runs_out_of_16k_gets_more_at_one_click() {
    let window = Window::running("10 DIM A(4000)\n20 PRINT \"ROOM\"");
    window.wait_for_text("4/10");
    window.click(OFFER.0, OFFER.1);
    window.wait_for_text("ROOM");
}
