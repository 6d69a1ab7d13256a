//! Share: pages, and the links of a web page.

use std::path::Path;

use zeddy_session::{Bundle, Setup, Source};
use zeddy_workbench::{FilePurpose, HostEvent, Request};

use crate::harness::{Home, Window, home_with};

fn in_web_page(home: Home, arguments: &[&str]) -> Window {
    Window::open_with(home, arguments, |host| host.is_web_page = true)
}

fn link_from(window: &Window) -> Bundle {
    let links = || {
        let requests = &window.desktop().requests;
        let texts = requests.iter().filter_map(|request| match request {
            Request::CopyLink(text) => Some(text.clone()),
            _ => None,
        });
        texts.collect::<Vec<_>>()
    };
    let count = links().len();
    window.keys("ctrl+shift+e");
    let text = window.wait_for("a link", |_| links().get(count).cloned());
    Bundle::from_text(&text).unwrap()
}

fn lines_in(bundle: &Bundle) -> Vec<String> {
    let mut setup = Setup::default();
    bundle.unpack(Path::new(""), &mut setup).unwrap();
    let Some(Source::Tape { tape, .. }) = setup.source else {
        panic!("it holds no tape")
    };
    let program = tape.first_program().unwrap();
    program.memory().lines().map(|it| it.to_string()).collect()
}

#[test]
fn a_page_is_named_for_the_tape_and_holds_it() {
    let home = home_with("My game.bas", "10 PRINT \"HELLO\"");
    let window = Window::open_with(home, &["My game.bas"], |host| host.has_file_dialogs = true);
    window.keys("ctrl+e");
    let wanted = FilePurpose::Save("my-game.html".into());
    assert!(
        window
            .desktop()
            .requests
            .iter()
            .any(|it| matches!(it, Request::ChooseFile(it) if it.purpose == wanted))
    );
    window.send(HostEvent::FileChosen(window.home.path("out.html")));
    let page = window.wait_for("the page", |it| it.home.text("out.html"));
    assert!(page.contains("<title>My game</title>") && page.contains(zeddy_library::PLAYER));
}

#[test]
fn a_link_holds_the_tape_until_the_user_changes_its_lines_even_if_they_save() {
    let window = in_web_page(
        home_with("game.bas", "10 REM A\n20 POKE 16514,39\n30 PRINT 6*7"),
        &["game.bas"],
    );
    window.wait_for_text("42");
    assert_eq!(lines_in(&link_from(&window))[0], "10 REM A");
    window.type_text("30p8*9\ns\"x\"\n");
    window.wait_for("the save", |it| it.home.read("x.p"));
    let link = link_from(&window);
    assert_eq!(lines_in(&link)[2], "30 PRINT 8*9");

    let other = in_web_page(Home::new(), &["--no-tape"]);
    other.send(HostEvent::Linked(Box::new(link), "linked".into()));
    other.wait_for_text("72");
}

#[test]
fn an_empty_machine_has_nothing_to_share() {
    let window = Window::open(&["--no-tape"]);
    window.keys("ctrl+e");
    assert!(window.log().contains("there is no program to share"));
}
