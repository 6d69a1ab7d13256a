//! Listings as magazines and web sites give them.

use zeddy_basic::Memory;
use zeddy_basic::listing::{self, Dialect};

use crate::{area, last_statement, parse};

const PROGRAM: &str = "\
10 REM A REMARK THAT GOES ON FOR MORE THAN 1 ROW OF THE SCREEN, AND THEN FOR 2 MORE
20 LET W=12
30 PRINT \"THAT FENCE SPANS \";W;\" METRES\"
40 IF W<100 AND W>10 THEN GOTO 1000
50 PRINT \"PRESS ANY KEY, OR TYPE 5 RUN TO SEE £5 AGAIN\";TAB 3;W
1000 PRINT AT 10,10;\"THIS IS THE END OF IT\"
";

#[track_caller]
fn assert_same(text: &str, clean: &str, note: &str) {
    assert_eq!(area(text), area(clean), "{text}");
    let notes = parse(text).warnings;
    assert!(
        notes.iter().any(|it| it.message.contains(note)),
        "{notes:?}"
    );
}

fn wrapped(line: &str) -> String {
    let (number, statement) = line.split_once(' ').unwrap();
    let shown: Vec<char> = format!("{number:>4} {statement}").chars().collect();
    shown
        .chunks(32)
        .map(|row| String::from_iter(row) + "\n")
        .collect()
}

#[test]
fn a_line_is_joined_wherever_the_screen_wraps_it() {
    for shift in 0..32 {
        let clean = PROGRAM.replace('W', &"W".repeat(1 + shift));
        let text: String = clean.lines().map(wrapped).collect();
        let each_row = |change: fn(&str) -> String| text.lines().map(change).collect::<String>();
        for text in [
            text.clone(),
            each_row(|row| format!("{}\n", row.trim_end())),
            each_row(|row| format!("{row}\n\n")),
            each_row(|row| format!("    {row}\n")),
        ] {
            assert_same(&text, &clean, "wrapped");
        }
    }
}

#[test]
fn a_comment_stays_one_but_a_doubtful_one_is_said() {
    let full = "  20 PRINT \"THAT FENCE SPANS \";W";
    for comment in ["; the width", ";width", "# WIDTH"] {
        let text = format!("{full}\n{comment}");
        assert_eq!((area(&text), parse(&text).warnings), (area(full), vec![]));
    }
    assert_same(
        "10 PRINT W\n;\" METRES\"",
        "10 PRINT W",
        "taken for a comment",
    );
    assert_same(
        "10 CLS\n20\n30 STOP",
        "10 CLS\n30 STOP",
        "line 20 has no statement",
    );
}

#[test]
fn a_sum_that_is_wrapped_in_a_number_does_not_begin_a_line() {
    let clean = "1 FOR I=A+10+SCORE TO PEEK 16396+LETTER";
    assert_same(&wrapped(clean), clean, "wrapped");
}

#[test]
fn a_margin_is_not_taken_for_the_spaces_that_end_a_row() {
    let clean = "1 PRINT AT 1,LETTER;\"STOP    THE TAPE, AND THEN PRESS ANY KEY TO GO ON\"";
    let rows = wrapped(clean);
    let indented: String = rows.lines().map(|row| format!("    {row}\n")).collect();
    assert_same(&indented, clean, "wrapped");
    assert_same(&indented.replace("    \n", "\n"), clean, "wrapped");
}

#[test]
fn double_spacing_is_judged_by_the_program_and_not_by_the_text_around_it() {
    let full = "  10 LET A=1+2+3+4+5+6+7+8+9+100";
    assert_same(
        &format!("{full}\n\n0\n\n  20 STOP"),
        &format!("{full}0\n20 STOP"),
        "wrapped",
    );
    let clean = "   5 CLS\n  10 REM EXACTLY THIRTY-TWO WIDE";
    let text = format!("A GAME\n\nBY ME\n\nIN 1K\n\n{clean}\n\nTHE END\n\nOF IT");
    assert_same(&text, clean, "below the program");
    let text = format!("{}\n\nThanks for reading", clean.replace('\n', "\n\n"));
    assert_same(&text, clean, "below the program");
}

#[test]
fn a_row_with_an_escape_is_measured_as_the_rest_of_its_listing_was() {
    let (row, rest) = ("1000 PRINT \"%A IS INVERSE, AND A", "B\"");
    let by_cells = "1010 PRINT \"%A%B%C%D%E%F%G%H%I%J%K\"";
    assert_same(
        &format!("{row}\n{rest}\n{by_cells}"),
        &format!("{row} {rest}\n{by_cells}"),
        "wrapped",
    );
    assert_same(
        &format!("{row}\n{rest}"),
        &format!("{row}{rest}"),
        "spaces may be missing",
    );
}

#[test]
fn the_end_of_a_remark_that_looks_like_a_comment_gets_a_warning() {
    for full in [
        "  10 IF A THEN REM 32 COLUMNS OK",
        "  10 REM A SPACE ENDS THIS ROW, ",
    ] {
        assert_same(&format!("{full}\n#5 EACH"), full, "taken for a comment");
    }
}

#[test]
#[cfg(feature = "pages")]
fn a_piece_of_a_page_is_known_by_its_breaks() {
    for piece in [
        "10 CLS<br>20 PRINT 1<br />30 STOP",
        "10 <b>CLS</b><br>20 <b>PRINT</b> 1<br>30 <b>STOP</b>",
        "10&nbsp;CLS<br>\n20&nbsp;PRINT 1<br>\n30&nbsp;STOP",
    ] {
        assert_eq!(area(piece), area("10 CLS\n20 PRINT 1\n30 STOP"), "{piece}");
    }
}

#[test]
fn lost_line_breaks_are_put_back() {
    assert_same(&PROGRAM.replace('\n', " "), PROGRAM, "split into 6 lines");
    let clean = "10 LET A=5\n20 FOR I=1 TO 3\n30 PRINT \"A\"\n40 GOTO 10\n100 STOP";
    assert_same(&clean.replace('\n', ""), clean, "split into 5 lines");
    assert_same(
        &format!("MY GAME {}", clean.replace('\n', " ")),
        clean,
        "above the program",
    );
    let clean = "10 REM 1982 NEW VERSION\n20 CLS\n30 STOP";
    assert_same(&clean.replace('\n', " "), clean, "split into 3 lines");
}

#[test]
fn a_remark_or_a_mistake_is_not_taken_for_two_lines() {
    for (text, lines) in [
        ("10 REM TRY 20 PRINT X\n30 STOP", 2),
        ("10 IF A > 50 GOTO 40", 1),
    ] {
        assert_eq!(
            Memory::of_image(&parse(text).image).lines().count(),
            lines,
            "{text}"
        );
    }
}

#[test]
#[cfg(feature = "pages")]
fn the_program_is_found_in_a_page() {
    let clean = "10 LET N=6\n20 IF N<B THEN PRINT \"£  >\"\n30 STOP";
    for page in [
        "<!DOCTYPE html><title>5 RUN</title><script>\n1 PRINT</script><p>3 new games</p>\
         <pre>10 <b>LET</b> N=6\n20 IF N&lt;B THEN PRINT &quot;&#163;  &gt;&quot;\n</pre><p>Then:<pre>RUN</pre><pre>30 STOP</pre>",
        "<h1>A game</h1><pre>10 LET N=6\n20 IF N<B THEN PRINT \"£  >\"\n30 STOP</pre>",
        "<body><p>Type it in.</p><p>10 LET\n  N=6<br>\n20 IF N&lt;B THEN PRINT \"&pound;&nbsp; >\"<br/>30 STOP</p><p>2 comments</p>",
        "# A game\n1. Type it in\n```basic\n10 LET N=6\n20 IF N<B THEN PRINT \"£  >\"\n```\nThen:\n~~~\n30 STOP\n~~~\n```sh\nzeddy x=1\n```",
        "Save it as \"GAME\".\n\n    10 LET N=6\n    20 IF N<B THEN PRINT \"£  >\"\n\nIf you like, add:\n\n    30 STOP\n",
        "He wrote:\n> 10 LET N=6\n> 20 IF N<B THEN PRINT \"£  >\"\n\n`30 STOP`",
    ] {
        assert_same(page, clean, "is left out");
    }
}

#[test]
#[cfg(feature = "pages")]
fn a_mistake_in_a_page_is_placed_in_its_source() {
    let page = "<html>\n<pre>10 CLS\n20 IF A&lt;1 <b>GOTO</b> 10</pre>";
    let parsed = parse(page);
    assert_eq!(
        (parsed.syntax_errors[0].line, parsed.syntax_errors[0].column),
        (3, 17)
    );
    assert_eq!(
        (
            parsed.source_map.text_line(10),
            parsed.source_map.at_or_after(3)
        ),
        (Some(2), Some((20, 3)))
    );
}

#[test]
fn a_string_gets_its_keywords_only_if_val_needs_them() {
    for (text, expected) in [
        (
            "1 PRINT VAL \"INT (RND*6)\"",
            "[PRINT][VAL]\"[INT]([RND]*6)\"",
        ),
        (
            "1 INPUT X\n2 PRINT VAL \"X**2\";VAL (\"PI\")",
            "[PRINT][VAL]\"X[**]2\";[VAL](\"[PI]\")",
        ),
        (
            "1 INPUT A$\n2 PRINT VAL (\"SIN \"+A$)",
            "[PRINT][VAL](\"[SIN]\"+A$)",
        ),
        ("1 LET COST=1\n2 PRINT VAL \"COST\"", "[PRINT][VAL]\"COST\""),
        ("1 PRINT \"INT PI\"", "[PRINT]\"INT_PI\""),
    ] {
        assert_eq!(last_statement(text), expected, "{text}");
    }
    for (text, notes) in [
        (
            "1 GOSUB 4\n2 LET B$=A$\n3 PRINT VAL B$\n4 LET A$=\"PEEK 5\"\n5 RETURN",
            1,
        ),
        (
            "1 DIM F$(2,9)\n2 LET F$(1)=\"SQR 2\"\n3 LET F$(2)=\"LN 2\"\n4 PRINT VAL F$(1)",
            2,
        ),
        (
            "1 LET A$=\"1 OR 2\"\n2 PRINT A$\n3 INPUT A$\n4 PRINT VAL A$",
            0,
        ),
        ("1 LET A$=\"PRESS A OR B\"\n2 PRINT VAL A$(1)", 0),
    ] {
        assert_eq!(parse(text).warnings.len(), notes, "{text}");
    }
}

#[test]
fn a_remark_gets_its_keywords_only_if_it_could_not_run_as_letters() {
    let called = "\n2 LET A=16514\n3 RAND USR A";
    for (remark, code, note) in [
        ("▘5 TAN", r"\01\21\00\C9", "machine code"),
        (
            "Y  GOSUB  PRINT LN £RNDTAN",
            r"\3E\00\ED\00\F5\CD\0C\40\C9",
            "machine code",
        ),
        ("Y?TAN", r"\3E\0F\C9", "ambiguous"),
    ] {
        let clean = format!("1 REM {code}{called}");
        assert_same(&format!("1 REM {remark}{called}"), &clean, note);
    }
    for text in [
        "1 REM A TAN",
        "1 REM A TAN \\C9\n2 RAND USR 16514",
        "1 REM ROOM FOR TAN CODE\n2 FOR I=16514 TO 16520\n3 POKE I,201\n4 NEXT I\n5 RAND USR 16514",
    ] {
        assert_eq!(area(text), area(&format!("#!as-written\n{text}")), "{text}");
    }
}

#[test]
fn what_only_looks_like_a_copying_fault_comes_back_from_its_listing() {
    for text in [
        "10 PRINT VAL \"RND\"",
        "1 REM Y TAN\n2 RAND USR 16514",
        "10 REM A 20 CLS",
    ] {
        let image = parse(&format!("#!as-written\n{text}")).image;
        let memory = Memory::of_image(&image);
        assert_ne!(area(text), memory.program_area());
        for &dialect in Dialect::ALL {
            assert_eq!(
                area(&listing::write(memory, dialect)),
                memory.program_area()
            );
        }
    }
}
