//! Text that could be dropped or swallowed is kept, or else `check` finds it.

use zeddy_basic::Memory;
use zeddy_basic::listing::{self, Options};

use crate::checking::findings;
use crate::{area, parse};

const ZX80: &str = "#!dialect=b80\n";

#[track_caller]
fn assert_found(text: &str, start: &str, words: &str) {
    let found = findings(text, 16384);
    let is_right = |it: &String| it.starts_with(start) && it.contains(words);
    assert!(found.iter().any(is_right), "{text}: {found:?}");
}

/// It builds what a clean listing does, and both `check` and the build say so.
#[track_caller]
fn assert_mended(text: &str, clean: &str, words: &str) {
    let parsed = parse(text);
    assert_eq!(parsed.image, parse(clean).image, "{text}");
    let is_said = parsed.warnings.iter().any(|it| it.message.contains(words));
    assert!(is_said, "{text}: {:?}", parsed.warnings);
    assert_found(text, "", words);
}

#[track_caller]
fn assert_quietly_same(text: &str, clean: &str) {
    let parsed = parse(text);
    let expected = (parse(clean).image, vec![]);
    assert_eq!((parsed.image, parsed.warnings), expected, "{text}");
}

fn error(text: &str) -> String {
    let error = listing::parse(text, &Options::default()).expect_err(text);
    error.to_string()
}

#[test]
fn an_apostrophe_from_another_basic_is_an_error() {
    for statement in [
        r#"PRINT "A"'"B""#,
        r#"PRINT "A" ' "B""#,
        r#"PRINT "A"  '"Two words""#,
        r#"PRINT '"B""#,
        r#"PRINT ''"B"'"C""#,
        r#"PRINT "A"'"#,
        r#"PRINT "A";'B"#,
        r#"PRINT "A"'b"#,
        r#"PRINT "A" 'B$"#,
        r#"PRINT "A" ' TAB 3;B"#,
        r#"PRINT "A"’"B": GO TO 10"#,
        "print a'b",
        "IF 1 THEN LPRINT 1'2",
    ] {
        let text = format!("10 {statement}\n20 STOP");
        assert!(error(&text).contains("as the Spectrum has"), "{text}");
    }
    assert!(error(&format!("{ZX80}10 PRINT 1'2")).contains("as the Spectrum has"));
    for statement in ["PRINT 'Hello there'", "LET A$='X'", "PRINT 1;''X''"] {
        assert!(error(&format!("10 {statement}")).contains("single quotes"));
    }
}

#[test]
fn an_apostrophe_that_may_be_no_comment_gets_a_warning() {
    for (text, clean) in [
        ("10 LET A=1'000", "10 LET A=1"),
        ("10 INPUT B\n20 PRINT 1 ' B", "10 INPUT B\n20 PRINT 1"),
        ("10 REM SAY  'HELLO' TO ME", "10 REM SAY"),
        ("10 PRINT 1\n'\"B\"", "10 PRINT 1"),
    ] {
        assert_mended(text, clean, "comment");
    }
}

#[test]
fn a_plain_comment_gets_no_warning() {
    for comment in [
        " ' TOTAL",
        "'show the total",
        "' SHOW THE TOTAL",
        "\t' A$",
        "  ' 1",
        " ' \"A\" is the total",
        " 'don't",
    ] {
        assert_quietly_same(&format!("10 PRINT 1{comment}"), "10 PRINT 1");
    }
}

#[test]
fn a_final_backslash_does_not_swallow_a_line() {
    for text in [
        "10 REM C:\\\n20 PRINT \"B\"\n30 STOP",
        "20 REM 5\" C:\\ \n10PRINT\"B\"",
        "10 CLS ' see C:\\\n20 STOP",
        "10 CLS\\\n20 CLS\\\n30 STOP\\",
        "10 REM C:\\\n\n20 STOP",
        "10 REM C:\\\n#!basic-start=10",
        "REM C:\\\nPRINT \"B\"\nSTOP",
        "REM C:\\\n@top:\nGOTO @top",
        "#!dialect=b80\n10 REM C:\\\n20 GO TO 10",
        "<pre>10 REM C:\\\n20 STOP</pre>",
    ] {
        assert_mended(text, &text.replace('\\', ""), "this \\ is left out");
    }
    assert_found("10 REM C:\\\n20 A=1", "2:4 error", "begins with LET");
    assert_found("10 PRINT \"C:\\\n20 CLS", "1:10 error", "no closing quote");
    assert_eq!(area("My game\\\n10 CLS\n20 STOP"), area("10 CLS\n20 STOP"));
}

#[test]
fn a_final_backslash_continues_a_line() {
    for text in [
        "10 GOTO \\\n10",
        "10 IF 1=\\\n20 THEN \\\nSTOP",
        "10 PRINT \"TYPE \\\n5 RUN \\\n20 STOP\"",
        "10 PRINT 1\\\n;2\\\n;3",
        "1 REM 12345\\\n67 OF THEM",
        "10 \\\nCLS",
        "IF 1 THEN \\\nPRINT \"A\"\nREM A KEY WILL \\\nSTOP THE WHOLE GAME",
    ] {
        assert_quietly_same(text, &text.replace("\\\n", ""));
    }
}

#[test]
fn a_number_that_is_given_twice_gets_a_warning() {
    for (text, start) in [
        ("20 CLS\n20 STOP", "2:1 warning"),
        ("20 CLS\n30 CLS\n020 STOP", "3:1 warning"),
        ("@a: CLS\nCLS\n12 STOP", "3:1 warning"),
        ("#!dialect=b81\n10 CLS\nCLS\n11 STOP", "4:1 warning"),
        ("#!dialect=b80\n20 CLS\n20 STOP", "3:1 warning"),
        ("``` 10 CLS 20 CLS ``` or ``` 20 STOP ```", "1:30 warning"),
    ] {
        assert_found(text, start, "replaces the one before it");
    }
    assert_mended("10 CLS\n20 CLS\n10", "10 CLS\n20 CLS", "would delete");
}

#[test]
fn a_directive_that_does_not_do_what_it_says_gets_a_warning() {
    for (directives, clean, words) in [
        ("#!include a.bin", "", "unknown"),
        ("#!dfile:HELLO", "", "unknown"),
        ("#! basic-start=10", "", "unknown"),
        ("#!keep-order=no", "", "takes no value"),
        ("#!dialect=b81\n#!dialect=percent", "", "replaces"),
        (
            "#!basic-start=10\n#!basic-start=20",
            "#!basic-start=20",
            "replaces",
        ),
        ("#!basic-start=15", "#!basic-start=20", "no line 15"),
        ("#!dialect=b80\n#!basic-start=10", ZX80, "cannot start"),
    ] {
        let listing = |top: &str| format!("{top}\n10 CLS\n20 STOP");
        assert_mended(&listing(directives), &listing(clean), words);
    }
    assert_quietly_same("#!/usr/bin/env zeddy\n#!!!!\n10 CLS", "10 CLS");
    assert!(error("#!basic-start=30\n10 CLS").contains("no line 30"));
    assert!(error("#!basic-start=@go\n10 CLS").contains("no line has the label @GO"));
}

#[test]
fn a_label_gives_its_line() {
    let parsed = parse("#!basic-start = @Main_1\nCLS\n@main_1:\nSTOP");
    let lines =
        ["main_1", "@MAIN_1", "main", "@", "12"].map(|it| parsed.source_map.line_of_label(it));
    assert_eq!(lines, [Some(12), Some(12), None, None, None]);
    assert_eq!(Memory::of_image(&parsed.image).autostart_line(), Some(12));
}

#[test]
fn eightyones_blocks_give_bytes() {
    for dialect in ["b81", "b80"] {
        for bytes in [
            "[HEX:01,2A,00,C9]",
            "[hex: 1 0x2a;0-c9]",
            "[DEC:1/42:0][BIN:11001001]",
            "[HEX:01,\\\n2A]@00\\C9",
        ] {
            let listing =
                |bytes| format!("#!dialect={dialect}\n1 REM {bytes}\n2 PRINT \"{bytes}\"");
            assert_quietly_same(&listing(bytes), &listing(r"\01\2A\00\C9"));
        }
    }
    let called = |code| format!("1 REM A TAN {code}\n2 RAND USR 16514");
    assert_quietly_same(&called("[HEX:C9]"), &called("\\C9"));
    assert_quietly_same("1 [HEX:FB]", "1 CLS");
    for (bytes, cause) in [
        ("[DEC:256]", "256 is not one byte"),
        ("[HEX:012A]", "012A is not one byte"),
        ("[BIN:2]", "2 is not one byte"),
        ("[HEX:01", "has no ]"),
        ("ME@ACME", "no character '@'"),
    ] {
        assert!(error(&format!("1 REM {bytes}")).contains(cause), "{bytes}");
    }
    let warnings = parse("1 PRINT \"a[HEX:01]\"").warnings;
    assert!(warnings[0].message.contains("inverse video"));
}

#[test]
fn markdown_that_has_lost_its_line_breaks_gives_its_fenced_lines() {
    let clean = "10 REM % \n20 PRINT \"A\"\n30 REM END\n40 STOP";
    let flat = "10 REM % 20 PRINT \"A\" 30 REM END 40 STOP";
    for page in [
        format!(
            "--- title: \"A game\" --- It's `small`: line 20 PRINT shows it. ## Code ``` {flat} ```"
        ),
        format!("# A game ~~~basic {flat} ~~~ Enjoy it."),
        format!("```{flat}```"),
        format!("1982 saw this: ```` zx81 {flat} ````, and more"),
        format!("Run ```sh zeddy a.bas ``` on ``` A GAME {flat} ```"),
        format!("```sh zeddy a.bas ``` Then:\n``` {flat}\n```"),
        format!("# A game {flat}"),
        "One ``` 10 REM % 20 PRINT \"A\" ``` two ~~~ 30 REM END 40 STOP ~~~".to_owned(),
        flat.replace("\"A\"", "\"A\" ' show it"),
    ] {
        assert_mended(&page, clean, "runs of spaces may be gone");
    }
}

#[test]
fn a_fence_takes_no_line_with_it() {
    let clean = "10 CLS\n20 STOP";
    for text in [
        "```10 CLS\n20 STOP```",
        "~~~ 10 CLS\n20 STOP\n~~~",
        "Try ```basic 10 CLS\n20 STOP\n```",
        "10 CLS\n# ~~~ 15 PRINT ~~~\n20 STOP",
        "```basic title=\"a\"\n10 CLS\n```\n> ~~~\n> 20 STOP\n> ~~~",
    ] {
        assert_eq!(area(text), area(clean), "{text}");
    }
    assert_eq!(
        area("10 REM A ``` 5 STOP"),
        area(r"10 REM A \C0\C0\C0 5 STOP")
    );
    assert_mended(
        "Type:\n```\n10 CLS\n```\n20 STOP",
        "10 CLS",
        "looks like a line",
    );
}

#[test]
fn an_unclosed_brace_ends_at_the_next_escape() {
    let text = format!("10 REM {}}}", "\\{".repeat(100_000));
    assert_eq!(error(&text), "line 1, column 8: this \\{ has no }");
}
