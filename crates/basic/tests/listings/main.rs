//! Listings as people and tools write them, and the way back from bytes.

mod checking;
mod copied;
mod exports;
mod lookalikes;
mod losses;
mod mangled;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeddy_basic::listing::{self, Dialect, Options, ParseError, Parsed};
use zeddy_basic::{Memory, charset, image, keyword, typed_line, typed_text};

fn parse(text: &str) -> Parsed {
    listing::parse(text, &Options::default()).unwrap_or_else(|error| panic!("{error}, in {text:?}"))
}

fn area(text: &str) -> Vec<u8> {
    Memory::of_image(&parse(text).image).program_area().to_vec()
}

/// Codes with each keyword in square brackets, each inverse character after `%`, and each space as `_`.
fn shown(codes: impl IntoIterator<Item = u8>) -> String {
    let show = |code| match (keyword::spelling(code), charset::glyph(code)) {
        (Some(word), _) => format!("[{word}]"),
        (_, Some(glyph)) => format!(
            "{}{}",
            if glyph.inverse { "%" } else { "" },
            glyph.character
        )
        .replace(' ', "_"),
        _ => format!("[{code}]"),
    };
    codes.into_iter().map(show).collect()
}

fn last_statement(text: &str) -> String {
    shown(
        Memory::of_image(&parse(text).image)
            .lines()
            .last()
            .unwrap()
            .visible_codes(),
    )
}

#[track_caller]
fn assert_statements(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(last_statement(text), *expected, "{text}");
    }
}

#[test]
fn a_line_is_stored_with_its_hidden_numbers() {
    let ten = [0x1D, 0x1C, 0x7E, 0x84, 0x20, 0, 0, 0];
    assert_eq!(
        area("258 GOTO 10"),
        [&[1, 2, 10, 0, 0xEC][..], &ten, &[0x76]].concat()
    );
    assert!(area("1 PRINT 1 000").ends_with(&[0x7E, 0x8A, 0x7A, 0, 0, 0, 0x76]));
    assert!(area("1 PRINT .1e+4").ends_with(&[0x7E, 0x8A, 0x7A, 0, 0, 0, 0x76]));
    assert!(!area("1 LET A1=B2").contains(&0x7E));
}

#[test]
fn keywords_are_told_from_names() {
    assert_statements(&[
        ("1 let total=score**2", "[LET]TOTAL=SCORE[**]2"),
        (
            "1 IF A<=B OR A<>ORE THEN GO TO TOP",
            "[IF]A[<=]B[OR]A[<>]ORE[THEN][GOTO]TOP",
        ),
        (
            "1 FOR I = 1 TO TOTAL STEP STEPS",
            "[FOR]I=1[TO]TOTAL[STEP]STEPS",
        ),
        (
            "1 PRINT A$(TO 2);A$(TOP);COST;INT(PI);LENGTH",
            "[PRINT]A$([TO]2);A$(TOP);COST;[INT]([PI]);LENGTH",
        ),
        (
            "1 LET HIGH SCORE=MY ORDER AND MY 2",
            "[LET]HIGH_SCORE=MY_ORDER[AND]MY_2",
        ),
        (
            "1 LET LEN=2\n2 PRINT LEN;LEN A$;LEN AND LEN",
            "[PRINT]LEN;[LEN]A$;LEN[AND]LEN",
        ),
        ("1 LET STOP=1\n2 IF STOP THEN STOP", "[IF]STOP[THEN][STOP]"),
        (
            "1 LET T=1\n2 LET COST=1\n3 PRINT COST;SINT",
            "[PRINT]COST;[SIN]T",
        ),
        ("1 INPUT N\n2FORI=NTO9STEP2", "[FOR]I=N[TO]9[STEP]2"),
        (
            "1 INPUT N\n2IFCODEINKEY$=NTHENPRINTAT1,N;CHR$N;LENA$",
            "[IF][CODE][INKEY$]=N[THEN][PRINT][AT]1,N;[CHR$]N;[LEN]A$",
        ),
        (
            "1 IF A≤π THEN RANDOMIZE 2^ARCSIN A",
            "[IF]A[<=][PI][THEN][RAND]2[**][ASN]A",
        ),
    ]);
}

#[test]
fn strings_and_remarks_hold_no_keywords() {
    assert_statements(&[
        (
            r#"1 PRINT "A<=B ** TO ""C""";"""#,
            r#"[PRINT]"A<=B_**_TO_[""]C[""]";"""#,
        ),
        (r#"1 REM  a<=b ** to "" 5"#, r#"[REM]_A<=B_**_TO_""_5"#),
        (r#"1 IF A THEN REM "GOTO: 1"#, r#"[IF]A[THEN][REM]"GOTO:_1"#),
        ("1 PRINT A\t'DON'T", "[PRINT]A"),
        ("1 REM A\t\t'a comment, 100%!", "[REM]A"),
    ]);
}

#[test]
fn each_dialect_is_detected_and_read() {
    for (text, dialect, expected) in [
        (
            r#"1 PRINT "a\0\!:\\`\{0x76}\{010}\"\:.""#,
            Dialect::Zmakebas,
            r#"[PRINT]"%A%0▒£[""][118]▒%"▙""#,
        ),
        (
            r#"1 PRINT "a%b\##\,,#\"\:.""#,
            Dialect::Zxtext2p,
            r#"[PRINT]"A%B▒🮏£[""]▙""#,
        ),
        (r"1 REM \10\C9%A ", Dialect::B81, "[REM]([TAN]%A_"),
        ("1 REM a%B% \\{118}%", Dialect::Percent, "[REM]A%B█[118]█"),
        ("1 REM ▚🅰%b£ ", Dialect::Unicode, "[REM]▚%A%B£"),
        (r"1 REM \'", Dialect::Unicode, "[REM]▘"),
    ] {
        assert_eq!(
            (parse(text).dialect, last_statement(text).as_str()),
            (dialect, expected),
            "{text}"
        );
    }
}

#[test]
fn lower_case_that_could_be_inverse_is_mentioned_and_can_be_overridden() {
    let text = r#"10 PRINT "Hi""#;
    assert!(
        parse(text).warnings[0]
            .to_string()
            .starts_with("line 1, column 12: lower case")
    );
    let options = Options {
        dialect: Some(Dialect::Zmakebas),
        ..Options::default()
    };
    let parsed = listing::parse(text, &options).unwrap();
    assert_eq!(
        shown(
            Memory::of_image(&parsed.image)
                .lines()
                .next()
                .unwrap()
                .visible_codes()
        ),
        r#"[PRINT]"H%I""#
    );
}

const CLEAN: &str = "0 REM £\n10 PRINT \"A-B\";-1\n20 GOTO 10\n";

#[test]
fn a_listing_is_the_same_however_it_was_saved() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let texts = [
        CLEAN.replace('\n', "\r\n") + "\x1A",
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n\n \t"),
        CLEAN.replace(' ', "\u{A0}"),
        CLEAN.replace("0 ", "0\t\u{200B}"),
        CLEAN.replace("\"A-B\";-", "“A–B”;−"),
        CLEAN.replace('"', "&quot;"),
        CLEAN.replace(';', "; \\\n    "),
        CLEAN.replace("GOTO", "GO TO").to_lowercase(),
        format!("\u{FEFF}# A comment\n```basic\n{CLEAN}```"),
        format!(
            "1007 Checkers\n3D MAZE, by J. O'Brien (c) 1982!\nPRINT SHOP\n=====\n\n{CLEAN}\nRUN\nPage 1"
        ),
    ];
    let encoded = [
        utf16(&format!("\u{FEFF}{CLEAN}"), u16::to_le_bytes),
        utf16(&format!("\u{FEFF}{CLEAN}"), u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(
            &CLEAN.replace(';', ";\\\n").replace('\n', "\r\n"),
            u16::to_be_bytes,
        ),
        b"0 REM \x9C\r\n10 PRINT \"A-B\";-1\r\n20 GOTO 10\x1A\0\0".to_vec(),
        b"0 REM \xA3\n10 PRINT \x93A-B\x94;\x961\n20 GOTO 10".to_vec(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let text = listing::decode(&bytes).unwrap();
        assert_eq!(area(&text), area(CLEAN), "{text:?}");
    }
}

#[test]
fn lines_are_sorted_and_replaced_as_if_typed() {
    let text = "20 STOP\n10 CLS\n20 RUN";
    assert_eq!(area(text), area("10 CLS\n20 RUN"));
    assert_eq!(
        parse(text)
            .warnings
            .iter()
            .map(|warning| warning.line)
            .collect::<Vec<_>>(),
        [2, 3]
    );
}

#[test]
fn labels_stand_for_line_numbers() {
    let text = "@top:\nGOSUB @Show\nGOTO @top\n9000+5 @show: PRINT\nRETURN";
    assert_eq!(
        area(text),
        area("10 GOSUB 9000\n12 GOTO 10\n9000 PRINT\n9005 RETURN")
    );
    assert_eq!(area("CLS\nSTOP"), area("10 CLS\n12 STOP"));
}

#[test]
fn errors_give_the_line_and_column() {
    for (text, expected) in [
        (
            "10 CLS\n\n  20 PRINT \"HI!\"",
            "line 3, column 15: the ZX81 has no character '!'",
        ),
        (
            "10 PRINT 1;\\\n  \"OPEN",
            "line 2, column 3: this string has no closing quote",
        ),
        (
            "10 PRNT 1\n20 STOP",
            "line 1, column 4: a statement begins with a keyword",
        ),
        (
            "10 CLS\n20 A=1",
            "line 2, column 4: a statement begins with a keyword",
        ),
        (
            "10 CLS: STOP",
            "line 1, column 7: the ZX81 takes one statement",
        ),
        ("10 PRINT 1E39", "line 1, column 10: 1E39 is too big"),
        (
            "10 CLS\nPRINT A\n30 STOP",
            "line 2, column 1: this row has no line number",
        ),
        (
            "10 CLS\nPRINT \"A\"",
            "line 2, column 1: this row has no line number",
        ),
        (
            "10 CLS\n\x1B[1m20 CLS\n30 CLS",
            "line 2, column 1: this is a terminal's colour code",
        ),
        ("99999 CLS", "line 1, column 1: the line number is too big"),
        ("10 REM \\{256}", "line 1, column 8: \\{256} is not a byte"),
        (
            "10 GOTO @end",
            "line 1, column 9: no line has the label @END",
        ),
        ("Dear Sir,", "line 1, column 1: there are no BASIC lines"),
        (
            &format!("1 REM {}", "A".repeat(70_000)),
            "line 1, column 1: the program has 70006 bytes",
        ),
    ] {
        let error = match listing::parse(text, &Options::default()) {
            Ok(parsed) => parsed.syntax_errors[0].to_string(),
            Err(error) => error.to_string(),
        };
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_mistake_stops_the_build_only_if_it_cannot_be_stored_or_the_text_is_not_basic() {
    assert_eq!(last_statement("10 CLS\n20 PRNT A"), "PRNT_A");
    assert_eq!(last_statement("10 PRINT \"OPEN"), "[PRINT]\"OPEN");
    let error = |text| listing::parse(text, &Options::default()).unwrap_err();
    for text in ["10 PRINT \"HI!\"", "10 CLS\n20 EGGS\n30 APPLES"] {
        assert!(matches!(error(text), ParseError::Mistake(_)), "{text}");
    }
    assert_eq!(error("Dear Sir,"), ParseError::NoLines);
}

#[test]
fn the_note_on_padding_names_only_the_option_that_the_caller_has() {
    let text = format!("1 REM {}\n2 RAND USR 16514", "A".repeat(16_000));
    for (ram_option, ending) in [
        ("", "when Zeddy runs it"),
        ("--ram", "when Zeddy runs it, or converts it with --ram"),
    ] {
        let options = Options {
            ram_option,
            ..Options::default()
        };
        let notes = listing::parse(&text, &options).unwrap().warnings;
        assert!(notes[0].message.ends_with(ending), "{notes:?}");
    }
}

#[test]
fn a_plain_program_lists_plainly() {
    let text = "1 REM \\3E\\76\\C9\n10 IF A$<>\"▚%A\"\"\" THEN PRINT AT 1,.5;INT RND\n20 GOTO 10\\{NUMBER 30}\n30 LET MY SCORE=PI\n40 STOP\n";
    assert_eq!(
        listing::write(Memory::of_image(&parse(text).image), Dialect::Unicode),
        text
    );
}

#[test]
fn the_start_and_the_variables_are_kept_with_the_state() {
    let text = "#!basic-start=20\n10 CLS\n20 PRINT A\n#!variables 66 81 00 00 00 00\n";
    let image = parse(text).image;
    let memory = Memory::of_image(&image);
    assert_eq!(
        (memory.autostart_line(), memory.variables().count()),
        (Some(20), 1)
    );
    assert_eq!(listing::write_with_state(memory, Dialect::B81), text);
}

#[test]
fn typed_text_keeps_its_spaces_and_has_no_hidden_numbers() {
    assert_eq!(
        shown(typed_line("10 IF A = 1 THEN PRINT \"TO").unwrap()),
        "10[IF]A_=_1[THEN][PRINT]\"TO"
    );
    assert_eq!(shown(typed_line("TOTAL+INT 2").unwrap()), "TOTAL+[INT]2");
    assert_eq!(shown(typed_text("go to %a ").unwrap()), "GO_TO_%A_");
    assert_eq!(typed_text("DON'T").unwrap_err().column, 4);
}

/// Statements made of the pieces that are hardest to write unambiguously.
fn statement() -> impl Strategy<Value = Vec<u8>> {
    let text = prop::sample::select(
        &[
            "TO", "PI", "A", "1", ".", "E", " ", "\"", "<", "=", "*", "$", ":", "REM",
        ][..],
    );
    let piece = prop_oneof![
        4 => text.prop_map(|text| typed_text(text).unwrap()),
        2 => any::<u8>().prop_map(|code| vec![code]),
        1 => prop::sample::select(&[0xDE, 0xEA, 0xF1, 0xC0, 0x76][..]).prop_map(|code| vec![code]),
        1 => (0x80..0x83u8, 0..2u8).prop_map(|(exponent, last)| vec![0x1D, 0x7E, exponent, 0, 0, 0, last]),
    ];
    (0xE0..=0xFFu8, prop::collection::vec(piece, 0..8))
        .prop_map(|(first, pieces)| [vec![first], pieces.concat(), vec![0x76]].concat())
}

fn program_area() -> impl Strategy<Value = Vec<u8>> {
    let line = |(number, body): (u16, Vec<u8>)| {
        [
            &number.to_be_bytes(),
            &(body.len() as u16).to_le_bytes(),
            &body[..],
        ]
        .concat()
    };
    let any_bytes = || prop::collection::vec(any::<u8>(), 0..12);
    let piece = prop_oneof![20 => (0..20u16, statement()).prop_map(line), 1 => (0..0x4000u16, any_bytes()).prop_map(line), 1 => any_bytes()];
    prop::collection::vec(piece, 0..5).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_program_area_comes_back_from_its_listing(bytes in program_area(), dialect in prop::sample::select(Dialect::ALL)) {
        let text = listing::write(Memory::of_image(&image::build(&bytes, &[], false).unwrap()), dialect);
        prop_assert_eq!(area(&text), bytes, "{}", text);
        prop_assert_eq!(parse(&text).warnings, []);
    }

    #[test]
    fn any_memory_can_be_inspected(bytes in prop::collection::vec(prop_oneof![any::<u8>(), Just(0x40), Just(0)], 0..400)) {
        let memory = Memory::of_image(&bytes);
        prop_assert_eq!(memory.display_file().to_string().lines().count(), 24);
        prop_assert!(memory.lines().all(|line| line.to_string().starts_with(&line.number.to_string())));
        prop_assert!(memory.variables().all(|variable| usize::from(variable.size) <= bytes.len()));
    }
}
