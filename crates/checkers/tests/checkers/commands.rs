//! The monitor's `board`, `move` and `crown`.

use zeddy_checkers::tape::board;
use zeddy_checkers::{Position, Side};
use zeddy_session::{Session, Setup};

use crate::support::{Table, command, loaded, position, square};

fn on_board(session: &Session) -> Position {
    board::position(zeddy_basic::Memory::new(session.machine().memory()))
}

/// Checks that nothing at all has changed, and returns the reason.
fn refusal(session: &mut Session, line: &str) -> String {
    let before = session.machine().clone();
    let reason = command(session, line).unwrap_err().to_string();
    assert!(
        *session.machine() == before && !session.now().is_typing(),
        "{line}"
    );
    reason
}

#[test]
fn board_shows_the_hundred_bytes_with_their_frame() {
    let mut session = Table::set("X13 $44 O62 £88").session;
    let expected = "\
16517    2 3 4 5 6 7 8 9
16527  1   X   .   .   . 1
16537  2 .   .   .   .   2
16547  3   .   .   .   . 3
16557  4 .   $   .   .   4
16567  5   .   .   .   . 5
16577  6 O   .   .   .   6
16587  7   .   .   .   . 7
16597  8 .   .   .   £   8
16607    2 3 4 5 6 7 8 9
";
    assert_eq!(command(&mut session, "board").unwrap(), expected);
}

#[test]
fn move_waits_for_the_first_prompt_and_then_for_the_reply() {
    let mut session = loaded();
    assert_eq!(command(&mut session, "move 68 59").unwrap(), "");
    assert!(session.now().is_ready());
    let position = on_board(&session);
    assert!(position.piece(square("59")).is_some() && position.piece(square("68")).is_none());
    let rows: u8 = position
        .pieces(Side::Black)
        .map(|(square, _)| square.row())
        .sum();
    assert_eq!(rows, 4 * (1 + 2 + 3) + 2, "black has made two steps");
}

#[test]
fn move_plays_a_whole_chain_in_either_spelling() {
    for line in ["move 62 44 26", "move 62x44x26"] {
        let mut session = Table::set("O62 X53 X35 X39").session;
        command(&mut session, line).unwrap();
        assert_eq!(on_board(&session), position("O26 X48"));
    }
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let quiet = [
        ("move", "usage: move SQUARE SQUARE..."),
        ("move 55", "usage: move SQUARE SQUARE..."),
        ("move 55 91", "`91` is not a square"),
        ("move 55 -44", "`-44` is not a square"),
        ("move b6 a5", "`b6` is not a square"),
        ("move 57 46", "you have no piece on 57"),
        ("move 13 22", "you have no piece on 13"),
        ("move 55 45", "a piece moves diagonally"),
        ("move 55 22", "a piece moves diagonally"),
        ("move 55 55", "a piece moves diagonally"),
        ("move 55 66", "only a king may move backwards"),
        ("move 64 55", "55 is not free"),
        ("move 55 37", "there is no opposing piece on 46 to jump"),
        ("move 64 46", "there is no opposing piece on 55 to jump"),
        ("move 55 44 33", "the turn ends on 44"),
    ];
    let with_jumps = [
        ("move 88 77", "you must capture, as with 37x15"),
        (
            "move 62 44",
            "the piece must go on jumping, as with 62x44x22",
        ),
        ("move 62 44 35", "the piece must go on jumping"),
        ("move 37 15 33", "the turn ends on 15"),
    ];
    for (pieces, cases) in [
        ("X13 O55 O64", &quiet[..]),
        ("O62 O88 O37 X53 X33 X26 X24", &with_jumps),
        ("O82 X73 X64", &[("move 82 64", "you have lost")]),
    ] {
        let mut session = Table::set(pieces).session;
        for (line, expected) in cases {
            let reason = refusal(&mut session, line);
            assert!(reason.contains(expected), "{line}: {reason}");
        }
    }
}

#[test]
fn move_fails_if_the_program_stops_in_the_middle_of_it() {
    let mut session = Table::set("O62 X39").session;
    for line in ["enter STOP", "wait", "enter 208 STOP", "enter GOTO 200"] {
        command(&mut session, line).unwrap();
    }
    let reason = command(&mut session, "move 62 53").unwrap_err().to_string();
    assert_eq!(reason, "the program did not take the whole turn");
}

#[test]
fn move_and_crown_need_the_program() {
    let mut session = Session::new(Setup::default());
    for line in ["move 62 53", "crown"] {
        assert_eq!(refusal(&mut session, line), "Checkers is not in memory");
    }
}

#[test]
fn crown_fixes_the_program_and_the_man() {
    let mut session = Table::set("O24 X39").session;
    for line in ["enter 24", "wait", "enter 13", "wait", "enter", "wait"] {
        command(&mut session, line).unwrap();
    }
    assert!(refusal(&mut session, "move 13 22").contains("you have lost"));
    command(&mut session, "crown").unwrap();
    command(&mut session, "move 13 22").unwrap();
    assert!(on_board(&session).piece(square("22")).unwrap().is_king);
}

#[test]
fn move_crowns_a_man_and_says_why_once() {
    let mut session = Table::set("O24 O28 X33").session;
    for line in ["move 24 13", "move 28 19"] {
        command(&mut session, line).unwrap();
    }
    assert!(
        on_board(&session)
            .pieces(Side::Red)
            .all(|(_, it)| it.is_king)
    );
    let notices = session.take_notices();
    assert!(matches!(&notices[..], [only] if only.to_string().contains("POKE 16529,12")));
}
