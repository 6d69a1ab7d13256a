use super::*;
use crate::typed_line;

fn refusal(text: &str) -> Option<String> {
    let statements = Statement::parse_line(&typed_line(text).unwrap());
    statements.err().map(|error| error.message)
}

#[test]
fn the_editors_oddities_are_accepted() {
    for text in [
        "IF A THEN",
        "IF A THEN IF B THEN REM \"",
        "PRINT ,;AT 1,2;TAB 3,A$()( TO )(1);",
        "LET A$(1,2 TO )=\"X\" AND NOT B",
        "LET HIGH SCORE 2=1 000.E+ 1",
        "DIM A$(2,3)",
        "PRINT A$(1,);.;1E",
        "RUN",
        "SAVE A$,S",
    ] {
        assert_eq!(refusal(text), None, "{text}");
    }
}

#[test]
fn a_refusal_says_what_was_wanted() {
    for (text, message) in [
        (
            "LET A=(1+2",
            "expected a closing bracket, but the line ends",
        ),
        ("IF A>0 GOTO 40", "expected THEN, not GOTO"),
        (
            "LET A=\"X\"",
            "this variable needs a number here, not a string",
        ),
        ("PRINT A$*2", "* cannot take a string"),
        (
            "PRINT A\"X\"",
            "expected a semicolon or a comma, not a string",
        ),
        (
            "NEXT A$",
            "the name after NEXT is one letter, so it cannot be A$",
        ),
        ("PRINT A(1 TO 2)", "expected a closing bracket, not TO"),
    ] {
        assert_eq!(refusal(text).as_deref(), Some(message), "{text}");
    }
}

#[test]
fn a_line_too_deep_for_the_stack_is_refused() {
    for piece in ["(", "-", "A+", "A("] {
        let text = format!("PRINT {}1", piece.repeat(30_000));
        assert!(
            refusal(&text).unwrap().starts_with("Zeddy reads"),
            "{piece}"
        );
    }
    assert_eq!(refusal(&format!("PRINT {}1", "A+".repeat(1900))), None);
}

#[test]
fn constants_are_worked_out() {
    for (text, value) in [
        ("VAL \"100\"+CODE \"A\"*SGN PI", Some(138.0)),
        ("-2**2+NOT PI", Some(-4.0)),
        ("$4082+0x10", Some(16530.0)),
        ("RND", None),
        ("1/0", None),
    ] {
        let expression = Expression::from_text(text, |_| false).unwrap();
        assert_eq!(expression.constant(), value, "{text}");
    }
}

#[test]
fn registers_and_labels_are_symbols_outside_strings() {
    let text = "PEEK (@HL+row.next)=print AND A$=\"row.next print\" OR @AF'";
    let expression = Expression::from_text(text, |word| ["row.next", "print"].contains(&word));
    let expression = expression.unwrap();
    let symbols = expression.walk().filter_map(|part| match &part.form {
        Form::Symbol(name) => Some(name),
        _ => None,
    });
    assert!(symbols.eq(["@HL", "row.next", "print", "@AF'"]));
}
