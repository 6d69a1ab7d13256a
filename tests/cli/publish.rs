//! `zeddy publish`. The tests in `tests/web` play its pages.

use std::env;
use std::path::Path;

use zeddy_machine::{Model, Ram};
use zeddy_session::{Bundle, Setup, Source};

use crate::Home;

impl Home {
    /// Publishes a file, and gives the bundle in the page and the messages.
    #[track_caller]
    fn published(&self, arguments: &[&str]) -> (Bundle, String) {
        let outcome =
            self.zeddy(&[&["publish", arguments[0], "page.html"], &arguments[1..]].concat());
        assert_eq!(outcome.status, 0, "{outcome:?}");
        let page = String::from_utf8(self.read("page.html")).unwrap();
        let (_, rest) = page
            .split_once("<zeddy-player autofocus program=\"")
            .unwrap();
        (
            Bundle::from_text(rest.split('"').next().unwrap()).unwrap(),
            outcome.messages,
        )
    }

    fn write_program(&self, name: &str, listing: &str) {
        self.write("listing.bas", listing);
        assert_eq!(self.zeddy(&["convert", "listing.bas", name]).status, 0);
    }
}

fn opened(bundle: &Bundle) -> Setup {
    let mut setup = Setup::default();
    bundle.unpack(Path::new("game"), &mut setup).unwrap();
    setup
}

fn titles_on_tape(bundle: &Bundle) -> Vec<String> {
    match opened(bundle).source {
        Some(Source::Tape { tape, .. }) => tape.programs().map(|it| it.title()).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn a_page_has_the_title_the_keys_and_the_hardware() {
    let home = Home::new();
    home.write(
        "My <Game>.bas",
        "10 IF INKEY$=\"O\" OR INKEY$=\"P\" THEN PRINT \"X\";\n20 GOTO 10",
    );
    let (bundle, messages) = home.published(&["My <Game>.bas", "--model", "ts1000", "--ram", "2k"]);
    assert_eq!(bundle.buttons, ["O", "P", "NEWLINE"]);
    assert!(messages.contains("O, P, NEWLINE") && !bundle.needs_sinclair_rom);
    let hardware = opened(&bundle).hardware;
    assert_eq!(
        (hardware.model, hardware.ram),
        (Some(Model::Ts1000), Some(Ram::K2))
    );
    let page = String::from_utf8(home.read("page.html")).unwrap();
    assert!(page.contains("<title>My &lt;Game&gt;</title>"));

    let (bundle, _) = home.published(&["My <Game>.bas", "--title", "Ours", "--keys", "z, x,space"]);
    assert_eq!(
        (bundle.title.as_str(), &bundle.buttons[..]),
        ("Ours", &["Z", "X", "SPACE"].map(String::from)[..])
    );
    assert_eq!(bundle.mapping.unwrap().arrows()[0], "Z".parse().ok());
    assert!(home.files().contains(&"page.html.bak".to_owned()));
}

#[test]
fn it_carries_what_the_game_loads_and_nothing_else_in_the_folder() {
    let home = Home::new();
    let locked = "1 INPUT A$\n2 IF A$<>\"SESAME\" THEN GOTO 1\n";
    home.write(
        "game.bas",
        format!("{locked}3 PRINT \"DIARY\"\n4 LOAD \"PART 2\""),
    );
    home.write_program(
        "part_2.p",
        "1 REM MUSIC.PT3\n2 LOAD \"LEVEL\"+STR$ 1+\".DAT;30000\"",
    );
    home.write_program("diary.p", "1 REM PRIVATE");
    for name in [
        "level1.dat",
        "level2.dat",
        "music.pt3",
        "other.dat",
        "levels.txt",
        "game.sym",
    ] {
        home.write(name, "DATA");
    }
    let (bundle, messages) = home.published(&["game.bas"]);
    let carried = ["level1.dat", "level2.dat", "music.pt3", "part_2.p"];
    assert_eq!(bundle.added().collect::<Vec<_>>(), carried);
    assert!(messages.contains(&format!("it carries {}", carried.join(", "))));
}

#[test]
fn a_name_that_is_worked_out_is_found_by_the_trial_or_warned_of() {
    let home = Home::new();
    home.write("game.bas", "10 LET A$=CHR$ 38+CHR$ 39\n20 LOAD A$");
    home.write_program("ab.p", "1 REM");
    let (bundle, messages) = home.published(&["game.bas"]);
    assert_eq!(bundle.added().collect::<Vec<_>>(), ["ab.p"]);
    assert!(
        messages.contains("line 20 works out the name"),
        "{messages}"
    );
}

#[test]
fn of_a_tape_of_several_games_it_takes_one_with_its_parts() {
    let home = Home::new();
    for (name, listing) in [
        ("a.p", "1 REM A"),
        ("b.p", "1 INPUT X\n2 LOAD \"\""),
        ("c.p", "1 REM C"),
        ("d.p", "1 REM D"),
    ] {
        home.write_program(name, listing);
    }
    assert_eq!(
        home.zeddy(&["convert", "a.p", "b.p", "c.p", "d.p", "side.wav"])
            .status,
        0
    );
    let (first, messages) = home.published(&["side.wav"]);
    assert_eq!(
        (titles_on_tape(&first), first.title.as_str()),
        (vec!["A".to_owned()], "A")
    );
    assert!(messages.contains("--program chooses another"));
    assert_eq!(
        titles_on_tape(&home.published(&["side.wav", "--program", "2"]).0),
        ["B", "C"]
    );
}

#[test]
fn it_says_when_a_program_needs_the_original_rom() {
    let home = Home::new();
    home.write("stray.bas", "10 RAND USR 3001");
    home.write("early.b80", "10 PRINT 1");
    for file in ["stray.bas", "early.b80"] {
        let (bundle, messages) = home.published(&[file]);
        assert!(
            bundle.needs_sinclair_rom && messages.contains("needs a Sinclair ROM"),
            "{messages}"
        );
    }
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn a_page_never_holds_a_sinclair_rom() {
    let (home, rom) = (
        Home::new(),
        std::fs::read(env::var("ZEDDY_TEST_ROM").unwrap()).unwrap(),
    );
    home.write("system.bin", &rom);
    home.write("game.bas", "10 REM SYSTEM.BIN\n20 GOTO 20");
    home.output(&["rom", "install", "system.bin"]);
    let (bundle, messages) = home.published(&["game.bas"]);
    assert!(
        !bundle.needs_sinclair_rom && bundle.added().count() == 0 && messages.contains("left out")
    );

    home.zeddy(&[
        "run",
        "game.bas",
        "-e",
        "wait 1",
        "-e",
        "save-state game.zxs",
    ]);
    let (bundle, _) = home.published(&["game.zxs"]);
    let Some(Source::Snapshot { bytes, .. }) = opened(&bundle).source else {
        panic!("it is no snapshot")
    };
    let mut contents = Vec::new();
    std::io::copy(
        &mut flate2::read::DeflateDecoder::new(&bytes[14..]),
        &mut contents,
    )
    .unwrap();
    assert!(bundle.needs_sinclair_rom && !contents.windows(64).any(|run| run == &rom[4000..4064]));
}

#[test]
fn bad_input_writes_nothing() {
    let home = Home::new();
    home.write("game.bas", "10 PRINT 1");
    home.write("saved.html", "<pre>10 PRINT 1\n20 PRINT 2</pre>");
    home.write("empty.p", "");
    for (arguments, cause) in [
        (["game.bas", "game.p"], "must end in .html"),
        (["saved.html", "saved.html"], "would destroy it"),
        (["empty.p", "page.html"], "empty.p: the file is empty"),
        (["game.bas", "lost/page.html"], "cannot write it"),
    ] {
        let message = home.message(1, &[&["publish"], &arguments[..]].concat());
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(home.files(), ["empty.p", "game.bas", "saved.html"]);
}
