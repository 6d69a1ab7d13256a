//! Finding the keys that a game reads.

use zeddy_library::Controls;
use zeddy_machine::Keys;
use zeddy_session::{Setup, Source};

use crate::programs::{keys, tape};

fn controls(source: &str) -> Controls {
    let (tape, path) = (tape(source), None);
    let setup = Setup::default().opening(Source::Tape { tape, path });
    let mut search = zeddy_library::KeySearch::of_game(setup).unwrap();
    std::iter::repeat_with(|| search.step())
        .flatten()
        .next()
        .unwrap()
}

fn pair(first: &str, second: &str) -> Option<[Keys; 2]> {
    Some([keys(first), keys(second)])
}

#[test]
fn odd_keys_are_told_by_what_they_move() {
    // By their codes, so that the listing does not name them: B, E, H, U, G and T.
    let found = controls(
        "10 PRINT \"PRESS G\"
         20 IF CODE INKEY$<>44 THEN GOTO 20
         30 LET X=15
         40 LET Y=10
         50 PRINT AT Y,X;\"O\"
         60 LET K=CODE INKEY$
         70 IF K=0 THEN GOTO 60
         75 IF K=57 THEN PRINT AT 1,0;\"BANG\"
         80 IF K<>39 AND K<>42 AND K<>45 AND K<>58 THEN GOTO 60
         90 PRINT AT Y,X;\" \"
         100 LET X=X+(K=42)-(K=39)
         110 LET Y=Y+(K=58)-(K=45)
         120 GOTO 50",
    );
    assert_eq!(
        (found.across, found.upright),
        (pair("B", "E"), pair("U", "H"))
    );
    assert_eq!(
        (found.start, found.fire),
        (Some(keys("G")), Some(keys("T")))
    );
    assert_eq!(found.read, keys("B+E+H+U+G+T"));
}

#[test]
fn keys_that_basic_names_count_though_no_run_gets_to_them() {
    let found = controls(
        "10 GOTO 10\n20 LET K$=INKEY$\n30 IF K$=\"O\" OR INKEY$<>\"P\" OR K$=\"M\" OR A$=\"Y\" THEN CLS",
    );
    assert_eq!((found.across, found.upright), (pair("O", "P"), None));
    assert_eq!((found.fire, found.read), (Some(keys("M")), keys("O+P+M")));
}

#[test]
fn a_program_that_takes_any_key_suggests_none() {
    assert_eq!(
        controls("10 FOR N=1 TO 100\n20 PRINT AT 0,0;INKEY$\n30 NEXT N"),
        Controls::default()
    );
}
