//! `convert`'s flags do what they say.

use zeddy_basic::Memory;

use super::home_with_two_programs;
use crate::Home;

#[test]
fn autostart_goes_anywhere_and_takes_a_line_that_is_there_or_a_label() {
    let home = Home::new();
    home.write("in.bas", "10 CLS\n@main:\n20 PRINT 1\n");
    for (start, line) in [("10", 10), ("@main", 20), ("main", 20)] {
        let output = format!("{start}.p");
        home.output(&["convert", "in.bas", "--autostart", start, &output]);
        assert_eq!(
            Memory::of_image(&home.read(&output)).autostart_line(),
            Some(line)
        );
    }
    for (input, start, cause) in [
        ("in.bas", "15", "no line 15 to start at; the next is 20"),
        ("in.bas", "@other", "no line or label @other"),
        ("10.p", "@main", "only a listing has labels"),
    ] {
        let message = home.message(1, &["convert", input, "--autostart", start, "out.p"]);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(home.zeddy(&["convert", "in.bas"]).status, 2);
}

#[test]
fn to_makes_listings_in_a_folder_and_is_not_passed_over_elsewhere() {
    let home = home_with_two_programs();
    assert_eq!(
        home.zeddy(&["convert", "two.p81", "out/", "--to", "b81"])
            .status,
        0
    );
    assert_eq!(home.files_in("out"), ["first.b81", "second.b81"]);
    assert_eq!(
        home.output(&["list", "out/second.b81"]),
        home.output(&["list", "second.p81"])
    );
    assert!(
        home.message(0, &["convert", "first.p81", "a.p", "--to", "b81"])
            .contains("--to does nothing")
    );
    assert!(
        home.message(0, &["convert", "first.p81", "b.p", "--ram", "1k"])
            .contains("--ram does nothing")
    );
}
