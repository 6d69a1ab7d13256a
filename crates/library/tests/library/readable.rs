//! Readable listings and differences, on whatever bytes a file may hold.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeddy_basic::{References, image};
use zeddy_library::{Difference, Readable};
use zeddy_tape::Program;

const FIRST_IN_REM: u16 = 16514;

fn in_a_rem(code: &[u8]) -> Program {
    let length = (code.len() as u16 + 2).to_le_bytes();
    let line = [&[0, 1], &length[..], &[0xEA], code, &[0x76]].concat();
    Program::untitled("", &image::build(&line, &[], false).unwrap()).unwrap()
}

/// The bytes that a disassembly's rows stand for.
fn bytes_in(text: &str) -> Vec<u8> {
    let byte = |hex: &str| u8::from_str_radix(hex.trim_start_matches('$'), 16).unwrap();
    let bytes = |row: &str| -> Vec<u8> {
        let (code, text) = row[10..].split_at(12);
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["DEFB", data, ..] => data.split(',').map(byte).collect(),
            ["DEFS", fill] => {
                let (count, value) = fill.split_once(',').unwrap();
                vec![byte(value); count.parse().unwrap()]
            }
            _ => code.split_whitespace().map(byte).collect(),
        }
    };
    let rows = text.lines().skip(1).take_while(|row| row.starts_with(' '));
    rows.filter(|row| row.starts_with("    "))
        .flat_map(bytes)
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_disassembly_has_each_byte_once(code in prop::collection::vec(any::<u8>(), 8..200)) {
        let program = in_a_rem(&code);
        let entries = BTreeSet::from([FIRST_IN_REM, FIRST_IN_REM + 3]);
        let text = Readable::new(&program, None).with_code(&entries).text();
        prop_assert_eq!(bytes_in(&text), code, "{}", text);
    }

    #[test]
    fn a_spoilt_program_still_lists_and_differs(changes in prop::collection::vec((0..2800usize, any::<u8>()), 1..40)) {
        let whole = Program::untitled("", zeddy_tapes::CHECKERS_P).unwrap();
        let mut image = whole.image().to_vec();
        changes.into_iter().for_each(|(at, byte)| image[at] = byte);
        let Ok(spoilt) = Program::untitled("", &image) else { return Ok(()) };
        let mut entries = References::of(spoilt.memory()).usr_calls().known;
        entries.extend([16393, FIRST_IN_REM, 19000]);
        prop_assert!(Readable::new(&spoilt, None).with_code(&entries).page("").ends_with("</html>\n"));
        let difference = Difference::between(&whole, &spoilt);
        prop_assert!(difference.has_same_lines() || !difference.to_string().is_empty());
    }
}
