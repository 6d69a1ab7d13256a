//! Nothing that a user has is destroyed, and a failure is called one.

use std::fs;
use std::process::Stdio;

use zeddy_tapes::CHECKERS_P;

use crate::Home;

impl Home {
    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap().flatten();
        let mut names: Vec<_> = entries
            .map(|it| it.file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Enters some lines in a run of its own, and returns how that ended.
    fn enter(&self, lines: &[&str], then: &str) -> crate::Outcome {
        let commands = lines
            .iter()
            .flat_map(|line| [format!("enter {line}"), "wait".into()]);
        self.write(
            "script",
            commands.chain([then.into()]).collect::<Vec<_>>().join("\n"),
        );
        self.zeddy(&["run", "--script", "script"])
    }
}

#[test]
fn a_file_that_is_replaced_is_kept_beside_it() {
    for command in [
        &["convert", "new.bas", "old.p"][..],
        &["rom", "export", "old.p"],
        &["run", "-e", "save-state old.p"],
        &["run", "-e", "screenshot old.p"],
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
fn a_picture_is_simply_replaced() {
    let home = Home::new();
    home.output(&[
        "run",
        "-e",
        "screenshot a.png",
        "-e",
        "wait",
        "-e",
        "screenshot a.png",
    ]);
    assert_eq!(home.files(), ["a.png"]);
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
fn load_gives_the_newest_save_of_an_earlier_run() {
    let home = Home::new();
    for (name, line) in [
        ("HI", 1),
        ("HI 2", 2),
        ("HI", 3),
        ("HI 2", 4),
        ("HI", 5),
        ("HI 3", 6),
    ] {
        let saved = home.enter(&[&format!("{line} CLS"), &format!("SAVE \"{name}\"")], "");
        assert_eq!(saved.status, 0);
    }
    for (name, listing) in [("HI", "5 CLS\n"), ("HI 2", "4 CLS\n"), ("HI 3", "6 CLS\n")] {
        let loaded = home.enter(&[&format!("LOAD \"{name}\"")], "list");
        assert_eq!(loaded.output, listing);
    }
}

#[test]
fn a_refused_paste_is_a_failure() {
    let home = Home::new();
    home.write("bad.bas", "10 CLS\n20 PRINT (\n30 CLS\n");
    let message = home.message(1, &["run", "-e", "paste bad.bas", "-e", "list"]);
    assert!(message.contains("did not accept this line"), "{message}");
}

#[test]
fn nothing_to_resume_is_a_failure() {
    for command in [&["--resume"][..], &["run", "--resume", "-e", "screen"]] {
        assert!(
            Home::new()
                .message(1, command)
                .contains("nothing to resume")
        );
    }
}

#[test]
fn a_closed_standard_error_changes_no_status() {
    let home = Home::new();
    home.write("a.p", CHECKERS_P);
    for (arguments, status) in [
        (&["list", "none.p"][..], 1),
        (&["convert", "a.p", "out/"], 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = home
            .command(arguments)
            .stderr(writer)
            .stdout(Stdio::null())
            .status();
        assert_eq!(ended.unwrap().code(), Some(status));
    }
}

#[cfg(unix)]
#[test]
fn a_name_cannot_steer_the_terminal() {
    let home = Home::new();
    let (name, shown) = ("a\x1B[2J\nb.p", r"a\u{1b}[2J\nb.p");
    assert!(home.message(1, &["run", name]).contains(shown));
    home.write(name, CHECKERS_P);
    let info = home.zeddy(&["info", name]).output;
    assert!(info.starts_with(shown) && !info.contains('\x1B'), "{info}");

    home.write(name, "10 PRINT Q");
    let report = home.zeddy(&["run", name, "-e", "wait", "-e", "report"]);
    assert!(report.output.contains(shown), "{}", report.output);
    home.write(name, "start EQU $4082");
    let symbols = home.zeddy(&["run", "--symbols", name, "-e", "symbols"]);
    assert!(symbols.output.starts_with(shown), "{}", symbols.output);
    home.write(name, zeddy_roms::IMAGE);
    assert!(home.zeddy(&["rom", "show", name]).output.contains(shown));
}

/// A limit on the size of files fails a write, as a full disk does.
#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_file_and_nothing_else() {
    let home = Home::new();
    home.write("a.p", CHECKERS_P);
    home.write("old.wav", "precious");
    let limited = |signal_handling: &str, arguments: &str| {
        let script = format!("{signal_handling} ulimit -c 0; ulimit -f 0; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_zeddy")]);
        shell.current_dir(&home.0).env("ZEDDY_CONFIG_DIR", "config");
        shell.output().unwrap()
    };
    assert_eq!(limited("", "convert a.p old.wav").status.code(), None);
    assert_eq!(
        limited("trap '' XFSZ;", "convert a.p old.wav")
            .status
            .code(),
        Some(1)
    );
    let save = "run -e 'enter 10 CLS' -e 'enter SAVE \"B\"' -e wait";
    let saved = limited("trap '' XFSZ;", save);
    assert_eq!(saved.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&saved.stderr).contains("\"B\" was not saved"));
    assert_eq!(home.read("old.wav"), b"precious");
    assert_eq!(home.files(), ["a.p", "old.wav"]);
}
