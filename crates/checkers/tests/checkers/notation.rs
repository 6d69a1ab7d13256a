//! The numbered move list, and its export as PDN.

use zeddy_checkers::{Computer, Level, ModernGame, Opponent, Outcome, Side, rounds, to_pdn};

use crate::support::{Table, turn};

#[test]
fn the_side_that_starts_is_black_on_squares_1_to_12() {
    let mut game = ModernGame::new(Opponent::new(1, Level::WEAKEST));
    game.play(&turn(&game.choices(), "64-55")).unwrap();
    let computer = Computer::Modern(Level::WEAKEST);
    let text = to_pdn(
        &game.records()[..1],
        computer,
        Some(Outcome::Won(Side::Red)),
    );
    let expected = "[Event \"Checkers on Zeddy\"]\n[Black \"Player\"]\n\
        [White \"Zeddy, level 1\"]\n[Result \"1-0\"]\n[GameType \"21\"]\n\n1. 11-15 1-0\n";
    assert_eq!(text, expected);

    let mut table = Table::opened();
    table.play("68-59");
    let text = to_pdn(table.game.records(), Computer::Tape, None);
    assert!(text.contains("[White \"Player\"]") && !text.contains("FEN"));
    assert!(text.contains("\n1. 9-14 24-20 2. "), "{text}");
    let lengths: Vec<_> = rounds(table.game.records()).map(<[_]>::len).collect();
    assert_eq!(lengths, [2, 1]);
}

#[test]
fn a_game_from_another_position_names_it_and_gives_every_landing() {
    let mut table = Table::set("O73 X64 X46 $13");
    table.play("73x55x37");
    let text = to_pdn(table.game.records(), Computer::Tape, None);
    assert!(text.contains("[FEN \"W:W25:BK1,15,22\"]"), "{text}");
    assert!(text.contains("\n1... 25x18x11 2. 1-"), "{text}");
}

#[test]
fn an_illegal_move_ends_one_game_and_starts_another() {
    let mut table = Table::opened();
    table.type_text("82\n59\n\n");
    let text = to_pdn(table.game.records(), Computer::Tape, None);
    assert_eq!(text.matches("[Event ").count(), 2);
    assert!(text.contains("1. 9-14 {Then came 82-59 "), "{text}");
    assert!(text.contains("[FEN \"B:W20,21,"), "{text}");
}
