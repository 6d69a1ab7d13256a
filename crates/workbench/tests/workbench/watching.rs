//! The window beside an editor.

use crate::harness::{Window, home_with};

fn save(window: &Window, text: &str) {
    window.home.write("a.tmp", text);
    window.home.rename("a.tmp", "a.bas");
}

fn wait_for_file(window: &Window, name: &str, contents: &[u8]) {
    window.wait_for(name, |window| {
        window.home.read(name).filter(|it| it == contents)
    });
}

#[test]
fn each_build_is_loaded_with_its_commands_and_a_broken_one_is_not() {
    let listing = |value: u8| format!("10 POKE 30000,{value}\n20 POKE 30000,0\n30 PRINT \"END\"");
    let commands = ["break line 20", "wait", "save-bytes byte 30000 1"].map(|it| ["-e", it]);
    let arguments = [&["--watch", "a.bas"], commands.as_flattened()].concat();
    let window = Window::open_in(home_with("a.bas", listing(1)), &arguments);
    wait_for_file(&window, "byte", &[1]);
    save(&window, &listing(2));
    wait_for_file(&window, "byte", &[2]);

    save(&window, "");
    window.wait_for("the error", |window| window.log().find("a.bas: "));
    window.keys("F5");
    window.wait_for_text("END");
}

#[test]
fn a_paused_machine_loads_what_is_opened() {
    let home = home_with("a.bas", "10 PRINT \"OLD\"\n20 GOTO 20");
    let window = Window::open_in(home, &["a.bas"]);
    window.wait_for_text("OLD");
    window.keys("F5");
    save(&window, "10 PRINT \"NEW\"");
    window.keys("ctrl+o");
    window.answer_browser("a.bas\n");
    window.wait_for_text("NEW");
}

#[test]
fn an_error_is_a_warning_only_in_a_listing() {
    let window = Window::running("10 PRINT Q");
    window.wait_for("the warning", |window| window.log().find("not found: Q"));
    // P is PRINT, and R is RUN.
    window.type_text("5pz\nr\n");
    window.wait_for_text("2/5");
    window.type_text("p77\n");
    window.wait_for_text("0/0");
    assert!(!window.log().contains("not found: Z"));
}
