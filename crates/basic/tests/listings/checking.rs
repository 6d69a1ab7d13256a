//! The syntax check's findings and hints.

use zeddy_basic::listing::{self, Severity};

pub(crate) fn findings(text: &str, ram: usize) -> Vec<String> {
    let findings = listing::check(text, &Default::default(), ram).findings;
    let show = |(severity, it): (Severity, listing::Remark)| {
        format!("{}:{} {severity}: {}", it.line, it.column, it.message)
    };
    findings.into_iter().map(show).collect()
}

#[test]
fn a_habit_from_another_basic_gets_a_hint() {
    for (statement, column, hint) in [
        ("A=1", 4, "begins with LET"),
        ("TOTAL(2) = 1", 4, "begins with LET"),
        ("IF 1 THEN NEWS=1", 17, "begins with LET"),
        ("IF 1 THEN 50", 14, "THEN GOTO"),
        ("IF 1 PRINT 2", 9, "needs THEN"),
        ("IF 1 THEN PRINT 1 ELSE PRINT 2", 22, "no ELSE"),
        ("IF 1=>2 THEN STOP", 9, "write >="),
        ("IF 1!=2 THEN STOP", 8, "write <>"),
        ("print mid$(a$,1,2)", 10, "A$(I TO I+N-1)"),
        ("PRINT SQRT(2)", 10, "write SQR"),
        ("PRINT RND(1)", 13, "no argument"),
        ("FOR NUM=1 TO 2", 8, "variable N"),
        ("NEXT", 4, "NEXT I"),
        ("INPUT \"NAME\";A$", 10, "no prompt"),
        ("DIM A(1),B(1)", 12, "a line for each"),
        ("DATA 1,2", 4, "no DATA"),
        ("END", 4, "write STOP"),
        ("CLS: STOP", 7, "a line of its own"),
    ] {
        let found = findings(&format!("10 {statement}"), 16384);
        let is_right =
            |it: &String| it.starts_with(&format!("1:{column} error")) && it.contains(hint);
        assert!(
            matches!(&found[..], [only] if is_right(only)),
            "{statement}: {found:?}"
        );
    }
}

#[test]
fn every_kind_of_error_is_found_in_one_pass() {
    let text =
        "10 PRINT \"{\"\nCLS\n20 PRINT \"A\n20 PRINT 1E39\n30 GOTO @none\n10000 CLS\n99999 CLS";
    let lines: Vec<char> = findings(text, 16384)
        .iter()
        .filter_map(|it| it.chars().next())
        .collect();
    assert_eq!(String::from_iter(lines), "12344567");
}

#[test]
fn warnings_are_only_for_what_can_go_wrong() {
    for (text, expected) in [
        (
            "10 GOTO 15\n20 GOSUB VAL \"21\"",
            &["2:10 warning: GOSUB 21 jumps"][..],
        ),
        (
            "10 PRINT A;A\n20 LET A(1)=2",
            &["1:10 warning: the variable A", "2:8 warning: the array A"],
        ),
        ("10 PRINT VAL \"X\"", &["1:10 warning: the variable X"]),
        (
            "10 LET I=1\n20 NEXT I",
            &["2:4 warning: NEXT I without FOR"],
        ),
        (
            "10 NEXT I\n20 PRINT A$(1);HIGH SCORE\n30 FOR I=1 TO 2\n40 INPUT A$\n50 LET HIGHSCORE=I",
            &[],
        ),
        ("10 PRINT A\n#!variables 66 81 00 00 00 00", &[]),
        ("10 A=1\n20 PRINT A", &["1:4 error"]),
        (
            "10 DIM A(4000)",
            &["1:4 warning: the program is too big for 16K"],
        ),
    ] {
        let found = findings(text, 16384);
        let is_right = found.len() == expected.len()
            && found.iter().zip(expected).all(|(a, b)| a.starts_with(b));
        assert!(is_right, "{text}: {found:?}");
    }
    let long = format!("10 CLS\n20 REM {}\n30 STOP", "A".repeat(900));
    assert!(findings(&long, 1024)[0].starts_with("2:1 warning: the program is too big for 1K"));
    assert!(findings(&long, 2048).is_empty());
}
