//! Listings that take in an assembler's binary.

use std::fs;

use crate::Home;

/// `start: ld b,5 / again: djnz again / ret / other: call start / jp again`, for an origin.
fn assemble(home: &Home, name: &str, origin: u16) {
    let [[a, b], [c, d]] = [origin, origin + 2].map(u16::to_le_bytes);
    home.write(
        &format!("{name}.bin"),
        [0x06, 5, 0x10, 0xFE, 0xC9, 0xCD, a, b, 0xC3, c, d],
    );
    let labels = [("start", 0), ("again", 2), ("other", 5)];
    let rows = labels.map(|(label, offset)| format!("{label} EQU {}\n", origin + offset));
    home.write(
        &format!("{name}.sym"),
        rows.concat() + "D_FILE EQU 16396\nWIDTH EQU 32\nbuffer EQU 30000\n",
    );
}

#[test]
fn a_listing_builds_as_if_the_bytes_and_numbers_had_been_written_in_it() {
    let home = Home::new();
    fs::create_dir_all(home.0.path().join("game/my code")).unwrap();
    assemble(&home, "game/my code/Loop", 16514);
    let rest = "\n20 PRINT \"hello\"";
    let source = r#"10 RAND USR \{symbol Other}+VAL "\{SYMBOL WIDTH}"  ' \{FILE gone}"#;
    home.write(
        "game/a.bas",
        format!("#!keep-order\n1 REM \\{{FILE my code/Loop.bin}}\n{source}{rest}"),
    );
    let plain = r#"1 REM \{6}\{5}\{16}\{254}\{201}\{205}\{130}\{64}\{195}\{132}\{64}"#;
    home.write(
        "b.bas",
        format!("#!dialect=unicode\n{plain}\n10 RAND USR 16519+VAL \"32\"{rest}"),
    );
    assert_eq!(home.zeddy(&["convert", "game/a.bas", "a.p"]).status, 0);
    home.output(&["convert", "b.bas", "b.p"]);
    assert_eq!(home.read("a.p"), home.read("b.p"));
    let outcome = home.zeddy(&["run", "game/a.bas", "-e", "print again"]);
    assert_eq!(outcome.output, "16516\n");
}

#[test]
fn a_binary_that_lands_away_from_its_origin_gets_a_warning() {
    let home = Home::new();
    let check = |text: &str| {
        home.write("a.bas", text);
        home.zeddy(&["check", "a.bas"]).output
    };
    for (origin, before) in [(16514, ""), (16516, "AB"), (16519, "ABCDE")] {
        assemble(&home, "code", origin);
        for start in ["", "AB", "ABCDE"] {
            let findings = check(&format!("1 REM {start}\\{{FILE code.bin}}"));
            let lands = format!("code.bin lands at {}", 16514 + start.len());
            let warns =
                findings.contains(&lands) && findings.contains(&format!("assembled for {origin}"));
            assert!(
                if start == before {
                    findings.is_empty()
                } else {
                    warns
                },
                "{findings}"
            );
        }
    }
    for origin in [0, 30000] {
        assemble(&home, "code", origin);
        assert!(check("1 REM \\{FILE code.bin}").contains(&format!("assembled for {origin} ")));
    }
    assemble(&home, "code", 16514);
    fs::remove_file(home.0.path().join("code.sym")).unwrap();
    assert_eq!(check("1 REM \\{FILE code.bin}"), "");
    assert!(check("1 CLS\n2 REM \\{FILE code.bin}").contains("lands at 16520"));
}

#[test]
fn nothing_is_taken_from_outside_the_folder_and_each_refusal_has_its_cause() {
    let home = Home::new();
    fs::create_dir(home.0.path().join("game")).unwrap();
    home.write("secret", "X");
    home.write("game/empty", "");
    home.write("game/large", [1; 40_000]);
    assemble(&home, "game/one", 16514);
    assemble(&home, "game/two", 16525);
    let secret = home.0.path().join("secret");
    std::os::unix::fs::symlink(&secret, home.0.path().join("game/link")).unwrap();
    let absolute = format!("\\{{FILE {}}}", secret.display());
    for (text, cause) in [
        (r"\{FILE ../secret}", "only the files in its own folder"),
        (&absolute, "only the files in its own folder"),
        (r"\{FILE link}", "it is a link"),
        (r"\{FILE gone}", "gone: no such file"),
        (r"\{FILE empty}", "empty: the file is empty"),
        (r"\{FILE large}\{FILE large}", "the limit is 64 KB"),
        (
            r"\{SYMBOL start}",
            "takes in a binary with the symbol start",
        ),
        (r"\{FILE one.bin}\{SYMBOL end}", "there is no symbol end"),
        (
            r"\{FILE one.bin}\{FILE two.bin}\{SYMBOL start}",
            "16514 in one.bin, but 16525 in two.bin",
        ),
    ] {
        home.write("game/a.bas", format!("1 REM {text}"));
        let message = home.message(1, &["list", "game/a.bas"]);
        assert!(
            message.starts_with("zeddy: game/a.bas: line 1") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn convert_names_the_program_on_the_tape() {
    let home = Home::new();
    home.write("a.bas", "10 CLS");
    for tape in ["a.p81", "a.tzx", "a.wav"] {
        home.output(&["convert", "a.bas", tape, "--name", "my game 2"]);
        assert!(home.output(&["info", tape]).contains("\"MY GAME 2\""));
    }
    assert!(
        home.message(0, &["convert", "a.bas", "a.p", "--name", "X"])
            .contains("holds no name")
    );
    assert!(
        home.message(1, &["convert", "a.bas", "b.tzx", "--name", "X!"])
            .contains("no character '!'")
    );
}
