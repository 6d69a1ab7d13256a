//! English draughts.

use zeddy_checkers::{Position, Side};

use crate::support::{position, texts, turn};

fn turns(pieces: &str, side: Side) -> Vec<String> {
    texts(position(pieces).legal_turns(side))
}

fn after(pieces: &str, side: Side, text: &str) -> Position {
    let before = position(pieces);
    before.after(turn(&before.legal_turns(side), text).path())
}

/// Adds the number of games of each length to `counts`.
fn count_games(position: Position, side: Side, counts: &mut [usize]) {
    let turns = position.legal_turns(side);
    counts[0] += turns.len();
    if counts.len() > 1 {
        for turn in turns {
            count_games(position.after(turn.path()), side.other(), &mut counts[1..]);
        }
    }
}

#[test]
fn move_counts_match_the_published_ones() {
    let mut counts = [0; 8];
    count_games(Position::opening(), Side::Red, &mut counts);
    assert_eq!(counts, [7, 49, 302, 1469, 7361, 36768, 179740, 845931]);
}

#[test]
fn a_man_goes_forwards_and_a_king_both_ways() {
    assert_eq!(turns("O55", Side::Red), ["55-44", "55-46"]);
    assert_eq!(turns("X55", Side::Black), ["55-64", "55-66"]);
    assert_eq!(
        turns("£55", Side::Red),
        ["55-44", "55-46", "55-64", "55-66"]
    );
    assert_eq!(turns("O55 X64", Side::Red), ["55-44", "55-46"]);
    assert_eq!(turns("£55 X64", Side::Red), ["55x73"]);
}

#[test]
fn a_capture_is_compulsory_but_need_not_be_the_longest() {
    let pieces = "O62 O68 O84 X53 X35 X57";
    assert_eq!(turns(pieces, Side::Red), ["62x44x26", "68x46x24"]);
    assert_eq!(
        turns("O62 O68 X53 X33 X57", Side::Red),
        ["62x44x22", "68x46"]
    );
    assert_eq!(
        after(pieces, Side::Red, "62x44x26"),
        position("O26 O68 O84 X57")
    );
}

#[test]
fn crowning_ends_a_chain_for_a_man_but_not_for_a_king() {
    assert_eq!(turns("O33 X24 X26", Side::Red), ["33x15"]);
    assert_eq!(
        after("O33 X24 X26", Side::Red, "33x15"),
        position("£15 X26")
    );
    assert_eq!(turns("£33 X24 X26", Side::Red), ["33x15x37"]);
    assert_eq!(after("X73", Side::Black, "73-82"), position("$82"));
}

#[test]
fn a_king_may_jump_round_to_its_own_square() {
    let pieces = "£75 X64 X44 X46 X66";
    assert_eq!(
        turns(pieces, Side::Red),
        ["75x53x35x57x75", "75x57x35x53x75"]
    );
    assert_eq!(after(pieces, Side::Red, "75x53x35x57x75"), position("£75"));
}

#[test]
fn a_side_that_is_shut_in_has_no_turn() {
    assert!(turns("O82 X73 X64", Side::Red).is_empty());
    assert!(turns("X33", Side::Red).is_empty());
}
