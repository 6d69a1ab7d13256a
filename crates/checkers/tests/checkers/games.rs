//! Both games behind one board: on the television, in snapshots and in the tally.

use std::collections::BTreeSet;

use zeddy_checkers::{
    Against, Computer, Games, Level, Opponent, Position, Side, Tally, has_unfinished_game,
};
use zeddy_machine::CLOCK_HZ;

use crate::board::Board;
use crate::support::{command, loaded, turn};

#[test]
fn the_television_follows_whichever_game_is_on_the_board() {
    let mut board = Board::against(Against::Tape);
    let against_tape = board.play_any();
    board.switch_to(Against::Modern);
    board.assert_shows(&[]);
    let modern = board.play_any();
    board.assert_shows(&modern);
    board.switch_to(Against::Tape);
    board.assert_shows(&against_tape);
    assert_eq!(board.play_any().len(), 5);
    board.switch_to(Against::Modern);
    board.assert_shows(&modern);
}

#[test]
fn the_modern_game_takes_the_screen_from_a_program_that_has_stopped_or_is_mid_turn() {
    for typed in ["STOP\n", "STOP\nCLEAR\n", "64\n", "62\n53\n"] {
        let mut board = Board::against(Against::Tape);
        board.type_text(typed);
        board.switch_to(Against::Modern);
        board.assert_shows(&[]);
        board.switch_to(Against::Tape);
        let records = board.games.records().to_vec();
        assert_eq!(records.len(), if typed == "62\n53\n" { 3 } else { 1 });
        board.assert_shows(&records);
    }
}

#[test]
fn a_move_typed_in_the_modern_game_is_refereed() {
    let mut board = Board::against(Against::Modern);
    board.type_text("82\n59\n");
    assert!(board.games.take_complaint().is_some());
    board.assert_shows(&[]);
    board.type_text("64\n55\n");
    let records = board.games.records().to_vec();
    assert_eq!(records[0].turn_by(Side::Red).unwrap().to_string(), "64-55");
    board.assert_shows(&records[..2]);
}

#[test]
fn a_snapshot_brings_back_either_game_with_its_moves_and_its_undo() {
    for against in [Against::Tape, Against::Modern] {
        let mut board = Board::against(against);
        board.games.set_level(Level::ALL[2]);
        assert!(!has_unfinished_game(&board.session));
        let (earlier, later) = (board.play_any(), board.play_any());
        assert!(has_unfinished_game(&board.session));

        let mut other = board.restored();
        assert_eq!(other.games.computer(), board.games.computer());
        other.assert_shows(&later);
        other.apply(Games::undo);
        other.assert_shows(&earlier);
        other.apply(Games::redo);
        other.assert_shows(&later);
    }
}

#[test]
fn a_checkpoint_or_a_rewind_brings_back_either_game() {
    for against in [Against::Tape, Against::Modern] {
        let mut board = Board::against(against);
        let earlier = board.play_any();
        let checkpoint = board.session.now().clone();
        board.session.advance(CLOCK_HZ);
        let later = board.play_any();

        board
            .session
            .debugger_mut()
            .seek(checkpoint.machine().clock() + CLOCK_HZ / 2);
        board.settle();
        board.assert_shows(&earlier);
        while board.session.machine().clock() < *board.session.debugger().timeline().end() {
            board.session.advance(CLOCK_HZ / 50);
            board.games.follow(&mut board.session);
        }
        board.assert_shows(&later);

        board.games.start_again(&mut board.session).unwrap();
        board.settle();
        board.session.restore(&checkpoint);
        board.settle();
        board.assert_shows(&earlier);
    }
}

#[test]
fn undo_and_redo_go_to_and_fro_against_the_tape() {
    let mut board = Board::against(Against::Tape);
    let lists = [
        board.games.records().to_vec(),
        board.play_any(),
        board.play_any(),
    ];
    for (change, reached) in [(-1, 1), (-1, 0), (1, 1), (1, 2), (-1, 1)] {
        board.apply(if change < 0 { Games::undo } else { Games::redo });
        board.assert_shows(&lists[reached]);
    }
    board.play_any();
    assert!(!board.games.can_redo());
}

#[test]
fn the_move_command_plays_in_the_modern_game() {
    let mut board = Board::against(Against::Modern);
    command(&mut board.session, "move 64 55").unwrap();
    board.settle();
    let records = board.games.records().to_vec();
    let first = turn(&Position::opening().legal_turns(Side::Red), "64-55");
    assert_eq!(records[0].turn_by(Side::Red), Some(&first));
    board.assert_shows(&records[..2]);
}

#[test]
fn a_damaged_attachment_is_reported_and_the_game_goes_on() {
    let mut board = Board::against(Against::Tape);
    board.session.attach("checkers", [0xFF, 1, 2].into());
    board.settle();
    assert!(board.games.take_complaint().unwrap().contains("damaged"));
    assert_eq!(board.play_any().len(), 3);
}

#[test]
fn the_tapes_opening_varies_with_the_seed() {
    let opening = |seed| {
        let board = Board::of(loaded(), seed);
        board.games.records()[0]
            .turn_by(Side::Black)
            .unwrap()
            .to_string()
    };
    assert!((0..6).map(opening).collect::<BTreeSet<_>>().len() > 2);
}

#[test]
fn a_finished_game_is_counted_once() {
    let mut board = Board::against(Against::Modern);
    board.games.set_level(Level::WEAKEST);
    let mut player = Opponent::new(0, Level::ALL[3]);
    let mut tally = Tally::default();
    let mut count = |board: &mut Board| {
        if let Some((computer, outcome)) = board.games.take_result(&board.session) {
            tally.add(computer, outcome);
        }
        board.settle();
    };
    while board.games.outcome().is_none() {
        let turn = player.choose_after(board.games.records(), Side::Red);
        board.games.play(&turn.unwrap()).unwrap();
        board.settle();
        count(&mut board);
    }
    assert!(!has_unfinished_game(&board.session));
    board.apply(Games::undo);
    board.apply(Games::redo);
    count(&mut board);
    count(&mut board.restored());
    let results = tally.against(Computer::Modern(Level::WEAKEST));
    assert_eq!(results.to_string(), "1 won, 0 lost");
}
