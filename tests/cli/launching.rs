//! A file opens the same way whether it is named on the command line or to the console.

use crate::Home;

/// The messages and the output of some commands after a file has been opened, both ways.
fn both_ways(home: &Home, file: &str, flags: &[&str], commands: &[&str]) -> crate::Outcome {
    let open = format!("open {file}");
    let named = home.zeddy(&[&["run", file], flags, commands].concat());
    let opened = home.zeddy(&[&["run", "-e", &open], flags, commands].concat());
    assert_eq!(
        (named.status, &named.output),
        (opened.status, &opened.output)
    );
    assert_eq!(named.messages, opened.messages.replace("open: ", ""));
    named
}

fn listing_of_21k() -> String {
    let filler = (1..=200).map(|line| format!("{line} REM {}\n", "X".repeat(100)));
    filler.collect::<String>() + "900 PRINT \"BIG\"\n"
}

#[test]
fn a_large_listing_gets_its_ram() {
    let home = Home::new();
    home.write("big.bas", listing_of_21k());
    let outcome = both_ways(&home, "big.bas", &[], &["-e", "wait", "-e", "screen"]);
    assert!(outcome.output.starts_with("BIG"), "{outcome:?}");
    assert!(outcome.messages.contains("Fitted 32K of RAM"));
}

#[test]
fn a_flag_overrules_what_the_file_needs() {
    let home = Home::new();
    home.write("big.bas", listing_of_21k());
    let outcome = both_ways(&home, "big.bas", &["--ram", "16k"], &["-e", "wait"]);
    assert_eq!(outcome.status, 1);
    assert!(outcome.messages.contains("the machine has 16K"));
}

#[test]
fn ramtop_and_low_ram_are_fitted() {
    let home = Home::new();
    home.write(
        "fussy.bas",
        "10 IF PEEK 16389<>120 THEN STOP\n20 POKE 8192,77\n30 PRINT PEEK 16389;\" \";PEEK 8192\n",
    );
    let outcome = both_ways(&home, "fussy.bas", &[], &["-e", "wait", "-e", "screen"]);
    assert!(outcome.output.starts_with("120 77"), "{outcome:?}");
}

#[test]
fn what_one_file_needed_is_not_kept_for_the_next() {
    let home = Home::new();
    home.write("big.bas", listing_of_21k());
    home.write("small.bas", "10 PRINT PEEK 16389\n");
    let commands = ["-e", "open small.bas", "-e", "wait", "-e", "screen"];
    let outcome = home.zeddy(&[&["run", "big.bas"], &commands[..]].concat());
    assert!(outcome.output.starts_with("128"), "{outcome:?}");
}

#[test]
fn a_snapshot_opens_too() {
    let home = Home::new();
    home.output(&[
        "run",
        "-e",
        "enter LET A=81",
        "-e",
        "wait",
        "-e",
        "save-state a.zxs",
    ]);
    let outcome = both_ways(&home, "a.zxs", &[], &["-e", "print A"]);
    assert_eq!(outcome.output, "81\n");
}

#[test]
fn a_script_may_be_saved_in_any_usual_way() {
    let home = Home::new();
    let script = "enter PRINT \"£5\"\nwait\nscreen\n";
    let utf16 = |text: &str| -> Vec<u8> {
        let marked = format!("\u{FEFF}{text}");
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let latin1 = script.chars().map(|c| c as u8).collect();
    for bytes in [
        script.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{}", script.replace('\n', "\r\n")).into_bytes(),
        utf16(&script.replace('\n', "\r\n")),
        latin1,
    ] {
        home.write("script.txt", bytes);
        assert!(
            home.output(&["run", "--script", "script.txt"])
                .starts_with("£5")
        );
    }
}
