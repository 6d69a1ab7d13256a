//! Clean listings that only look as if they needed repair. No heuristic may change them.

use zeddy_basic::Memory;
use zeddy_basic::listing::{self, Dialect, Options};

use crate::{area, assert_statements, parse};

fn numbers(text: &str) -> Vec<u16> {
    let image = parse(text).image;
    Memory::of_image(&image)
        .lines()
        .map(|line| line.number)
        .collect()
}

/// Each row is one line, stored as it is written, and nothing is said about any.
#[track_caller]
fn assert_left_alone(texts: &[&str]) {
    for text in texts {
        let parsed = parse(text);
        assert_eq!(area(text), area(&format!("#!as-written\n{text}")), "{text}");
        assert_eq!(numbers(text).len(), text.lines().count(), "{text}");
        assert_eq!(
            (parsed.warnings, parsed.syntax_errors),
            (vec![], vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_row_that_fills_the_screen_does_not_take_the_next_line() {
    assert_left_alone(&[
        "  10 PRINT \"EXACTLY 32 COLUMNS.\"\n  20 STOP",
        "  10 REM EXACTLY THIRTY-TWO WIDE\n  20 STOP",
        "  10 REM EXACTLY THIRTY-TWO WIDE\n  20 \\F5A",
        "1000 LET A=1+2+3+4+5+6+7+8+9+100\n1010 PRINT A",
        "1000 LET A=1+2+3+4+5+6+7+8+9+100\n1010PRINT A",
        "  10 PRINT \"ONE %\" IS INVERSE..\"\n  20 PRINT \"B\"",
        "  10 REM ONE \" IN A FULL REMARK.\n  20 PRINT \"B\"",
    ]);
}

#[test]
fn a_line_with_a_mistake_does_not_take_the_next_line() {
    for text in [
        "10 PRINT \"OPEN\n20 PRINT \"B\"",
        "10 LET A=\n20 STOP",
        "10 IF A=1\n20 STOP",
        "  10 PRINT \"OPEN, AND 32 COLUMNS\n  20 PRINT A\"",
    ] {
        assert_eq!(numbers(text), [10, 20], "{text}");
        assert_eq!(parse(text).syntax_errors[0].line, 1, "{text}");
    }
}

#[test]
fn a_number_before_a_keyword_need_not_begin_a_line() {
    assert_left_alone(&[
        "10 PRINT \"TYPE 20 RUN OR 30 STOP\"",
        "10 PRINT \"SAY \"\"20 STOP\"\" NOW\"",
        "10 FOR I=1 TO 20 STEP 2",
        "10 IF A=20 THEN STOP",
        "10 REM 20 RUNNERS",
        "100 REM AFTER 20 PRINT X",
        "10 REM SEE 500 PRINT X\n20 STOP",
        "10 CLS  ' was 5 STOP\n20 STOP",
    ]);
}

#[test]
fn markup_in_a_string_or_remark_is_text() {
    assert_left_alone(&[
        "10 PRINT \"<PRE>\"\n20 PRINT \"</PRE>\"",
        "10 REM <HTML><BODY>\n20 IF A<B THEN PRINT A>B",
        "10 print \"<br>1<br>2\"\n20 stop",
        "10 rem <br> 5\n20 rem <br> 6",
        "10 PRINT \"> 20 STOP\"",
        "10 PRINT \"\\~~\\~~\"\n20 STOP",
    ]);
}

#[test]
fn a_line_that_reads_like_a_sentence_is_not_prose() {
    assert_left_alone(&[
        "1 Rem A game for two players\n2 Print a\n3 Stop",
        "10 let the score=0\n20 print the score",
        "10 CLS\n20 REM That is all, folks",
    ]);
    assert_eq!(numbers("10 CLS\n\n\n20 stop\n\n30 Run"), [10, 20, 30]);
}

#[test]
fn a_mistyped_first_or_last_line_is_an_error_and_not_prose() {
    for (text, row) in [
        ("10 PRNT A\n20 CLS\n30 STOP", 1),
        ("10 CLS\n20 CLS\n\n30 SOTP", 4),
        ("10 A=1\n20 STOP", 1),
    ] {
        assert_eq!(parse(text).syntax_errors[0].line, row, "{text}");
    }
}

#[test]
fn a_title_that_begins_with_a_number_is_not_a_line() {
    for title in [
        "1K CHESS",
        "3D MONSTER MAZE",
        "1007 CHECKERS",
        "1. Type it in",
        "2) Run it",
    ] {
        let text = format!("{title}\n10 CLS\n20 STOP");
        assert_eq!(numbers(&text), [10, 20], "{title}");
        assert!(
            parse(&text).warnings[0]
                .message
                .contains("above the program"),
            "{title}"
        );
    }
}

#[test]
fn words_stay_letters_where_nothing_needs_keywords() {
    assert_left_alone(&[
        "10 LET A$=\"INT (RND*6)\"\n20 PRINT A$",
        "10 LET A$=\"SIN 1\"\n20 LET A$=\"2\"\n30 PRINT VAL A$",
        "10 LET PIT=1\n20 PRINT VAL \"PIT+1\"",
        "10 PRINT VAL \"1E3\";LEN \"COS 1\"",
        "1 REM Y5 TAN\n2 PRINT PEEK 16514",
        "1 REM Y5 TAN\n2 RAND USR 30000",
        "1 REM AB\\C9\n2 REM A TAN\n3 RAND USR 16514",
    ]);
}

#[test]
fn a_name_that_holds_a_keyword_stays_a_name() {
    assert_statements(&[
        ("1 LET PIT=1\n2 PRINT PIT", "[PRINT]PIT"),
        ("1 LET COST=1\n2 LET T=2\n3 PRINT COST", "[PRINT]COST"),
        ("1 LET T=2\n2 PRINT COST", "[PRINT][COS]T"),
        ("1 LET ATOM=1\n2 FOR I=ATOM TO ATOM", "[FOR]I=ATOM[TO]ATOM"),
        ("1 LET INT1=1\n2 PRINT INT1;INT 1", "[PRINT]INT1;[INT]1"),
        ("1 LET A=NOTE+STOPS", "[LET]A=NOTE+STOPS"),
        ("1 LET PREMIUM=1  ' no remark", "[LET]PREMIUM=1"),
    ]);
}

#[test]
fn a_sign_in_a_comment_or_in_prose_does_not_choose_the_dialect() {
    for text in [
        "# a|b `c` \\{1}\n10 PRINT \"A\"",
        "10 PRINT \"A\"  ' a|b `c`",
        "Use `zeddy` | less\n\n10 PRINT \"A\"",
        "10 PRINT \"£\"",
    ] {
        assert_eq!(parse(text).dialect, Dialect::Unicode, "{text}");
    }
    assert_left_alone(&["10 PRINT \"TL$(A$)\"", "10 REM TL$(A$)"]);
}

#[test]
fn a_files_dialect_gives_way_only_to_a_strong_sign() {
    let options = Options {
        likely_dialect: Some(Dialect::B81),
        ..Options::default()
    };
    for (text, dialect) in [
        ("1 CLS", Dialect::B81),
        ("1 PRINT \"%A\"", Dialect::B81),
        ("1 PRINT \"▚\"", Dialect::Unicode),
        ("1 PRINT \"`\"", Dialect::Zmakebas),
    ] {
        assert_eq!(
            listing::parse(text, &options).unwrap().dialect,
            dialect,
            "{text}"
        );
    }
}

#[test]
fn an_apostrophe_in_a_graphic_is_no_comment() {
    assert_left_alone(&["10 REM A\\ '\\''\\' B", "10 PRINT \"\\ '\";\"\\''\""]);
    assert_statements(&[("10 REM \\  \\ 'A", "[REM]_▝A")]);
}

#[test]
fn a_program_is_listed_with_escapes_only_where_it_needs_them() {
    let text = "10 LET TOTAL=COST\n20 PRINT \"GOTO  10 \";TOTAL\n30 REM PRINT 1\n";
    let image = parse(text).image;
    for &dialect in Dialect::ALL {
        assert_eq!(
            listing::write(Memory::of_image(&image), dialect),
            text,
            "{dialect}"
        );
    }
}
