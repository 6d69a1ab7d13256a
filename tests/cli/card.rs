//! What a program may do to the folder that it lies in.

use std::fs::{self, File};

use crate::{Home, Outcome};

const DOCUMENTS: [&str; 4] = [
    "passwords.txt",
    "setup.sh",
    "My Thesis final.docx",
    "Taxes/2025.pdf",
];

fn downloads() -> Home {
    let home = Home::new();
    fs::create_dir(home.0.path().join("Taxes")).unwrap();
    for name in DOCUMENTS {
        home.write(name, "secret");
    }
    home.write_fault("safety/card-reach.bas");
    home
}

#[test]
fn a_program_gets_the_user_s_files_only_with_card() {
    let home = downloads();
    home.output(&["run", "card-reach.bas", "-e", "save-state reach.zxs"]);
    let mut zip = zip::ZipWriter::new(File::create(home.0.path().join("reach.zip")).unwrap());
    zip.start_file("reach.bas", zip::write::SimpleFileOptions::default())
        .unwrap();
    std::io::Write::write_all(&mut zip, &home.read("card-reach.bas")).unwrap();
    zip.finish().unwrap();
    let files = home.files();

    for file in ["card-reach.bas", "reach.zxs", "reach.zip", "-"] {
        // Each line is run, though the one before has been refused.
        for line in [10, 40, 50, 60, 70] {
            let again = format!("enter GOTO {line}");
            let commands = ["wait", &again, "wait", "peek 30000"].map(|it| ["-e", it]);
            let mut run = home.command(&[&["run", file], commands.as_flattened()].concat());
            let listing = File::open(home.0.path().join("card-reach.bas")).unwrap();
            let outcome = Outcome::of(run.stdin(listing));
            assert!(outcome.messages.contains("--card"), "{outcome:?}");
            let expected = if line == 60 { (1, "") } else { (0, "0\n") };
            assert_eq!((outcome.status, outcome.output.as_str()), expected);
        }
    }
    assert_eq!(home.files(), files);
    assert!(DOCUMENTS.iter().all(|name| home.read(name) == b"secret"));

    let allowed = home.zeddy(&[
        "run",
        "card-reach.bas",
        "--card",
        ".",
        "-e",
        "wait",
        "-e",
        "screen",
    ]);
    assert!(
        allowed.output.starts_with("115 101 99\nDONE"),
        "{allowed:?}"
    );
}

#[test]
fn a_replacement_past_the_allowance_leaves_the_file_and_fails() {
    let home = Home::new();
    home.write_fault("safety/card-replace-loop.bas");
    let outcome = home.zeddy(&["run", "card-replace-loop.bas", "-e", "wait 60"]);
    let last = outcome.messages.lines().last().unwrap();
    assert!(
        last.contains("A.DAT") && last.contains("allowance of 64 MB"),
        "{last}"
    );
    assert_eq!((outcome.status, home.read("A.DAT").len()), (1, 10));
}

#[cfg(target_os = "linux")]
#[test]
fn a_replacement_on_a_full_disk_leaves_the_file_and_fails() {
    let home = Home::new();
    home.write("a.p", zeddy_tapes::CHECKERS_P);
    for name in [">A", "+A"] {
        let outcome =
            home.on_full_disk(&format!("run --card . -e 'enter SAVE \"{name}\"' -e wait"));
        assert!(outcome.messages.contains("too large"), "{outcome:?}");
        assert_eq!((outcome.status, home.files()), (1, vec!["a.p".to_owned()]));
        assert_eq!(home.read("a.p"), zeddy_tapes::CHECKERS_P);
    }
}
