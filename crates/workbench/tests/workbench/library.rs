//! The library, and what is kept for each game.

use std::time::Duration;

use crate::harness::{Home, Window, home_with, layout_with};

/// Shows its name, and then the last key that was pressed.
fn game(name: &str) -> String {
    format!("10 PRINT \"{name}\"\n20 PAUSE 4E4\n30 PRINT AT 1,0;\"<\";INKEY$;\">\"\n40 GOTO 20")
}

pub(crate) fn home() -> Home {
    let home = home_with("settings.toml", layout_with(&["deck"]));
    for name in ["ANT", "BEE", "COW"] {
        home.write(format!("games/{name}.bas"), game(name));
    }
    home
}

/// A game has no place among the favourites or the recent ones until it has been tried.
pub(crate) fn browse(window: &Window) {
    wait_for_pictures(window, 3);
}

fn wait_for_pictures(window: &Window, count: usize) {
    window.wait_for("the pictures", |window| {
        let shot = window.shot();
        let row = Vec::from_iter((0..shot.width).map(|x| shot.at(x, 150) == 0xFF_FFFF));
        let pictures = row
            .chunk_by(|this, next| this == next)
            .filter(|run| run[0] && run.len() > 100);
        (pictures.count() == count).then_some(())
    });
}

#[test]
fn games_are_found_started_and_marked_from_the_keyboard() {
    let window = Window::open_in(home(), &["games"]);
    browse(&window);
    window.keys("Right ctrl+d");
    window.wait_for_setting("favourite = true");
    window.type_text("ow\n");
    window.wait_for_text("COW");

    let window = window.reopen(&["--no-tape"]);
    window.keys("ctrl+l");
    browse(&window);
    window.keys("Tab Enter");
    window.wait_for_text("BEE");
    window.keys("ctrl+l Tab Right Enter");
    window.wait_for_text("COW");
    assert_eq!(window.home.list("games").len(), 3);
}

/// A game shows its name as its PAUSE begins. A key that is down within the next three frames counts
/// as held from before, and never ends that PAUSE, with Sinclair's ROM as with ours.
fn wait_for_pause(window: &Window, name: &str) {
    window.wait_for_text(name);
    window.pass(Duration::from_millis(100));
}

#[test]
fn each_game_has_its_own_slots_and_the_general_ones_still_open() {
    let window = Window::open_in(home(), &["games/ANT.bas"]);
    wait_for_pause(&window, "ANT");
    window.key_down("a");
    window.wait_for_text("<A>");
    window.keys("F3");
    window.wait_for("a slot", |window| {
        window.home.has(window.slot()).then_some(())
    });
    window.key_up("a");
    let ants = window.slot();
    assert_ne!(ants, window.home.path("slots/1.zxs"));

    window.home.rename("games/ANT.bas", "other.bas");
    let window = window.reopen(&["games/BEE.bas"]);
    wait_for_pause(&window, "BEE");
    window.keys("F4");
    window.key_down("b");
    assert!(window.wait_for_text("<B>").contains("BEE"));
    window.key_up("b");
    window
        .home
        .write("slots/1.zxs", window.home.read(ants).unwrap());
    window.keys("F4");
    window.wait_for_text("ANT");

    assert!(window.home.remove("slots/1.zxs"));
    let window = window.reopen(&["other.bas"]);
    window.wait_for_text("ANT");
    window.keys("F4");
    window.wait_for_text("<A>");
}

#[test]
fn saving_over_a_slot_is_undone_step_by_step() {
    let window = Window::running("10 INPUT A\n20 PRINT AT 0,0;\"STAGE \";A\n30 GOTO 10");
    // Keys that come before INPUT's cursor are lost, as on a real machine.
    let play_stage = |stage: u32| {
        window.wait_for_text("\nL ");
        window.type_text(&format!("{stage}\n"));
        window.wait_for_text(&format!("STAGE {stage}"));
        window.wait_for_text("\nL ");
    };
    let mut slot = None;
    for stage in 1..=3 {
        play_stage(stage);
        window.keys("F3");
        slot = Some(window.wait_for("a new slot", |window| {
            let bytes = window.home.read(window.slot());
            bytes.filter(|bytes| Some(bytes) != slot.as_ref())
        }));
    }
    for stage in [2, 1] {
        window.keys("ctrl+shift+t");
        window.wait_for_text(&format!("STAGE {stage}"));
    }
    play_stage(4);
    window.keys("F4");
    window.wait_for_text("STAGE 1");
}

#[test]
fn games_with_one_loader_have_their_own_slots_and_find_those_that_they_shared() {
    /// The loader's SHA-1, under which release 869cd73 kept both games' slots and settings.
    const LOADER: &str = "59739c3ebdb6397140d07e1310c2d9305067b850";
    let home = home_with(
        "settings.toml",
        format!("[games.{LOADER}]\nfavourite = true\n"),
    );
    let (first, second) = (
        include_bytes!("../../../../tests/faults/safety/loader-1.tzx"),
        include_bytes!("../../../../tests/faults/safety/loader-2.tzx"),
    );
    home.write("1.tzx", first);
    home.write("2.tzx", second);
    let shared = format!("slots/{LOADER}/1.zxs");
    let earlier = Window::open_in(home_with("1.tzx", first), &["1.tzx"]);
    earlier.wait_for_text("1");
    earlier.keys("Escape");
    earlier.wait_for_text("D/20");
    earlier.type_text("p77\n");
    earlier.wait_for_text("0/0");
    home.write(&shared, earlier.session().now().to_snapshot());

    let window = Window::open_in(home, &["2.tzx"]);
    window.wait_for_text("2");
    window.keys("F4 F3 Escape");
    assert!(window.wait_for_text("D/20").starts_with('2'));
    assert!(window.home.has(shared));

    let window = window.reopen(&["1.tzx"]);
    window.wait_for_text("1");
    window.keys("F4");
    window.wait_for_text("77");
    window.wait_for("a star for the loader and each game", |window| {
        let settings = window.home.text("settings.toml")?;
        (settings.matches("favourite = true").count() == 3).then_some(())
    });
}

#[test]
fn copies_are_shown_once_and_a_game_is_found_by_its_name_on_the_tape() {
    let home = home();
    home.write("games/more/COPY.bas", game("ANT"));
    let listing = zeddy_tape::read(
        "a.bas".as_ref(),
        game("DOG").as_bytes(),
        &Default::default(),
    );
    let image = listing.unwrap().first_program().unwrap().image().to_vec();
    // ZEBRA, whose last letter is inverse.
    home.write(
        "games/side-a.p81",
        [&[0x3F, 0x2A, 0x27, 0x37, 0xA6], &image[..]].concat(),
    );
    let window = Window::open_in(home, &["games"]);
    window.pass(Duration::from_secs(5));
    wait_for_pictures(&window, 4);
    window.type_text("zebra");
    wait_for_pictures(&window, 1);
    window.keys("Enter");
    window.wait_for_text("DOG");
}

#[test]
fn it_sorts_by_folder() {
    let home = home();
    home.rename("games/ANT.bas", "ANT.bas");
    home.write("games/z/ANT.bas", game("ANT"));
    let window = Window::open_in(home, &["games"]);
    browse(&window);
    window.keys("shift+Tab Enter");
    window.wait_for_text("BEE");
}

#[test]
fn the_game_waits_behind_the_library() {
    let window = Window::running("10 PRINT \"GO\"\n20 GOTO 20");
    window.wait_for_text("GO");
    window.keys("ctrl+l");
    let clock = window.session().machine().clock();
    window.pass(Duration::from_secs(1));
    assert_eq!(window.session().machine().clock(), clock);
    window.keys("Escape");
    window.pass(Duration::from_secs(1));
    assert!(window.session().machine().clock() > clock);
    assert!(!window.wait_for_text("GO").contains("D/20"));
}

#[test]
fn a_folder_is_chosen_in_the_browser() {
    const CHOOSE_A_FOLDER: (usize, usize) = (85, 92);
    let window = Window::open_in(home(), &["--no-tape"]);
    window.keys("ctrl+l");
    window.click(CHOOSE_A_FOLDER.0, CHOOSE_A_FOLDER.1);
    // The first Enter goes into the folder, and the second chooses it.
    window.answer_browser("games\n");
    window.answer_browser("\n");
    window.wait_for_setting("library = \"/games\"");
}
