//! The window itself.

use crate::harness::{Window, zeddy};

#[test]
fn with_no_display_it_points_to_zeddy_run() {
    let home = tempfile::tempdir().unwrap();
    let output = zeddy(home.path()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(message.lines().count(), 1);
    assert!(message.contains("no display") && message.contains("zeddy run"));
}

#[test]
fn it_survives_tiny_and_huge_sizes() {
    let mut window = Window::open(&[]);
    for [width, height] in [["1", "1"], ["40", "700"], ["900", "30"], ["9000", "2000"]] {
        window.xdotool(&["windowsize", &window.id(), width, height, "sleep", "0.2"]);
    }
    window.xdotool(&["windowsize", "--sync", &window.id(), "800", "600"]);
    window.wait_for("the status bar", |window| {
        (window.shot().at(1, 599) == 0x1D_1F24).then_some(())
    });
    assert!(window.is_running(), "{}", window.stderr());
}
