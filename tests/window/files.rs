//! Opening, saving, capturing and remembering.

use std::fs;

use crate::harness::{Window, home_with};

const SETTINGS: &str = "settings.toml";

// Places in the window.
const PRINTER_TAB: (usize, usize) = (890, 53);
const SAVE_PAPER: (usize, usize) = (760, 86);
const ALLOW_WHOLE_FOLDER: (usize, usize) = (381, 727);

fn wait_for_file(window: &Window, name: &str, ending: &[u8]) -> Vec<u8> {
    window.wait_for(name, |window| {
        fs::read(window.path(name))
            .ok()
            .filter(|bytes| bytes.ends_with(ending))
    })
}

/// The browser dims the television.
pub(crate) fn answer_browser(window: &Window, typed: &str) {
    window.wait_for("the browser", |window| {
        window.shot().text_corner().is_none().then_some(())
    });
    window.xdotool(&["sleep", "0.1"]);
    window.type_text(typed);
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
    fs::write(home.path().join("empty.p"), "").unwrap();
    let window = Window::open_in(home, &["--no-tape"]);
    window.keys("ctrl+o");
    answer_browser(&window, "hello.bas\n");
    window.wait_for_text("HELLO");
    window.wait_for("a recent file", |window| {
        let settings = fs::read_to_string(window.path(SETTINGS)).ok()?;
        (settings.contains("hello.bas") && settings.contains("version = 1")).then_some(())
    });

    window.keys("ctrl+o");
    answer_browser(&window, "empty.p\n");
    window.wait_for("a message", |window| {
        window.stderr().contains("empty.p").then_some(())
    });
    window.wait_for_text("HELLO");
}

#[test]
fn save_a_screenshot_and_a_gif_each_make_a_file() {
    const GIF_TRAILER: &[u8] = b"\0;";
    let window = Window::running("10 SAVE \"KEPT\"\n20 PRINT \"DONE\"");
    window.wait_for_text("DONE");
    let saved = fs::read_dir(window.path("")).unwrap().flatten();
    let mut names = saved.map(|entry| entry.file_name().to_ascii_lowercase());
    assert!(names.any(|name| name == "kept.p"));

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
    fs::write(home.path().join("a.txt"), [99]).unwrap();
    let window = Window::open_in(home, &["a.bas"]);
    window.wait_for_text("4/10");
    assert!(window.stderr().contains("was refused \"A.TXT\""));
    window.wait_for("the file's byte", |window| {
        window.click(ALLOW_WHOLE_FOLDER.0, ALLOW_WHOLE_FOLDER.1);
        window.television().contains("GOT 99").then_some(())
    });
}

#[test]
fn the_paper_saves_as_a_png() {
    let window = Window::running("10 LPRINT \"ONE\"\n20 LPRINT \"TWO\"");
    window.wait_for_text("0/20");
    for (x, y) in [PRINTER_TAB, SAVE_PAPER] {
        window.click(x, y);
    }
    answer_browser(&window, "\n");
    let (width, height) = png_size(&window, "paper.png");
    assert!(width == 256 && height >= 16, "{width} x {height}");
}

#[test]
fn a_broken_settings_file_is_reported_and_kept() {
    const BROKEN: &str = "[window\nkeyboard = maybe";
    let mut window = Window::open_in(home_with(SETTINGS, BROKEN), &["--no-tape"]);
    window.keys("ctrl+k ctrl+q");
    assert!(window.wait_for_exit().success());
    assert_eq!(window.stderr().matches(SETTINGS).count(), 1);
    assert_eq!(fs::read_to_string(window.path(SETTINGS)).unwrap(), BROKEN);
}
