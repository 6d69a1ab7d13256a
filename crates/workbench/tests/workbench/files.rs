//! Opening, saving, capturing and remembering.

use zeddy_workbench::{FilePurpose, HostEvent, Request};

use crate::harness::{Window, home_with};

const SETTINGS: &str = "settings.toml";

// Places in the window.
const PRINTER_TAB: (usize, usize) = (890, 53);
const SAVE_PAPER: (usize, usize) = (760, 86);
const ALLOW_WHOLE_FOLDER: (usize, usize) = (1040, 758);

fn wait_for_file(window: &Window, name: &str, ending: &[u8]) -> Vec<u8> {
    window.wait_for(name, |window| {
        window
            .home
            .read(name)
            .filter(|bytes| bytes.ends_with(ending))
    })
}

fn png_size(window: &Window, name: &str) -> (u32, u32) {
    const LAST_CHUNK: &[u8] = b"IEND\xAE\x42\x60\x82";
    let bytes = wait_for_file(window, name, LAST_CHUNK);
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info();
    reader.unwrap().info().size()
}

#[test]
fn a_file_opens_with_no_desktop_dialog_and_a_bad_one_changes_nothing() {
    let home = home_with("hello.bas", "10 PRINT \"HELLO\"");
    home.write("empty.p", "");
    let window = Window::open_in(home, &["--no-tape"]);
    window.keys("ctrl+o");
    window.answer_browser("hello.bas\n");
    window.wait_for_text("HELLO");
    window.wait_for("a recent file", |window| {
        let settings = window.home.text(SETTINGS)?;
        (settings.contains("hello.bas") && settings.contains("version = 1")).then_some(())
    });

    window.keys("ctrl+o");
    window.answer_browser("empty.p\n");
    window.wait_for("a message", |window| {
        window.log().contains("empty.p").then_some(())
    });
    window.wait_for_text("HELLO");
}

#[test]
fn save_a_screenshot_and_a_gif_each_make_a_file() {
    const GIF_TRAILER: &[u8] = b"\0;";
    let window = Window::running("10 SAVE \"KEPT\"\n20 PRINT \"DONE\"");
    window.wait_for_text("DONE");
    assert!(window.home.has("kept.p"));

    window.keys("shift+F12 F12 p");
    window.wait_for_text("PRINT");
    window.keys("shift+F12");
    assert_eq!(png_size(&window, "program-1.png"), (320, 240));
    let film = wait_for_file(&window, "program-1.gif", GIF_TRAILER);
    let frames = gif::Decoder::new(&film[..]).unwrap().into_iter();
    assert!(frames.map(Result::unwrap).count() >= 2);
}

#[test]
fn one_click_gives_a_program_the_file_that_it_was_refused() {
    let home = home_with(
        "a.bas",
        "10 LOAD \"A.TXT;30000\"\n20 PRINT \"GOT \";PEEK 30000",
    );
    home.write("a.txt", [99]);
    let window = Window::open_in(home, &["a.bas"]);
    window.wait_for_text("4/10");
    assert!(window.log().contains("was refused \"A.TXT\""));
    window.click(ALLOW_WHOLE_FOLDER.0, ALLOW_WHOLE_FOLDER.1);
    window.wait_for_text("GOT 99");
}

#[test]
fn the_paper_saves_as_a_png() {
    let window = Window::running("10 LPRINT \"ONE\"\n20 LPRINT \"TWO\"");
    window.wait_for_text("0/20");
    for (x, y) in [PRINTER_TAB, SAVE_PAPER] {
        window.click(x, y);
    }
    window.answer_browser("\n");
    let (width, height) = png_size(&window, "paper.png");
    assert!(width == 256 && height >= 16, "{width} x {height}");
}

#[test]
fn a_broken_settings_file_is_reported_and_kept() {
    const BROKEN: &str = "[window\nkeyboard = maybe";
    let window = Window::open_in(home_with(SETTINGS, BROKEN), &["--no-tape"]);
    window.keys("ctrl+k ctrl+q");
    assert!(window.has_quit());
    assert_eq!(window.log().matches(SETTINGS).count(), 1);
    assert_eq!(window.home.text(SETTINGS).unwrap(), BROKEN);
}

#[test]
fn the_browser_goes_into_folders_and_finds_a_file_by_part_of_its_name_or_by_the_arrows() {
    let home = home_with("games/old/first.bas", "10 PRINT \"FIRST\"");
    home.write("games/old/SECOND.BAS", "10 PRINT \"SECOND\"");
    home.write("games/old/a note.doc", "");
    let window = Window::open_in(home, &["--no-tape"]);
    window.keys("ctrl+o");
    for typed in ["games/old\n", "missing.p\n"] {
        window.answer_browser(typed);
    }
    window.keys("ctrl+a");
    window.answer_browser("cond\n");
    window.wait_for_text("SECOND");

    // It opens where it was last used, and the note is not listed.
    window.keys("ctrl+o");
    window.wait_for_dialog();
    window.keys("Down Enter");
    window.wait_for_text("FIRST");

    window.keys("ctrl+o");
    window.wait_for_dialog();
    window.keys("Escape");
    window.wait_for_text("FIRST");
    window.keys("p");
    window.wait_for_text("PRINT L");
}

#[test]
fn the_browser_asks_before_it_saves_over_a_file() {
    let window = Window::running("10 LPRINT \"ONE\"");
    window.home.write("paper.png", "precious");
    window.wait_for_text("0/10");
    for (x, y) in [PRINTER_TAB, SAVE_PAPER] {
        window.click(x, y);
    }
    window.answer_browser("\n");
    assert_eq!(window.home.text("paper.png").unwrap(), "precious");
    window.answer_browser("\n");
    assert_eq!(png_size(&window, "paper.png").0, 256);
    assert_eq!(window.home.text("paper.png.bak").unwrap(), "precious");
}

#[test]
fn a_host_with_dialogs_is_asked_for_the_file() {
    let home = home_with("hello.bas", "10 PRINT \"HELLO\"");
    let window = Window::open_with(home, &["--no-tape"], |host| host.has_file_dialogs = true);
    window.keys("ctrl+o");
    window.wait_for_bare_machine();
    assert!(window.desktop().requests.iter().any(|it| matches!(it,
        Request::ChooseFile(it) if it.purpose == FilePurpose::Open && it.extensions.contains(&"bas"))));
    window.send(HostEvent::FileChosen(window.home.path("hello.bas")));
    window.wait_for_text("HELLO");
    let title = Request::Title("hello.bas - Zeddy".into());
    assert!(window.desktop().requests.contains(&title));
}
