//! Small files that would cost much time or memory are refused.

use crate::Home;

#[test]
fn a_snapshot_that_unpacks_to_too_much_is_refused() {
    let home = Home::new();
    home.write_fault("safety/pulses.zxs");
    let message = home.message(1, &["run", "pulses.zxs", "-e", "clock"]);
    assert!(message.contains("pulses.zxs: too large"), "{message}");
}

#[test]
fn listings_of_endless_lines_are_refused_or_not_tried() {
    let home = Home::new();
    home.write_fault("safety/20-txt.zip");
    let info = home.output(&["info", "20-txt.zip"]);
    assert_eq!(info.matches("20000 numbered lines at most").count(), 2);
    assert_eq!(info.matches("not tried").count(), 18);
}

#[cfg(unix)]
#[test]
fn a_library_passes_over_pipes_and_huge_files() {
    let home = Home::new();
    let mut make_pipes = std::process::Command::new("mkfifo");
    make_pipes.args(["a.p", "b.txt", "c.zxs", "d.zip"]);
    assert!(make_pipes.current_dir(&home.0).status().unwrap().success());
    let huge = std::fs::File::create(home.0.path().join("e.p")).unwrap();
    huge.set_len(2 << 30).unwrap();
    let listed = home.output(&["library", "."]);
    assert_eq!(listed.matches("not a regular file").count(), 4);
    assert_eq!(listed.matches("too large").count(), 1);
}
