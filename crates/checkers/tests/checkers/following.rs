//! The game is followed, and can be played on, whatever else the user does to the ZX81.

use zeddy_checkers::tape::{Question, Stage, board};
use zeddy_checkers::{Contents, Position, Side, Verdict};

use crate::support::{Table, command, loaded, position, square, texts};

const AT_FROM: Stage = Stage::Asks(Question::From);
/// Black's first reply is 39-48.
const QUIET: &str = "O62 O64 O88 X39";
/// Red has 62x44x26, and black then has only 39-48.
const CHAIN: &str = "O62 O88 X53 X35 X39";

fn press_break(table: &mut Table) {
    table.session.keyboard().hold("SPACE".parse().unwrap(), 4);
    table.settle();
    assert_eq!(table.game.stage(), Stage::Stopped);
}

fn think_about(table: &mut Table, turn: &str) {
    let turn = crate::support::turn(table.game.choices(), turn);
    table.game.play(&turn).unwrap();
    table.run_while(|table| table.game.stage() != Stage::Thinking);
}

fn assert_is_new_game(table: &Table) {
    assert_eq!(
        (table.game.stage(), table.game.records().len()),
        (AT_FROM, 1)
    );
    assert_eq!(table.game.records()[0].before, Position::opening());
    assert!(!table.game.can_undo());
}

#[test]
fn the_computers_first_move_is_listed_whenever_the_game_is_joined() {
    assert_is_new_game(&Table::of(loaded()));
    assert_is_new_game(&Table::opened());
}

#[test]
fn a_chain_is_one_move_whether_played_typed_or_unseen() {
    let ways: [fn(&mut Table); 3] = [
        |table| table.play("62x44x26"),
        |table| table.type_text("62\n44\nY\n44\n26\n\n"),
        |table| drop(command(&mut table.session, "move 62 44 26").unwrap()),
    ];
    for play in ways {
        let mut table = Table::set(CHAIN);
        play(&mut table);
        table.settle();
        assert_eq!(table.moves(), ["O 62x44x26", "X 39-48"]);
        assert_eq!(table.game.records()[0].verdict, Verdict::Legal);
    }
}

#[test]
fn a_typed_jump_can_be_finished_on_the_board() {
    for typed in ["62\n44\n", "62\n44\nYE", "62\n44\nY\n", "62\n44\nY\n44\n"] {
        let mut table = Table::set(CHAIN);
        table.type_text(typed);
        assert_eq!(texts(table.game.choices()), ["44x26"], "{typed}");
        table.play("44x26");
        assert_eq!(table.moves(), ["O 62x44x26", "X 39-48"], "{typed}");
    }
}

#[test]
fn half_typed_answers_do_not_spoil_a_move_on_the_board() {
    for typed in ["6", "62\n", "62\n5", "64\n", "999\n"] {
        let mut table = Table::set(QUIET);
        table.type_text(typed);
        table.play("62-53");
        assert_eq!(
            table.game.position(),
            position("O53 O64 O88 X48"),
            "{typed}"
        );
    }
}

#[test]
fn the_g_and_f_cursors_do_not_spoil_a_move_on_the_board() {
    for chord in ["SHIFT+9", "SHIFT+NEWLINE"] {
        let mut table = Table::set(QUIET);
        table.session.keyboard().hold(chord.parse().unwrap(), 4);
        table.settle();
        table.play("62-53");
        assert_eq!(table.moves(), ["O 62-53", "X 39-48"], "{chord}");
    }
}

#[test]
fn a_typed_step_leaves_only_the_end_of_the_turn() {
    let mut table = Table::set(QUIET);
    table.type_text("62\n53\nOOPS");
    assert!(table.game.choices().is_empty() && table.game.winner().is_none());
    table.game.end_turn();
    table.settle();
    assert_eq!(table.moves(), ["O 62-53", "X 39-48"]);
}

#[test]
fn illegal_moves_are_followed_and_marked() {
    let mut table = Table::set(QUIET);
    table.type_text("62\n63\nY\n65\n55\nY\n88\n11\n\n");
    assert_eq!(table.moves(), ["O 62-63", "O 65-55", "changed", "X 39-48"]);
    let verdicts = table.game.records().iter().map(|record| record.verdict);
    assert_eq!(verdicts.filter(|&it| it == Verdict::Illegal).count(), 3);
    assert_eq!(table.game.position(), board::position(table.memory()));
    assert_eq!(table.game.position()[square("55")], Contents::Unused);
    assert_eq!(texts(table.game.choices()), ["64-53"]);
}

#[test]
fn undo_puts_the_whole_machine_back_turn_by_turn() {
    let mut table = Table::set(QUIET);
    let start = table.session.machine().clone();
    table.play("62-53");
    let after_one_round = table.session.machine().clone();
    table.type_text("88\n22\n\n");
    for (machine, moves) in [(after_one_round, 2), (start, 0)] {
        table.game.undo(&mut table.session);
        assert!(*table.session.machine() == machine);
        assert_eq!((table.game.stage(), table.moves().len()), (AT_FROM, moves));
    }
    assert!(!table.game.can_undo());
}

#[test]
fn undo_takes_back_a_turn_that_is_under_way() {
    let mut table = Table::set(QUIET);
    think_about(&mut table, "62-53");
    table.game.undo(&mut table.session);
    table.settle();
    assert_eq!(table.game.position(), position(QUIET));
}

#[test]
fn rewinding_shortens_the_move_list_and_going_on_restores_it() {
    let mut table = Table::set(QUIET);
    table.play("62-53");
    let after_one_round = table.session.machine().clock();
    table.play("53-44");
    table.play("44-33");
    let (end, moves) = (table.session.machine().clock(), table.moves());
    for (clock, count) in [(after_one_round - 1, 2), (end, 6), (after_one_round - 1, 2)] {
        table.session.debugger_mut().seek(clock);
        table.game.follow(&mut table.session);
        assert_eq!(table.moves(), moves[..count]);
    }
    table.session.debugger_mut().discard_future();
    table.settle();
    table.play("64-55");
    assert_eq!(table.moves()[..3], ["O 62-53", "X 39-48", "O 64-55"]);
}

#[test]
fn a_new_game_starts_from_wherever_the_program_is() {
    let ways: [fn(&mut Table); 5] = [
        |table| table.type_text("6"),
        |table| table.type_text("62\n"),
        |table| table.type_text("62\n53\n"),
        |table| table.type_text("B6\n"),
        |table| think_about(table, "62-53"),
    ];
    for prepare in ways {
        let mut table = Table::set(QUIET);
        prepare(&mut table);
        table.game.restart(&mut table.session);
        table.settle();
        assert_is_new_game(&table);
    }
}

#[test]
fn a_stopped_game_carries_on_with_the_right_side_to_move() {
    let mut table = Table::set(QUIET);
    table.type_text("B6\n");
    table.game.carry_on(&table.session);
    table.settle();
    assert_eq!(
        (table.game.stage(), table.game.position()),
        (AT_FROM, position(QUIET))
    );

    think_about(&mut table, "62-53");
    press_break(&mut table);
    table.game.carry_on(&table.session);
    table.settle();
    assert_eq!(table.moves(), ["O 62-53", "X 39-48"]);
}

#[test]
fn break_in_the_middle_of_a_chain_stops_the_typing() {
    let mut table = Table::set("O73 X64 X46 X39");
    let lines = table.memory().lines().count();
    table.game.play(&table.game.choices()[0].clone()).unwrap();
    table.run_while(|table| table.session.now().current_line() != Some(450));
    press_break(&mut table);
    assert_eq!(
        table.memory().lines().count(),
        lines,
        "55 would delete line 55"
    );
    assert_eq!(table.game.position(), position("O55 X46 X39"));
}

#[test]
fn a_reset_takes_the_program_away() {
    let mut table = Table::opened();
    table.session.reset();
    table.settle();
    assert_eq!(
        (table.game.stage(), table.game.program()),
        (Stage::Absent, None)
    );
    assert_eq!(table.game.position().pieces(Side::Red).count(), 0);
}
