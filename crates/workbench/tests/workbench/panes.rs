//! The deck and the settings.

use zeddy_machine::Ram;
use zeddy_tape::{Format, Options, Tape};

use crate::harness::{Window, home_with};

// Places in the window.
const LOAD_SECOND: (usize, usize) = (1165, 378);
const MACHINE_TAB: (usize, usize) = (965, 53);
const TS1000: (usize, usize) = (910, 198);
const DECK_ROW: usize = 30;
const RESTART: (usize, usize) = (773, 587);

#[test]
fn the_deck_loads_any_program_on_the_tape() {
    let program = |word: &str| {
        let listing = format!("10 PRINT \"{word}\"");
        let tape = zeddy_tape::read("one.bas".as_ref(), listing.as_bytes(), &Options::default());
        tape.unwrap().first_program().unwrap().clone()
    };
    let tape = Tape::of_programs(["FIRST", "SECOND"].map(program));
    let mut bytes = Vec::new();
    Format::Tzx.write(&tape, &mut bytes).unwrap();
    let home = home_with("side.tzx", bytes);
    let window = Window::open_in(home, &["side.tzx"]);
    window.wait_for_text("FIRST");
    window.click(LOAD_SECOND.0, LOAD_SECOND.1);
    window.wait_for_text("SECOND");
}

#[test]
fn the_deck_lists_a_damaged_program_in_its_place() {
    let program = |word: &str| {
        let listing = format!("10 PRINT \"{word}\"\n20 REM {}", "AB".repeat(100));
        let tape = zeddy_tape::read("one.bas".as_ref(), listing.as_bytes(), &Options::default());
        tape.unwrap().first_program().unwrap().clone()
    };
    let tape = Tape::of_programs(["LOST", "SECOND", "THIRD"].map(program));
    let mut sound = Vec::new();
    Format::Wav.write(&tape, &mut sound).unwrap();
    sound[600_000..640_000].fill(0);
    let window = Window::open_in(home_with("side.wav", sound), &["side.wav"]);
    window.wait_for_text("SECOND");
    window.click(LOAD_SECOND.0, LOAD_SECOND.1 + DECK_ROW);
    window.wait_for_text("THIRD");
}

#[test]
fn the_settings_change_the_model_and_remember_it() {
    let window = Window::running("10 PRINT \"MARGIN \";PEEK 16424");
    window.wait_for_text("MARGIN 55");
    for (x, y) in [MACHINE_TAB, TS1000, RESTART] {
        window.click(x, y);
    }
    window.wait_for_text("MARGIN 31");
    window.keys("ctrl+q");
    assert!(window.has_quit());
    let settings = window.home.text("settings.toml").unwrap();
    assert!(
        settings.to_lowercase().contains("model = \"ts1000\""),
        "{settings}"
    );
}

#[test]
fn a_games_hardware_from_an_earlier_release_is_fitted_and_written_back_the_same() {
    let window = Window::running("10 PRINT \"GAME\"");
    let settings: toml::Table = window.wait_for_setting("played").parse().unwrap();
    let game = settings["games"].as_table().unwrap().keys().next().unwrap();
    let hardware = "ram = '32k'\nwrx = true\nprinter = false\n";
    let earlier = format!("version = 1\n[games.{game}.hardware]\n{hardware}");
    window.home.write("settings.toml", earlier);

    let window = Window::open_in(window.home, &["program.bas"]);
    let config = window.session().machine().config();
    assert!(config.ram == Ram::K32 && config.wrx && !config.printer);
    let settings: toml::Table = window.wait_for_setting("played").parse().unwrap();
    let written = settings["games"][game]["hardware"].as_table().unwrap();
    assert_eq!(*written, hardware.parse().unwrap());
}
