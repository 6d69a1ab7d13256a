//! `zeddy library`.

use serde_json::{Value, json};

use crate::Home;

fn home() -> Home {
    let home = Home::new();
    home.write("Beta.bas", "10 LPRINT \"B\"\n20 SAVE \"B\"");
    home.write("alpha.bas", "10 RAND USR 4097");
    home.write("gamma.p", "");
    home
}

#[test]
fn a_line_a_program_in_order_of_title() {
    let output = home().output(&["library", "."]);
    let lines: Vec<String> = (output.lines())
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let expected = [
        "alpha zx81, Sinclair ROM alpha.bas",
        "Beta zx81, printer Beta.bas",
        "gamma does not open: the file is empty gamma.p",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn json_has_the_same() {
    let home = home();
    let games: Value = serde_json::from_str(&home.output(&["library", ".", "--json"])).unwrap();
    let path = |name| std::path::Path::new(".").join(name);
    let expected = json!([
        {"path": path("alpha.bas"), "title": "alpha", "model": "zx81", "needs": [], "sinclair_rom": true, "error": null},
        {"path": path("Beta.bas"), "title": "Beta", "model": "zx81", "needs": ["printer"], "sinclair_rom": false, "error": null},
        {"path": path("gamma.p"), "title": "gamma", "model": null, "needs": [], "sinclair_rom": false, "error": "the file is empty"},
    ]);
    assert_eq!(games, expected);
    assert!(!home.0.path().join("b.p").exists());
}

#[test]
fn a_missing_folder_is_an_error() {
    let message = Home::new().message(1, &["library", "games"]);
    assert_eq!(message, "zeddy: games: no such file or folder");
}
