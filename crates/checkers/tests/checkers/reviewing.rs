//! Looking back through a game, playing on from there, and its blunders.

use zeddy_checkers::tape::Stage;
use zeddy_checkers::{Against, Blunder, Games, Outcome, PdnGame, Position, Side, View};

use crate::board::Board;
use crate::support::position;

const BOTH: [Against; 2] = [Against::Tape, Against::Modern];

#[test]
fn each_earlier_position_goes_into_memory_and_an_answer_brings_the_present_back() {
    for against in BOTH {
        let mut board = Board::against(against);
        board.play_any();
        let records = board.play_any();
        for (count, record) in records.iter().enumerate().rev() {
            board.apply(|games, _| games.look_back(count));
            assert_eq!(
                [board.games.position(), board.in_memory()],
                [record.before; 2]
            );
            assert!(board.games.choices().is_empty());
        }
        board.restored().assert_shows(&records);
        board.type_text("88\n");
        assert_eq!(
            (board.games.view(), board.games.records()),
            (View::Present, &records[..])
        );
        assert_eq!(board.in_memory(), records.last().unwrap().after);
    }
}

#[test]
fn the_game_goes_on_from_an_earlier_position_and_redo_brings_the_rest_back() {
    for against in BOTH {
        let mut board = Board::against(against);
        let (earlier, later) = (board.play_any(), board.play_any());
        board.apply(|games, _| games.look_back(earlier.len()));
        board.apply(Games::play_on);
        board.assert_shows(&earlier);
        board.apply(Games::redo);
        board.assert_shows(&later);

        board.apply(|games, _| games.look_back(earlier.len() - 1));
        board.apply(Games::play_on);
        let replied = board.games.records().to_vec();
        assert_eq!(replied.len(), earlier.len());
        board.assert_shows(&replied);
    }
}

#[test]
fn a_poke_into_an_earlier_position_starts_to_set_one_up() {
    let mut board = Board::against(Against::Tape);
    let records = board.play_any();
    board.apply(|games, _| games.look_back(0));
    board.poke("O62 X13");
    assert_eq!(
        (board.games.view(), board.games.records()),
        (View::SettingUp, &records[..])
    );
    assert_eq!(board.games.position(), position("O62 X13"));
}

#[test]
fn a_win_over_a_blocked_piece_outlasts_a_key_a_review_a_snapshot_and_the_other_game() {
    let mut board = Board::set_up(Against::Tape, "X42 O53 O64 O88");
    board.play("88-77");
    board.type_text("\n");
    let won = Some(Outcome::Won(Side::Red));
    assert_eq!(
        (board.games.stage(), board.games.outcome()),
        (Some(Stage::Stopped), won)
    );
    for count in [0, 1] {
        board.apply(|games, _| games.look_back(count));
        assert_eq!(board.games.outcome(), won);
    }
    assert_eq!(board.restored().games.outcome(), won);
    board.switch_to(Against::Modern);
    board.switch_to(Against::Tape);
    assert_eq!(board.games.outcome(), won);
}

#[test]
fn level_5_marks_the_turn_that_gives_a_man_away_and_no_other() {
    // This only exchanges a man.
    let game = PdnGame::read(b"1. 11-15 23-18 2. 15-19 24x15 3. 10x19 *").unwrap();
    let exchange: Vec<_> = (0..5)
        .filter_map(|at| Blunder::at(&game.records, at))
        .collect();
    assert_eq!(exchange, []);

    let game = PdnGame::read(b"[FEN \"B:W23,32:B1,14\"] 14-18 23x14 0-1").unwrap();
    let mut board = Board::against(Against::Tape);
    board.apply(|games, session| games.open(session, game.clone()));
    assert_eq!(board.in_memory(), game.records[0].before);
    while board.games.is_finding_blunders() {
        board.settle();
    }
    board.apply(|games, _| games.look_back(1));
    let blunder = board.games.shown_blunder().unwrap();
    assert_eq!(board.games.blunders().len(), 1);
    let after: Position = game.records[0].before.after(blunder.better.path());
    assert!(!after.legal_turns(Side::Black)[0].is_capture());
}
