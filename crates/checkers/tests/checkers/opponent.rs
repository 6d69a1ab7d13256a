//! Each preference of the modern opponent, on a position where only that one decides.

use std::collections::BTreeSet;

use zeddy_checkers::{Level, ModernGame, Opponent, Outcome, Position, Side, Verdict};

use crate::support::{choose, position, texts, turn};

/// Enough that every turn with the best score is drawn at least once.
const SEEDS: u64 = 40;

/// Every turn that it is willing to play for black.
fn choices(position: &Position) -> Vec<String> {
    let choose = |seed| {
        choose(
            &mut Opponent::new(seed, Level::WEAKEST),
            position,
            Side::Black,
        )
        .unwrap()
    };
    let turns: BTreeSet<_> = texts((0..SEEDS).map(choose)).into_iter().collect();
    turns.into_iter().collect()
}

#[test]
fn it_draws_lots_among_equal_moves() {
    assert_eq!(choices(&position("X24 O88")), ["24-33", "24-35"]);
}

#[test]
fn it_prefers_to_capture_more() {
    assert_eq!(choices(&position("X22 X28 O33 O37 O57")), ["28x46x68"]);
}

#[test]
fn it_prefers_to_set_up_a_jump() {
    // From 33 it can jump 44, and the man on 22 keeps it safe.
    assert_eq!(choices(&position("X22 X24 X28 O44")), ["24-33"]);
}

#[test]
fn it_prefers_to_crown() {
    assert_eq!(choices(&position("X24 X79 O62")), ["79-88"]);
}

#[test]
fn it_avoids_landing_where_it_can_be_jumped() {
    assert_eq!(choices(&position("X35 O53 O62")), ["35-46"]);
}

#[test]
fn it_avoids_danger_even_to_set_up_a_jump() {
    assert_eq!(choices(&position("X35 O53")), ["35-46"]);
}

#[test]
fn it_prefers_to_advance() {
    assert_eq!(choices(&position("X22 $55 O88")), ["22-33"]);
    assert_eq!(choices(&position("$44 O88")), ["44-55"]);
}

#[test]
fn its_preference_for_advancing_is_only_slight() {
    assert_eq!(choices(&position("X22 $82 O44")), ["82-73"]);
}

#[test]
fn a_trap_that_takes_two_moves_beats_it() {
    // It could crown in safety on 84, but on 86 it also threatens 77. That man is the bait.
    let mut position = position("X48 X75 O33 O77 O79");
    for (its_choice, reply) in [("75-86", "33-22"), ("86x68", "79x57x39")] {
        assert_eq!(choices(&position), [its_choice]);
        for (side, text) in [(Side::Black, its_choice), (Side::Red, reply)] {
            position = position.after(turn(&position.legal_turns(side), text).path());
        }
    }
    assert_eq!(position.pieces(Side::Black).count(), 0);
}

#[test]
fn a_game_starts_with_red_and_can_be_undone_and_restarted() {
    let mut game = ModernGame::new(Opponent::new(1, Level::WEAKEST));
    assert_eq!(
        (game.position(), game.outcome()),
        (Position::opening(), None)
    );
    game.play(&turn(&game.choices(), "64-55")).unwrap();
    let after_one_round = game.position();
    assert!(game.records()[1].turn_by(Side::Black).is_some());

    let stale = game.records()[0].turn_by(Side::Red).unwrap().clone();
    assert!(game.play(&stale).is_err());
    assert_eq!(game.position(), after_one_round);

    game.play(&game.choices()[0]).unwrap();
    game.undo();
    assert_eq!(
        (game.position(), game.records().len()),
        (after_one_round, 2)
    );
    game.restart();
    assert_eq!(
        (game.position(), game.records().len()),
        (Position::opening(), 0)
    );
}

#[test]
fn a_game_ends_when_one_side_cannot_move() {
    let mut winners = Vec::new();
    for seed in 0..10 {
        let (mut game, mut player) = (
            ModernGame::new(Opponent::new(seed, Level::WEAKEST)),
            Opponent::new(!seed, Level::WEAKEST),
        );
        while game.outcome().is_none() && game.records().len() < 500 {
            let turn = choose(&mut player, &game.position(), Side::Red).unwrap();
            game.play(&turn).unwrap();
        }
        assert!(game.records().iter().all(|it| it.verdict == Verdict::Legal));
        if let Some(Outcome::Won(winner)) = game.outcome() {
            assert!(game.position().legal_turns(winner.other()).is_empty());
            winners.push(winner);
        }
    }
    assert!(winners.contains(&Side::Red) && winners.contains(&Side::Black));
}
