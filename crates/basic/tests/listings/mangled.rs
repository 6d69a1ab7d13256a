//! Random programs, mangled as people and their tools mangle them. Each must build to its own lines,
//! or else say that something is wrong.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use zeddy_basic::listing::{self, Options};
use zeddy_basic::{Memory, keyword};

use crate::area;

/// Words that tempt no heuristic.
const PLAIN: &[&str] = &[
    "THE", "GAME", "WELL", "DONE,", "A", "KEY.", "ALIENS", "£", "(Y/N)", "▚▚",
];
/// Words that look like line numbers, statements, markup or padding.
#[rustfmt::skip]
const TEMPTING: &[&str] = &[
    "THE", "GAME", "5", "20", "100", "1982", "9999", "PRINT", "RUN", "STOP", "GOTO", "REM", "NEW", "LIST",
    "TO", "IF", "A=1", "<B>", "<PRE>", ";", ">", "//", "", "  ", "%A", "\\::", "***", "1.",
];
/// Words that look like line numbers, with no statement to follow them.
const NUMERIC: &[&str] = &["THE", "GAME", "5", "20", "100", "1982", "A=1", "\"\"", ""];
/// Several begin or end with a keyword.
const NAMES: &[&str] = &[
    "A", "B", "I", "X1", "SCORE", "TOTAL", "COST", "PIN", "LETTER",
];

/// Every wrapped listing gets this note, so it excuses no difference.
const ROUTINE: &str = "is joined up";

fn words(from: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(select(from), 1..12).prop_map(|words| words.join(" "))
}

fn expression() -> impl Strategy<Value = String> {
    let operand = prop_oneof![
        select(NAMES).prop_map(str::to_owned),
        (0..200u32).prop_map(|it| it.to_string()),
        select(&["RND", "INT (RND*6)", "PEEK 16396", "LEN A$", "CODE INKEY$"][..])
            .prop_map(str::to_owned),
    ];
    let operator = select(
        &[
            "+", "-", "*", "/", "**", "<", ">", "=", "<>", "<=", " AND ", " OR ",
        ][..],
    );
    let rest = prop::collection::vec((operator, operand.clone()), 0..4);
    (operand, rest).prop_map(|(first, rest)| {
        rest.iter()
            .fold(first, |text, (operator, it)| text + operator + it)
    })
}

fn statement(from: &'static [&'static str]) -> impl Strategy<Value = String> {
    let action = || {
        prop_oneof![
            words(from).prop_map(|text| format!("REM {text}").trim_end().to_owned()),
            words(from).prop_map(|text| format!("PRINT \"{text}\"")),
            (expression(), words(from), expression())
                .prop_map(|(a, text, b)| format!("PRINT AT 1,{a};\"{text}\";{b}")),
            (select(NAMES), expression()).prop_map(|(name, it)| format!("LET {name}={it}")),
            (expression(), expression()).prop_map(|(a, b)| format!("FOR I={a} TO {b}")),
            (1..999u32).prop_map(|line| format!("GOTO {line}")),
            select(
                &[
                    "CLS", "NEXT I", "INPUT A$", "RETURN", "PRINT", "RAND", "STOP"
                ][..]
            )
            .prop_map(str::to_owned),
        ]
    };
    prop_oneof![
        3 => action(),
        1 => (expression(), action()).prop_map(|(test, action)| format!("IF {test} THEN {action}")),
    ]
}

/// The lines of a program, each with its number.
fn program(from: &'static [&'static str]) -> impl Strategy<Value = Vec<String>> {
    let step = select(&[1u32, 5, 10, 10, 10, 100, 1000][..]);
    prop::collection::vec((step, statement(from)), 2..8).prop_map(|lines| {
        let numbered = lines.into_iter().scan(0, |number, (step, statement)| {
            *number += step;
            Some(format!("{number} {statement}"))
        });
        numbered.collect()
    })
}

/// The program area of lines that are read with no repair or inference.
fn as_written(lines: &[String]) -> Vec<u8> {
    area(&format!("#!as-written\n{}", lines.join("\n")))
}

fn builds_the_same(text: &str, lines: &[String]) -> Result<(), TestCaseError> {
    let parsed = listing::parse(text, &Options::default());
    let built = parsed
        .as_ref()
        .map(|it| Memory::of_image(&it.image).program_area());
    let outcome = built.map(|built| built == as_written(lines));
    prop_assert_eq!(outcome, Ok(true), "in\n{}", text);
    Ok(())
}

fn is_never_silently_different(text: &str, lines: &[String]) -> Result<(), TestCaseError> {
    let has_objection = listing::parse(text, &Options::default()).map_or(true, |parsed| {
        !parsed.syntax_errors.is_empty()
            || parsed
                .warnings
                .iter()
                .any(|it| !it.message.contains(ROUTINE))
    });
    if has_objection {
        return Ok(());
    }
    builds_the_same(text, lines)
}

/// The rows that LIST shows, in which an escape takes one column.
fn on_screen(lines: &[String]) -> Vec<String> {
    let mut rows = Vec::new();
    for line in lines {
        let (number, statement) = line.split_once(' ').unwrap();
        let line = format!("{number:>4} {statement}");
        let (mut characters, mut cells) = (line.chars(), Vec::new());
        while let Some(first) = characters.next() {
            let more = match first {
                '%' => 1,
                '\\' => 2,
                _ => 0,
            };
            cells.push(String::from_iter(
                [first].into_iter().chain(characters.by_ref().take(more)),
            ));
        }
        rows.extend(cells.chunks(32).map(<[String]>::concat));
    }
    rows
}

fn begins_as_line(row: &str) -> bool {
    let row = row.trim_start();
    let rest = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let word = rest.split_whitespace().next().unwrap_or_default();
    rest.len() < row.len() && keyword::code(word).is_some_and(keyword::is_statement)
}

/// The screen's rows as they are, trimmed, double-spaced, and indented.
fn copies_of_screen(lines: &[String]) -> [String; 4] {
    let rows = on_screen(lines);
    let each = |change: fn(&String) -> String| rows.iter().map(change).collect();
    [
        each(|row| format!("{row}\n")),
        each(|row| format!("{}\n", row.trim_end())),
        each(|row| format!("{row}\n\n")),
        each(|row| format!("    {row}\n")),
    ]
}

/// As a mail program wraps text: at a space, which is lost.
fn word_wrapped(line: &str, width: usize) -> String {
    let mut rows: Vec<String> = Vec::new();
    for word in line.split(' ') {
        match rows.last_mut() {
            Some(row) if row.chars().count() + word.chars().count() < width => {
                *row += &format!(" {word}")
            }
            _ => rows.push(word.to_owned()),
        }
    }
    rows.join("\n") + "\n"
}

fn in_documents(lines: &[String]) -> [String; 5] {
    let each = |before: &str, after: &str| -> String {
        lines
            .iter()
            .map(|line| format!("{before}{line}{after}\n"))
            .collect()
    };
    [
        format!(
            "My game\n\nType this in, and RUN it.\n\n{}\nMore games next month\n",
            each("", "")
        ),
        format!(
            "# My game\n1. Type it in\n```basic\n{}```\n2. Then:\n```\nRUN\n```\n",
            each("", "")
        ),
        format!("Here it is:\n\n{}\nHave fun.\n", each("    ", "")),
        format!("She wrote:\n{}\nThanks.\n", each("> ", "")),
        format!("The lines are:\n\n{}", each("`", "`")),
    ]
}

#[cfg(feature = "pages")]
fn in_pages(lines: &[String]) -> [String; 4] {
    let each = |before: &str, after: &str| -> String {
        let escaped = lines
            .iter()
            .map(|it| it.replace('<', "&lt;").replace('>', "&gt;"));
        escaped
            .map(|line| format!("{before}{line}{after}"))
            .collect()
    };
    [
        format!("<pre>\n{}</pre>", each("", "\n")),
        format!("<p>{}</p>", each("", "<br>\n")),
        each("<div><code>", "</code></div>"),
        format!("<table>{}</table>", each("<tr><td>", "</td></tr>\n")),
    ]
    .map(|body| {
        format!("<html><title>10 PRINT</title><h1>A game</h1>{body}<p>2 comments</p></html>")
    })
}

/// A line with no spaces but those in its strings and its REM.
fn squeezed(line: &str) -> String {
    let (mut text, mut is_in_string) = (String::new(), false);
    for (index, character) in line.char_indices() {
        if !is_in_string && text.ends_with("REM") {
            return text + &line[index..];
        }
        is_in_string ^= character == '"';
        if is_in_string || character != ' ' {
            text.push(character);
        }
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 300, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_clean_listing_is_left_alone(lines in program(TEMPTING)) {
        builds_the_same(&lines.join("\n"), &lines)?;
        builds_the_same(&lines.join("\r\n\r\n"), &lines)?;
        builds_the_same(&lines.join("\n").to_lowercase(), &lines)?;
    }

    #[test]
    fn a_plain_program_comes_back_from_the_screen(lines in program(PLAIN)) {
        for text in copies_of_screen(&lines) {
            builds_the_same(&text, &lines)?;
        }
    }

    #[test]
    fn no_program_changes_in_silence_on_the_screen(lines in program(TEMPTING)) {
        // The rest of a REM cannot be told from a line, if it begins with a number and a statement.
        let rows = on_screen(&lines);
        prop_assume!(rows.iter().filter(|row| begins_as_line(row)).count() == lines.len());
        // Nor from a comment, if trimming leaves the row above it well short of the edge.
        prop_assume!(!rows.windows(2).any(|pair| pair[0].ends_with("  ") && pair[1].trim_start().starts_with([';', '/'])));
        for text in copies_of_screen(&lines) {
            is_never_silently_different(&text, &lines)?;
        }
    }

    #[test]
    fn no_program_changes_in_silence_when_wrapped_at_words(lines in program(PLAIN), width in 48..80usize) {
        let text: String = lines.iter().map(|line| word_wrapped(line, width)).collect();
        is_never_silently_different(&text, &lines)?;
    }

    #[test]
    fn a_plain_program_comes_back_from_one_row(lines in program(PLAIN)) {
        prop_assume!(!lines.iter().all(|line| line.contains("REM")));
        builds_the_same(&lines.join(" "), &lines)?;
    }

    #[test]
    fn no_program_changes_in_silence_when_it_loses_its_breaks(lines in program(NUMERIC), lost in any::<prop::sample::Index>()) {
        // Two REMs run together are left as one, since programs often have REMs that quote lines.
        let is_remark = |line: &String| line.split(' ').nth(1) == Some("REM");
        prop_assume!(!lines.windows(2).any(|pair| pair.iter().all(is_remark)));
        is_never_silently_different(&lines.join(" "), &lines)?;
        let (before, after) = lines.split_at(1 + lost.index(lines.len() - 1));
        is_never_silently_different(&format!("{} {}", before.join("\n"), after.join("\n")), &lines)?;
    }

    #[test]
    fn any_program_is_found_in_a_document(lines in program(TEMPTING)) {
        for text in in_documents(&lines) {
            builds_the_same(&text, &lines)?;
        }
    }

    #[cfg(feature = "pages")]
    #[test]
    fn any_program_is_found_in_a_page(lines in program(TEMPTING)) {
        for text in in_pages(&lines) {
            builds_the_same(&text, &lines)?;
        }
    }

    #[test]
    fn comments_change_no_program(lines in program(TEMPTING)) {
        for comment in ["  ' 20 more to go\n", "\t' it's the score\n", "\n# 15 PRINT A\n", "\n// 15 PRINT A\n", "\n; the next part\n"] {
            builds_the_same(&(lines.join(comment) + comment), &lines)?;
        }
    }

    #[test]
    fn keywords_are_found_without_their_spaces(lines in program(PLAIN)) {
        let settings = (9001..).zip(NAMES).map(|(number, name)| format!("{number} LET {name}=0"));
        let lines: Vec<String> = lines.into_iter().chain(settings).collect();
        let text: String = lines.iter().map(|line| squeezed(line) + "\n").collect();
        is_never_silently_different(&text, &lines)?;
    }
}
