//! `zeddy check`, listings as magazines and web sites give them, and listings for other tools.

use crate::Home;

macro_rules! fault {
    ($name:literal) => {
        fault!("", $name)
    };
    ($folder:literal, $name:literal) => {{
        let home = Home::new();
        home.write($name, include_bytes!(concat!("../faults/", $folder, $name)));
        (home, $name)
    }};
}

#[test]
fn check_gives_each_mistake_with_its_place() {
    let (home, file) = fault!("mistakes.bas");
    let outcome = home.zeddy(&["check", file]);
    let expected = [
        ("1:13: error: ", "closing bracket"),
        ("2:11: error: ", "needs THEN"),
        ("3:10: error: ", "A$( TO N)"),
        ("4:8: error: ", "one letter"),
        ("5:10: warning: ", "past the last line"),
        ("6:10: warning: ", "SCORE is read but never set"),
        ("7:4: warning: ", "NEXT J without FOR"),
    ];
    assert_eq!((outcome.status, outcome.output.lines().count()), (1, 7));
    for (line, (place, text)) in outcome.output.lines().zip(expected) {
        let message = line.strip_prefix(&format!("{file}:{place}"));
        assert!(message.is_some_and(|it| it.contains(text)), "{line}");
    }
}

#[test]
fn check_fails_on_warnings_only_when_strict_and_goes_on_past_a_missing_file() {
    let home = Home::new();
    home.write("good.bas", "10 DIM A(500)");
    home.write("doubtful.bas", "\n10 GOTO 20");
    assert_eq!(home.output(&["check", "--strict", "good.bas"]), "");
    assert_eq!(home.output(&["check", "--json", "good.bas"]), "[]\n");
    assert!(
        home.output(&["check", "--ram", "2k", "good.bas"])
            .contains("too big for 2K")
    );
    assert_eq!(home.zeddy(&["check", "doubtful.bas"]).status, 0);
    assert_eq!(home.zeddy(&["check", "--strict", "doubtful.bas"]).status, 1);

    let outcome = home.zeddy(&["check", "--json", "none.bas", "doubtful.bas"]);
    let findings: serde_json::Value = serde_json::from_str(&outcome.output).unwrap();
    let message = "GOTO 20 jumps past the last line, 10, so the program ends there";
    let finding = serde_json::json!({"file": "doubtful.bas", "line": 2, "column": 9, "severity": "warning", "message": message});
    assert_eq!((outcome.status, findings), (1, [finding].into()));
    assert!(
        outcome
            .messages
            .starts_with("zeddy: none.bas: no such file")
    );
}

#[test]
fn a_listing_with_mistakes_converts_and_runs_with_warnings() {
    let (home, file) = fault!("mistakes.bas");
    let outcome = home.zeddy(&["convert", file, "out.p"]);
    assert_eq!(outcome.status, 0);
    assert!(
        outcome.messages.contains("line 3, column 10: "),
        "{outcome:?}"
    );
    home.write("no-let.bas", "10 PRINT 5\n20 A=1");
    let outcome = home.zeddy(&["run", "no-let.bas", "-e", "wait", "-e", "screen"]);
    assert!(
        outcome.output.starts_with("5\n") && outcome.messages.contains("begins with LET"),
        "{outcome:?}"
    );
}

#[test]
fn a_printed_or_copied_listing_runs_and_what_is_inferred_is_said() {
    for ((home, file), screen, note) in [
        (
            fault!("val-keywords.bas"),
            "7\n",
            "VAL reads this string in line 10",
        ),
        (
            fault!("rem-code.bas"),
            "33\n",
            "USR calls the REM in line 1",
        ),
        (
            fault!("flat-listing.txt"),
            "1\n2\n3\n",
            "split into 4 lines",
        ),
        (
            fault!("wrapped.bas"),
            "THAT FENCE SPANS 12 METRES\nEND\n",
            "wrapped",
        ),
        (fault!("html-first-line.html"), "42\n", ""),
        (fault!("listings/", "hex-block.b81"), "42\n", ""),
        (
            fault!("listings/", "rem-backslash.bas"),
            "B\n",
            "\\ is left out",
        ),
        (
            fault!("listings/", "inline-fence.txt"),
            "HI\nHI\n",
            "runs of spaces",
        ),
    ] {
        let outcome = home.zeddy(&["run", file, "-e", "wait", "-e", "screen"]);
        assert!(
            outcome.output.starts_with(screen) && outcome.messages.contains(note),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_strict_check_fails_where_code_is_lost() {
    for ((home, file), finding) in [
        (
            fault!("listings/", "apostrophe.bas"),
            "1:13: error: the ZX81 has no ' to start a new row",
        ),
        (
            fault!("listings/", "rem-backslash.bas"),
            "1:10: warning: this \\ is left out",
        ),
        (
            fault!("listings/", "twice-20.bas"),
            "3:1: warning: this line 20 replaces",
        ),
        (
            fault!("listings/", "unknown-directive.bas"),
            "1:1: warning: this directive is unknown",
        ),
    ] {
        let outcome = home.zeddy(&["check", "--strict", file]);
        let is_found = outcome.output.starts_with(&format!("{file}:{finding}"));
        assert!(outcome.status == 1 && is_found, "{outcome:?}");
    }
}

#[test]
fn a_zx80_listing_is_named_as_one() {
    let (home, file) = fault!("zx80-listing.b80");
    let outcome = home.zeddy(&["check", file]);
    assert!(
        outcome.status == 0 && outcome.messages.contains("a ZX80 listing"),
        "{outcome:?}"
    );
}

#[test]
fn a_listings_display_file_is_kept_clear_of_32768() {
    let home = Home::new();
    let remarks: String = (1..=10)
        .map(|line| format!("{line} REM {}\n", "A".repeat(1594)))
        .collect();
    home.write("straddle.bas", remarks + "20 PRINT \"END\"");
    let outcome = home.zeddy(&["run", "straddle.bas", "-e", "wait", "-e", "screen"]);
    assert!(
        outcome.output.starts_with("END\n") && outcome.output.contains("0/20"),
        "{outcome:?}"
    );
    assert!(outcome.messages.contains("across 32768"), "{outcome:?}");
}

#[test]
fn only_a_small_machine_gets_a_collapsed_screen() {
    let home = Home::new();
    home.write("small.bas", "10 PRINT 1");
    let size = "print PEEK 16400+256*PEEK 16401-PEEK 16396-256*PEEK 16397";
    let sizes =
        ["16k", "2k", "1k"].map(|ram| home.output(&["run", "small.bas", "--ram", ram, "-e", size]));
    assert_eq!(sizes, ["793\n", "25\n", "25\n"]);
    home.output(&["convert", "small.bas", "any.p"]);
    home.output(&["convert", "small.bas", "16k.p", "--ram", "16k"]);
    assert_eq!(home.read("16k.p").len() - home.read("any.p").len(), 768);
}

#[test]
fn an_export_says_what_the_other_tool_cannot_hold() {
    let (home, file) = fault!("self-starting.p");
    for (dialect, advice) in [("zmakebas", "-a 20"), ("zxtext2p", "GOTO 20")] {
        let output = format!("{dialect}.bas");
        for command in [&["list", file][..], &["convert", file, &output]] {
            let warning = home.message(0, &[command, &["--to", dialect]].concat());
            assert!(
                warning.contains(&format!("line 20: {dialect} cannot hold"))
                    && warning.contains(advice),
                "{warning}"
            );
        }
    }
}
