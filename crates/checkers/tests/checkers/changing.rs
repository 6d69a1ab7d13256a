//! Crowns, pokes, positions that are set up, sides, and turns that are typed whole.

use zeddy_checkers::tape::{Crowning, Refusal, board};
use zeddy_checkers::{Against, Games, Outcome, Position, Seat, Side, Verdict, View};

use crate::board::Board;
use crate::support::{command, position, square};

const BOTH: [Against; 2] = [Against::Tape, Against::Modern];

fn is_king(board: &Board, name: &str) -> bool {
    board.in_memory().piece(square(name)).unwrap().is_king
}

#[test]
fn the_referee_crowns_a_man_however_he_gets_there_and_leaves_the_program_alone() {
    let ways: [fn(&mut Board); 3] = [
        |board| board.play("24-13"),
        |board| board.type_text("24\n13\n\n"),
        |board| _ = command(&mut board.session, "move 24 13").unwrap(),
    ];
    for crowning in [Crowning::ByReferee, Crowning::ByProgram, Crowning::Never] {
        for reach_far_row in ways {
            let mut board = Board::set_up(Against::Tape, "O24 O88 X39");
            board.apply(|games, _| games.set_crowning(crowning));
            reach_far_row(&mut board);
            board.settle();
            assert_eq!(is_king(&board, "13"), crowning != Crowning::Never);
            assert_eq!(board.games.has_misprint(), crowning != Crowning::ByProgram);
            let records = board.games.records();
            assert!(records.len() == 2 && records.iter().all(|it| it.verdict == Verdict::Legal));
            assert!(!board.games.to_pdn().contains("/FEN"));
        }
    }
}

#[test]
fn pokes_make_one_record_which_goes_when_they_are_put_back() {
    for against in BOTH {
        let mut board = Board::against(against);
        let records = board.play_any();
        let (at, king) = (board::address(square("88")), 12);
        for code in [0, king] {
            board.session.poke(at, &[code]);
            board.settle();
        }
        assert_eq!(board.games.records().len(), records.len() + 1);
        assert_eq!(board.games.position(), board.in_memory());
        assert!(is_king(&board, "88") && is_king(&board.restored(), "88"));
        board.session.poke(at, &[52]);
        board.settle();
        board.assert_shows(&records);
    }
}

#[test]
fn a_position_is_set_up_with_either_side_to_move_and_is_not_tallied() {
    for against in BOTH {
        let mut board = Board::against(against);
        let records = board.play_any();
        board.apply(|games, _| games.begin_setting_up());
        board.poke("O62");
        let refusal = board.games.finish_setting_up(&mut board.session, Side::Red);
        assert_eq!(refusal, Err(Refusal::NoPieces(Side::Black)));
        board.apply(|games, _| games.look_back(usize::MAX));
        assert_eq!(board.games.records(), records);
        assert_eq!(board.in_memory(), records.last().unwrap().after);

        board.apply(|games, _| games.begin_setting_up());
        board.poke("X39 O57 O66");
        board.apply(|games, session| games.finish_setting_up(session, Side::Black).unwrap());
        assert_eq!(board.in_memory(), position("X48 O57 O66"));
        assert_eq!(board.restored().games.records(), board.games.records());
        board.play("57x39");
        assert_eq!(board.games.outcome(), Some(Outcome::Won(Side::Red)));
        assert_eq!(board.games.take_result(&board.session), None);
    }
}

#[test]
fn the_player_takes_black_resigns_and_takes_that_back() {
    let mut board = Board::against(Against::Modern);
    board.apply(|games, _| games.take_seat(Seat::Black));
    let opening = board.games.records().to_vec();
    assert!(opening[0].turn_by(Side::Red).is_some() && !board.games.can_undo());
    let later = board.play_any();
    assert!(later[1].turn_by(Side::Black).is_some());

    board.apply(Games::resign);
    assert_eq!(
        board.restored().games.outcome(),
        Some(Outcome::Won(Side::Red))
    );
    let (_, as_if_red) = board.games.take_result(&board.session).unwrap();
    assert_eq!(as_if_red, Outcome::Won(Side::Black));
    board.apply(Games::undo);
    assert_eq!(board.games.outcome(), None);
    board.assert_shows(&later);
    board.apply(Games::undo);
    board.assert_shows(&opening);
}

#[test]
fn two_people_take_turns() {
    let mut board = Board::against(Against::Modern);
    board.apply(|games, _| games.take_seat(Seat::Both));
    board.play("64-55");
    board.type_text("35\n46\n");
    assert_eq!(board.games.records().len(), 2);
    board.apply(Games::undo);
    assert_eq!(
        (board.games.records().len(), board.restored().games.seat()),
        (1, Seat::Both)
    );
}

#[test]
fn a_turn_in_the_move_lists_notation_is_refereed_at_from() {
    for against in BOTH {
        let mut board = Board::set_up(against, "O62 O88 X53 X39");
        for refused in ["88-77\n", "62X26\n"] {
            board.type_text(refused);
            assert!(board.games.take_complaint().is_some(), "{refused}");
            assert_eq!(board.in_memory(), position("O62 O88 X53 X39"));
        }
        board.type_text("62X44\n");
        board.type_text("88-77\n");
        assert_eq!(board.games.take_complaint(), None);
        let records = board.games.records().to_vec();
        assert_eq!((records.len(), board.games.view()), (4, View::Present));
        board.assert_shows(&records);
    }
}

#[test]
fn a_modern_game_that_was_stored_as_its_turns_alone_comes_back() {
    let mut board = Board::against(Against::Tape);
    // CBOR for {"against": "modern", "modern_turns": [64-55, 35-46]}.
    let stored = b"\xA2\x67against\x66modern\x6Cmodern_turns\x82\x42\x40\x37\x42\x23\x2E";
    board.session.attach("checkers", stored[..].into());
    board.settle();
    let [first, second] = [["64", "55"], ["35", "46"]].map(|path| path.map(square));
    assert_eq!(
        board.in_memory(),
        Position::opening().after(&first).after(&second)
    );
}
