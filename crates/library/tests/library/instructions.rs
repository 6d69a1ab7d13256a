//! Finding the text that lies beside a game.

use std::io::{Cursor, Write};
use std::path::Path;

use zeddy_host::{Files, MemoryFiles};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Each file holds its own name.
fn zip(names: &[&str]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(name.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn text(files: &dyn Files, game: &str) -> Option<String> {
    zeddy_library::instructions(files, Path::new(game)).map(|it| it.1)
}

#[test]
fn a_text_goes_with_the_game_of_its_name_and_a_readme_with_a_game_that_is_alone() {
    let files: &dyn Files = &MemoryFiles::default();
    for name in [
        "/a/maze.p",
        "/a/MAZE - Instructions.TXT",
        "/a/ant.p",
        "/a/ants.txt",
        "/a/README",
        "/b/bee.p",
        "/b/bee.tzx",
        "/b/README.md",
    ] {
        files
            .make_folders(Path::new(name).parent().unwrap())
            .unwrap();
        files.write(name.as_ref(), name.as_bytes()).unwrap();
    }
    assert_eq!(
        text(files, "/a/maze.p").unwrap(),
        "/a/MAZE - Instructions.TXT"
    );
    assert_eq!(text(files, "/a/ant.p"), None);
    assert_eq!(text(files, "/b/bee.p").unwrap(), "/b/README.md");
}

#[test]
fn it_is_found_in_a_zip_too() {
    let files: &dyn Files = &MemoryFiles::default();
    files
        .write("/one.zip".as_ref(), &zip(&["game.p", "readme.txt"]))
        .unwrap();
    files
        .write("/two.zip".as_ref(), &zip(&["a.p", "b.p", "b.txt"]))
        .unwrap();
    assert_eq!(text(files, "/one.zip").unwrap(), "readme.txt");
    assert_eq!(text(files, "/two.zip/b.p").unwrap(), "b.txt");
    assert_eq!(text(files, "/two.zip/a.p"), None);
}
