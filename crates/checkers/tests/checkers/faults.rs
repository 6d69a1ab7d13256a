//! The tape's faults are kept, and noticed.

use zeddy_checkers::tape::{Question, Stage, board};
use zeddy_checkers::{Position, Side, Verdict};

use crate::support::{Table, position, square, texts};

/// With this SEED, none of the program's next 400 random squares is 19.
fn seed_that_misses_19() -> u16 {
    let next = |&seed: &u32| Some(75 * (seed + 1) % 65537 - 1);
    let misses = |&seed: &u16| {
        let mut seeds = std::iter::successors(Some(seed.into()), next)
            .skip(1)
            .take(400);
        seeds.all(|seed| 12 + seed * 80 / 65536 != 19)
    };
    (0..=u16::MAX).find(misses).unwrap()
}

#[test]
fn a_lost_game_is_noticed_while_the_program_goes_on_asking() {
    let mut table = Table::set("O62 X44");
    assert_eq!(table.game.winner(), None);
    table.play("62-53");
    assert_eq!(table.game.stage(), Stage::Asks(Question::From));
    assert_eq!(table.game.winner(), Some(Side::Black));
}

#[test]
fn the_program_can_give_up_with_a_move_left() {
    let mut table = Table::set("O62 X19");
    table.seed(seed_that_misses_19());
    table.play("62-53");
    assert_eq!(
        (table.game.stage(), table.game.winner()),
        (Stage::Resigned, Some(Side::Red))
    );
    assert!(table.screen().contains("YOU WIN") && table.screen().contains("2/190"));
    assert_eq!(
        texts(table.game.position().legal_turns(Side::Black)),
        ["19-28"]
    );
}

#[test]
fn a_win_stands_once_a_key_has_cleared_the_screen() {
    let mut table = Table::set("O62 X53");
    table.play("62x44");
    table.type_text("\n");
    assert!(!table.screen().contains("YOU WIN"));
    assert_eq!(table.game.winner(), Some(Side::Red));
    assert!(!table.game.can_carry_on(&table.session));
}

#[test]
fn the_computers_king_stops_jumping_on_row_8() {
    let mut table = Table::set("$62 O73 O75 O59");
    table.play("59-48");
    assert_eq!(table.moves(), ["O 59-48", "X 62x84"]);
    assert_eq!(table.game.records()[1].verdict, Verdict::Unfinished);
}

#[test]
fn the_fix_changes_one_byte_of_the_program_and_crowns_the_man() {
    let mut table = Table::set("O24 O28 X39");
    table.play("24-13");
    assert_eq!(table.game.position(), position("O13 O28 X48"));

    let misprint = table.game.program().unwrap().misprint().unwrap();
    let before = table.memory().program_area().to_vec();
    table.game.fix_crowning(&mut table.session);
    let pairs = before.iter().zip(table.memory().program_area());
    let changed = (zeddy_basic::sysvar::PROGRAM..)
        .zip(pairs)
        .filter(|(_, (old, new))| old != new);
    let changed: Vec<_> = changed.map(|(address, _)| address).collect();
    assert_eq!(changed, [board::address(square("13")), misprint]);
    assert!(table.screen().contains("1█£█"), "{}", table.screen());

    table.play("28-19");
    assert!(table.game.position().piece(square("19")).unwrap().is_king);
    assert!(
        table
            .game
            .records()
            .iter()
            .all(|it| it.verdict == Verdict::Legal)
    );
}

#[test]
fn a_new_game_is_true_whatever_a_wild_move_has_overwritten() {
    // The template, the header of its line, the letters before the board, and a statement.
    for wild in [155, 104, 0, 300] {
        let mut table = Table::opened();
        let after_boards = |table: &Table| table.memory().program_area()[108..].to_vec();
        let before = after_boards(&table);
        table.type_text(&format!("64\n{wild}\n"));
        table.game.restart(&mut table.session);
        table.settle();
        assert_eq!(table.game.records()[0].before, Position::opening());
        assert_eq!(table.game.stage(), Stage::Asks(Question::From));
        assert_eq!(after_boards(&table), before, "{wild}");
        assert_eq!(table.memory().byte(board::ORIGIN), 38, "{wild}");
    }
}
