//! Writing files without losing any.

use std::fs;

use zeddy_tape::{store_program, write_atomically};

use super::*;

#[test]
fn a_stored_program_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let other = program("HELLO", "1 STOP");
    let paths =
        [hello(), other.clone()].map(|program| store_program(folder.path(), &program).unwrap());
    assert_eq!(
        paths,
        ["hello.p", "hello-2.p"].map(|name| folder.path().join(name))
    );
    assert_eq!(
        paths.map(|path| fs::read(path).unwrap()),
        [hello().image(), other.image()]
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_name_cannot_steer_the_path() {
    let folder = tempfile::tempdir().unwrap();
    for (name, file) in [
        ("../../ETC/X", "etc-x.p"),
        ("/A", "a.p"),
        ("..", "program.p"),
        ("C:B", "c-b.p"),
        ("COM1", "com1-program.p"),
    ] {
        assert_eq!(
            store_program(folder.path(), &program(name, LINES)).unwrap(),
            folder.path().join(file)
        );
    }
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
