//! A failure is called one, and leaves no harm behind.

use std::process::Stdio;

use zeddy_tapes::CHECKERS_P;

use crate::Home;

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
fn a_write_that_fails_or_is_killed_leaves_the_old_file() {
    let home = Home::new();
    home.write("a.p", CHECKERS_P);
    home.write("old.wav", "precious");
    let mut killed = std::process::Command::new("sh");
    let script = "ulimit -c 0; ulimit -f 0; exec \"$0\" convert a.p old.wav";
    killed.args(["-c", script, env!("CARGO_BIN_EXE_zeddy")]);
    killed
        .current_dir(&home.0)
        .env("ZEDDY_CONFIG_DIR", "config");
    assert_eq!(killed.output().unwrap().status.code(), None);
    // A killed program cannot remove its draft. One whose write fails must.
    let after_kill = home.files();
    assert!(matches!(&after_kill[..], [draft, _, _] if draft.starts_with(".zeddy")));
    assert_eq!(home.on_full_disk("convert a.p old.wav").status, 1);
    let saved = home.on_full_disk("run -e 'enter 10 CLS' -e 'enter SAVE \"B\"' -e wait");
    assert_eq!(saved.status, 1);
    assert!(saved.messages.contains("\"B\" was not saved"));
    assert_eq!(home.read("old.wav"), b"precious");
    assert_eq!(home.files(), after_kill);
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_that_cannot_be_written_is_a_failure() {
    let traced = Home::new().on_full_disk("run -e 'trace t.txt' -e step -e clock");
    assert_eq!((traced.status, traced.output.as_str()), (1, ""));
    assert!(traced.messages.contains("could not be written: t.txt"));
}
