//! Writing files without losing any.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use zeddy_tape::{
    Likeness, ReplacedFiles, SaveFolder, Stored, file_name_for, write_atomically, write_with_backup,
};

use super::*;

fn folder_with(names: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        fs::write(folder.path().join(name), name).unwrap();
    }
    folder
}

#[test]
fn a_name_that_is_taken_gets_a_higher_number_unless_the_file_is_there() {
    let folder = folder_with(&["HI.P", "hi-7.p", "hi-1982.p"]);
    let (name, path) = (Path::new("hi.p"), |name| folder.path().join(name));
    let mut files = SaveFolder::read(folder.path());
    let mut add = |contents: &str| files.add_once(name, contents.as_bytes()).unwrap();
    assert_eq!(add("new"), Stored::New(path("hi-8.p")));
    assert_eq!(add("new"), Stored::AlreadyThere(path("hi-8.p")));
    assert_eq!(add("HI.P"), Stored::AlreadyThere(path("HI.P")));
    assert_eq!(add("newer"), Stored::New(path("hi-9.p")));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
}

#[test]
fn a_name_cannot_steer_the_path() {
    for (name, file) in [
        ("MY GAME", "my-game.p"),
        ("GAME+", "game+.p"),
        ("PAC-MAN", "pac--man.p"),
        ("HI 2", "hi_2.p"),
        ("../../ETC/X", "etc-x~"),
        ("/A", "a~"),
        ("..", "program~"),
        ("C:B", "c-b~"),
        ("COM1", "com1-program~"),
    ] {
        let path = file_name_for(&program(name, LINES));
        assert!(path.to_str().unwrap().starts_with(file), "{path:?}");
        assert_eq!(path.components().count(), 1);
    }
}

#[test]
fn no_name_passes_for_another() {
    let symbols = ["", "A", "2", " ", "-", "+", ".", "?"];
    let mut names = Vec::new();
    for first in symbols {
        for second in symbols {
            names.extend(symbols.map(|third| format!("A{first}{second}{third}")));
        }
    }
    names.extend(["X", "Y"].map(|end| "A".repeat(50) + end));
    let folder = folder_with(&[]);
    let mut files = SaveFolder::read(folder.path());
    let mut newest = HashMap::<&str, PathBuf>::new();
    for name in &names {
        let file = files.add(&file_name_for(&program(name, LINES)), b"");
        newest.insert(name, file.unwrap());
    }
    let files = SaveFolder::read(folder.path());
    for (name, path) in newest {
        assert_eq!(files.newest(name), Some((Likeness::Saved, &*path)));
    }
}

#[test]
fn a_file_that_was_named_by_hand_is_found_too() {
    let folder = folder_with(&["Part 2.81", "chess.p", "game+.p"]);
    let files = SaveFolder::read(folder.path());
    let likeness = |name| files.newest(name).map(|found| found.0);
    assert_eq!(likeness("PART 2"), Some(Likeness::Same));
    assert_eq!(likeness("*CHESS*"), Some(Likeness::Near));
    assert_eq!(likeness("GAME"), None);
}

#[test]
fn a_backup_that_has_nowhere_to_go_stops_the_write() {
    let folder = folder_with(&["a.p", "a.p.bak"]);
    let path = |name| folder.path().join(name);
    let refusal = |config: Option<&Path>| {
        let written = write_with_backup(&path("a.p"), b"new", &ReplacedFiles::within(config));
        assert_eq!(fs::read(path("a.p")).unwrap(), b"a.p");
        written.unwrap_err().to_string()
    };
    assert!(refusal(None).contains("no configuration folder"));
    assert!(refusal(Some(&path("a.p"))).contains("it cannot go to"));
    assert_eq!(fs::read(path("a.p.bak")).unwrap(), b"a.p.bak");

    let backup = fs::File::options().write(true).open(path("a.p.bak"));
    backup.unwrap().set_len(501 << 20).unwrap();
    assert!(refusal(Some(folder.path())).contains("500 MB at most"));
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.p");
    write_atomically(&path, b"old").unwrap();
    assert!(Format::P.save(&Tape::default(), &path).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
