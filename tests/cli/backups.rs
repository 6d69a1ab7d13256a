//! What a command replaces is kept.

use std::fs;

use zeddy_tapes::CHECKERS_P;

use crate::Home;

#[test]
fn a_file_that_is_replaced_is_kept_beside_it() {
    for command in [
        &["convert", "new.bas", "old.p"][..],
        &["rom", "export", "old.p"],
        &["run", "-e", "save-bytes old.p 0 100"],
    ] {
        let home = Home::new();
        home.write("new.bas", "10 CLS\n");
        home.write("old.p", CHECKERS_P);
        assert_eq!(
            home.message(0, command),
            "zeddy: The old old.p is kept as old.p.bak"
        );
        assert_ne!(home.read("old.p"), CHECKERS_P);

        // The same contents again must not push the old ones out.
        home.output(command);
        assert_eq!(home.read("old.p.bak"), CHECKERS_P);
        assert_eq!(home.files(), ["new.bas", "old.p", "old.p.bak"]);
    }
}

#[test]
fn a_read_only_file_and_the_running_tape_are_refused() {
    let home = Home::new();
    home.write("a.p", CHECKERS_P);
    for command in [
        &["run", "a.p", "-e", "save-state ./a.p"][..],
        &["run", "-e", "open a.p", "-e", "screenshot a.p"],
    ] {
        assert!(home.message(1, command).contains("the tape being run"));
    }
    let path = home.0.path().join("a.p");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    let message = home.message(1, &["rom", "export", "a.p"]);
    assert_eq!(message, "zeddy: a.p: the file is read-only");
    assert_eq!(
        (home.read("a.p").as_slice(), home.files().len()),
        (CHECKERS_P, 1)
    );
}

#[test]
fn a_hundred_builds_leave_one_backup_and_lose_nothing() {
    let home = Home::new();
    home.write("a.p", CHECKERS_P);
    home.write("a.p.bak", "the user's own");
    let mut builds = Vec::new();
    for line in 1..=100 {
        home.write("a.bas", format!("{line} CLS"));
        let message = home.message(0, &["convert", "a.bas", "a.p"]);
        assert!(message.ends_with(&format!("{line}-a.p.bak")), "{message}");
        builds.push(home.read("a.p"));
    }
    assert_eq!(home.files(), ["a.bas", "a.p", "a.p.bak", "config"]);
    assert_eq!(home.read("a.p.bak"), builds[98]);
    assert_eq!(home.read("config/replaced/1-a.p.bak"), b"the user's own");
    assert_eq!(home.read("config/replaced/2-a.p.bak"), CHECKERS_P);
    assert_eq!(home.read("config/replaced/100-a.p.bak"), builds[97]);
}

#[test]
fn a_picture_is_kept_too() {
    let home = Home::new();
    home.output(&["run", "-e", "screenshot a.png"]);
    let first = home.read("a.png");
    home.write("a.diff.png", &first);
    home.zeddy(&["run", "-e", "wait", "-e", "expect picture a.png"]);
    home.message(0, &["run", "-e", "wait", "-e", "screenshot a.png"]);
    assert_eq!(home.read("a.png.bak"), first);
    assert_eq!(home.read("a.diff.png.bak"), first);
}

#[cfg(unix)]
#[test]
fn a_backup_that_is_a_link_is_not_written_through() {
    let home = Home::new();
    home.write("thesis", "precious");
    for (file, target) in [("a.rom", "thesis"), ("b.rom", "nowhere")] {
        home.write(file, "old");
        let backup = home.0.path().join(format!("{file}.bak"));
        std::os::unix::fs::symlink(target, &backup).unwrap();
        home.message(0, &["rom", "export", file]);
        assert!(!backup.is_symlink() && fs::read(backup).unwrap() == b"old");
    }
    assert_eq!(home.read("thesis"), b"precious");
    assert!(!home.0.path().join("nowhere").exists());
    assert_eq!(
        home.read("config/replaced/1-a.rom.bak"),
        b"A link to thesis\n"
    );
}

#[test]
fn an_uninstalled_rom_is_kept() {
    let home = Home::new();
    home.write("mine.rom", zeddy_roms::IMAGE);
    home.output(&["rom", "install", "mine.rom"]);
    assert!(home.output(&["rom", "uninstall"]).contains("1-zx81.rom"));
    assert_eq!(home.read("config/replaced/1-zx81.rom"), zeddy_roms::IMAGE);
}

#[test]
fn convert_with_its_output_forgotten_is_refused() {
    let home = Home::new();
    home.write("a.bas", "10 CLS");
    home.write("b.bas", "10 STOP");
    home.write("copy.bas", "10 CLS");
    home.write("c.bas", "10 REM PRECIOUS");
    let message = home.message(1, &["convert", "a.bas", "b.bas", "c.bas"]);
    assert!(message.contains("c.bas: it was not replaced"), "{message}");
    assert_eq!(home.read("c.bas"), b"10 REM PRECIOUS");

    for meant in [
        &["convert", "a.bas", "b.bas", "c.bas", "--program", "2"][..],
        &["convert", "a.bas", "copy.bas", "c.bas"],
        &["convert", "a.bas", "b.bas", "both.tzx"],
    ] {
        assert_eq!(home.zeddy(meant).status, 0, "{meant:?}");
    }
}
