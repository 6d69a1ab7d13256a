//! Random BASIC and random typing.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::string::string_regex;

type Text = BoxedStrategy<String>;

fn matching(pattern: &str) -> Text {
    string_regex(pattern).unwrap().boxed()
}

/// One of some templates, with its `{}`s filled by the parts in turn.
fn filled(templates: &'static [&'static str], parts: Vec<Text>) -> Text {
    let fill = |(template, parts): (&str, Vec<String>)| {
        parts.iter().fold(template.to_owned(), |text, part| {
            text.replacen("{}", part, 1)
        })
    };
    (select(templates), parts).prop_map(fill).boxed()
}

fn literal() -> Text {
    matching(r"[0-9]|[1-9][0-9]{1,9}|[0-9]{0,4}\.[0-9]{1,7}|[1-9]\.[0-9]{1,8}E-?1?[0-9]")
}

/// Arithmetic whose every bit must match: no division and no transcendental function.
pub(crate) fn exact_number() -> Text {
    const TEMPLATES: &[&str] = &[
        "{}+{}",
        "{}-{}",
        "{}*{}",
        "({}+{})",
        "({}-{})",
        "-{}",
        "INT {}",
        "ABS {}",
        "SGN {}",
        "({}<{})",
        "({}>={})",
        "({}={})",
        "({} AND {})",
        "({} OR {})",
        "(NOT {})",
        "{}/8",
    ];
    literal()
        .prop_recursive(3, 6, 2, |inner| {
            filled(TEMPLATES, vec![inner.clone(), inner])
        })
        .boxed()
}

/// One operation whose last digit may differ.
pub(super) fn rounded_number() -> Text {
    const TEMPLATES: &[&str] = &[
        "SIN {}",
        "COS {}",
        "ATN {}",
        "ATN -{}",
        "EXP {}",
        "EXP -{}",
        "LN (.01+{})",
        "SQR {}",
        "ASN ({}/21)",
        "ACS (-{}/21)",
        "TAN ({}/15)",
        "{}/(.3+{})",
        "{}**({}/4)",
        "VAL STR$ {}",
    ];
    filled(TEMPLATES, vec![matching(r"1?[0-9]\.[0-9]{1,4}"); 2])
}

fn small() -> Text {
    matching("[1-3]|[1-3]|[0-9]|[A-C]|I")
}

fn string() -> Text {
    const TEMPLATES: &[&str] = &[
        "{}+{}",
        "({})",
        "({} AND A<B)",
        "({}+\"XYZ\")(2 TO )",
        "({}+\"XYZ\")( TO 3)",
        "CHR$ CODE {}",
        "STR$ LEN {}",
        "STR$ ({}<{})",
        "STR$ ({}={})",
    ];
    let leaf =
        matching(r#""[A-Z0-9 ]{0,9}"|[AB]\$|A\$\([1-3]( TO [2-4]?)?\)|D\$\([12](,[1-3])?\)"#);
    leaf.prop_recursive(2, 4, 2, |inner| {
        filled(TEMPLATES, vec![inner.clone(), inner])
    })
    .boxed()
}

fn number() -> Text {
    const TEMPLATES: &[&str] = &["{}+{}", "{}-{}", "{}*{}", "{}/2", "({}>{})", "INT (RND*{})"];
    let leaf = prop_oneof![
        small(),
        matching(r"SUM|E\([12],[1-3]\)|LEN A\$|CODE B\$|[1-6][0-9]")
    ];
    leaf.prop_recursive(2, 3, 2, |inner| {
        filled(TEMPLATES, vec![inner.clone(), inner])
    })
    .boxed()
}

fn print() -> Text {
    let position =
        matching("AT (1?[0-9]|2[01]),([12]?[0-9]|3[01])|TAB [1-4]?[0-9]|CHR\\$ 2[0-5][0-5]|");
    let item = (
        prop_oneof![number(), string(), position],
        select(&[";", ";", ","]),
    );
    let list = |(items, end): (Vec<(String, &str)>, String)| {
        let items: String = items
            .into_iter()
            .map(|(item, separator)| item + separator)
            .collect();
        format!("PRINT {items}{end}")
    };
    (vec(item, 0..4), matching("A|")).prop_map(list).boxed()
}

/// A statement that neither waits nor jumps backwards, but for NEXT.
pub(crate) fn statement() -> Text {
    const NUMERIC: &[&str] = &[
        "LET A={}",
        "LET B={}",
        "LET SUM={}",
        "LET E(1,2)={}",
        "LET N2={}",
        "PLOT {},{}",
        "UNPLOT {},{}",
    ];
    const TEXTUAL: &[&str] = &[
        "LET A$=\"ABCD\"+{}",
        "LET B$={}",
        "LET C$={}",
        "LET A$(2 TO 3)={}",
        "LET D$(2)={}",
    ];
    const LOOPS: &[&str] = &[
        "FOR I={} TO 3",
        "FOR J=2 TO {} STEP -1",
        "DIM F({},2)",
        "DIM C$({})",
    ];
    let simple = prop_oneof![
        5 => print(),
        4 => filled(NUMERIC, vec![number(); 2]),
        3 => filled(TEXTUAL, vec![string()]),
        2 => filled(LOOPS, vec![matching("[1-4]")]),
        2 => matching("NEXT I|SCROLL|SCROLL|CLS|REM X|GOSUB 900|GOTO 800|LIST 800|POKE 16418,[2-5]"),
    ];
    let simple = simple.boxed();
    prop_oneof![5 => simple.clone(), 1 => filled(&["IF {} THEN {}"], vec![number(), simple])]
        .boxed()
}

/// A program that gives each variable a value, and then runs some statements.
pub(super) fn program(statements: &[String]) -> String {
    const PROLOGUE: &str = "1 FAST\n2 RAND 1\n3 LET A=1\n4 LET B=2\n5 LET C=3\n6 LET SUM=4\n\
        7 LET A$=\"WXYZ\"\n8 LET B$=\"\"\n9 DIM D$(2,3)\n10 DIM E(2,3)\n11 FOR I=1 TO 1\n";
    let lines = (100..)
        .step_by(10)
        .zip(statements)
        .map(|(line, text)| format!("{line} {text}\n"));
    format!(
        "{PROLOGUE}{}800 STOP\n900 PRINT \"SUB\";\n910 RETURN\n",
        lines.collect::<String>()
    )
}

/// A statement with one character taken out or put in, which the editor may or may not accept.
pub(crate) fn damaged_statement() -> Text {
    let damage = |(text, place, extra): (String, prop::sample::Index, String)| {
        let is_punctuation = |c: char| !c.is_ascii_alphabetic() && c != ' ';
        let places: Vec<_> = text
            .match_indices(is_punctuation)
            .map(|found| found.0)
            .collect();
        let mut text = text.clone();
        match (places.is_empty(), extra.is_empty()) {
            (true, _) => text += &format!(" {extra}"),
            (false, true) => drop(text.remove(*place.get(&places))),
            (false, false) => text.insert_str(*place.get(&places), &extra),
        }
        text
    };
    (
        statement(),
        any::<prop::sample::Index>(),
        matching(r#"[(),;"$=+1]?"#),
    )
        .prop_map(damage)
        .prop_filter("a known difference", |text| {
            !has_long_name_and_bracket(text)
        })
        .boxed()
}

/// Whether damage has made a name of several characters out of an array's name or a keyword.
fn has_long_name_and_bracket(text: &str) -> bool {
    let has_lost_its_dollar = |word: &str| {
        text.match_indices(word)
            .any(|(at, _)| !text[at + word.len()..].starts_with('$'))
    };
    text.contains("E1(") || has_lost_its_dollar("STR") || has_lost_its_dollar("CHR")
}

/// Keys for the editor. They cannot make a fraction, whose rounding is the Sinclair ROM's own, or
/// a statement that waits, loops or reaches outside BASIC.
pub(super) fn keys() -> Text {
    let phrase = prop_oneof![
        3 => matching(r"[1-9] ([0-9] )?(P [1-9]|E( [A-D]){0,40}|V|L A SHIFT\+L 7) NEWLINE"),
        1 => matching(r"(K )?[1-9] ([0-9] )?NEWLINE( SHIFT\+1)?"),
        4 => matching(r"SHIFT\+[015678]"),
        2 => matching(r"[0-9BDFKLPUVXY]|SPACE"),
        2 => matching(r"SHIFT\+[2349PIOKBXUL.]"),
        2 => matching("NEWLINE"),
    ];
    vec(phrase, 1..30)
        .prop_map(|phrases| phrases.join(" "))
        .boxed()
}
