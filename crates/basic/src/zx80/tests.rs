use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{charset, image};
use crate::listing::zx80::parse;
use crate::listing::{self, Dialect, Options};
use crate::{Memory, Value};

fn area(text: &str) -> Vec<u8> {
    let image = parse(text).unwrap().image;
    Memory::of_zx80_image(&image).program_area().to_vec()
}

#[test]
fn typed_symbols_are_keywords_even_in_a_string() {
    assert_eq!(
        area("10 PRINT \"A+\";(1)"),
        [0, 10, 0xF4, 1, 0x26, 0xDD, 1, 0xD7, 0xDA, 0x1D, 0xD9, 0x76]
    );
}

#[test]
fn words_are_keywords_only_where_they_may_stand() {
    let plain = area("1 IF NOTE=1 OR TOTAL THEN GO TO 5");
    assert_eq!(plain, area("1 if note=1or total then goto5"));
    let words: Vec<u8> = plain.into_iter().filter(|&code| code >= 0xD4).collect();
    assert_eq!(words, [0xFA, 0xE3, 0xE1, 0xD5, 0xEC]);
}

#[test]
fn graphics_are_read_by_their_shape() {
    assert_eq!(
        area("1 REM ▌\\..\\##%A\\02#")[3..9],
        [2, 3, 9, 0xA6, 2, 0x0C]
    );
    for code in (0..0x40).chain(0x80..0xC0) {
        assert_eq!(
            charset::from_zx81(charset::to_zx81(code).unwrap()),
            Some(code)
        );
    }
}

#[test]
fn a_zx81_statement_is_refused_with_its_place() {
    let error = parse("10 CLS\n20 PLOT 1,1").unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2, column 4: this is not a statement that a ZX80 has"
    );
}

#[test]
fn a_listing_is_a_zx80_s_by_its_name_a_directive_or_tl() {
    let dialect = |text, likely_dialect| {
        let options = Options {
            likely_dialect,
            ..Options::default()
        };
        listing::parse(text, &options).unwrap().dialect
    };
    assert_eq!(dialect("1 CLS", Some(Dialect::B80)), Dialect::B80);
    assert_eq!(dialect("#!dialect=b80\n1 CLS", None), Dialect::B80);
    assert_eq!(dialect("1 PRINT TL$(A$)", None), Dialect::B80);
    assert_eq!(dialect("1 PRINT \"TL$(\"", None), Dialect::Unicode);
}

#[test]
fn all_five_kinds_of_variable_are_read() {
    #[rustfmt::skip]
    let variables = [
        0x66, 0xFE, 0xFF,
        0x47, 0x26, 0x9D, 1, 0,
        0xA8, 1, 5, 0, 6, 0,
        0xEE, 1, 0, 9, 0, 21, 0,
        0x86, 0x26, 0xDD, 1,
    ];
    let image = image::build(&[], &variables).unwrap();
    let read: Vec<_> = Memory::of_zx80_image(&image).variables().collect();
    let shown: Vec<_> = read
        .iter()
        .map(|it| format!("{}={}", it.name, it.value))
        .collect();
    assert_eq!(shown, ["A=-2", "BA1=1", "C=5, 6", "I=1", "A$=A+"]);
    assert_eq!(read[2].value.element(&[0]).unwrap().to_string(), "5");
    assert_eq!(read[2].value.element(&[2]), None::<Value>);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(80),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_program_comes_back_from_its_listing(
        lines in prop::collection::vec(
            (0..0x4000u16, 0xE0..=0xFFu8, prop::collection::vec(prop_oneof![0..0x40u8, 0xD4..0xE6u8, any::<u8>()], 0..8)),
            0..4,
        ),
        dialect in prop::sample::select(&[Dialect::Unicode, Dialect::B80]),
    ) {
        let stored = |(number, first, rest): &(u16, u8, Vec<u8>)| {
            [&number.to_be_bytes()[..], &[*first], rest, &[0x76]].concat()
        };
        let program: Vec<u8> = lines.iter().flat_map(stored).collect();
        let image = image::build(&program, &[0x66, 1, 0]).unwrap();
        let text = listing::write_with_state(Memory::of_zx80_image(&image), dialect);
        prop_assert_eq!(parse(&text).map(|parsed| parsed.image), Ok(image), "{}", text);
    }
}
