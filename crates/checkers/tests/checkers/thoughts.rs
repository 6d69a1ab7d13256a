//! What "Watch it think" reads.

use std::time::Duration;

use zeddy_basic::Memory;
use zeddy_checkers::tape::{Thought, board, purpose};

use crate::support::{Table, square, turn};

#[test]
fn every_line_of_the_program_has_its_sentence() {
    for line in Memory::of_image(zeddy_tapes::CHECKERS_P).lines() {
        assert!(purpose(line.number).is_some(), "{}", line.number);
    }
}

#[test]
fn the_lines_go_by_one_at_a_time_until_the_capture_is_found() {
    let mut table = Table::set("O46 O88 X24");
    assert_eq!(Thought::of(&table.session), None);
    table
        .game
        .play(&turn(table.game.choices(), "46-35"))
        .unwrap();
    table.run_while(|table| Thought::of(&table.session).is_none());

    let mut thoughts = Vec::new();
    while let Some(thought) = Thought::of(&table.session) {
        thought.run_to_next(&mut table.session);
        thoughts.push(thought);
    }
    let capture = thoughts.iter().position(|it| it.line == 300).unwrap();
    let lines: Vec<_> = thoughts[capture - 8..].iter().map(|it| it.line).collect();
    assert_eq!(
        lines[..12],
        [110, 70, 80, 20, 30, 40, 50, 90, 300, 310, 320, 330]
    );
    let test = &thoughts[capture - 1];
    let squares =
        [test.square, test.neighbour, test.beyond].map(|it| board::square_at(it?.address));
    assert_eq!(squares, ["24", "35", "46"].map(|it| Some(square(it))));
    assert_eq!(test.neighbour.unwrap().code, 52);

    let (usual, on_empty_square) = (Duration::from_secs(1), &thoughts[capture - 8]);
    assert_eq!(
        (test.time_to_show(usual), on_empty_square.neighbour),
        (usual, None)
    );
    assert!(on_empty_square.time_to_show(usual) < usual);
}
