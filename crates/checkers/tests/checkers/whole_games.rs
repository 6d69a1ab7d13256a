//! The modern opponent plays red against the tape, through the referee, from start to finish.

use std::num::NonZero;
use std::thread;

use zeddy_checkers::tape::board;
use zeddy_checkers::{Contents, Level, Opponent, Piece, Position, Side, Square, Verdict};
use zeddy_session::Firmware;

use crate::support::{Table, choose, loaded_on, texts};

const GAMES: u16 = 50;
/// The rules have no draws, so a game this long would be a fault.
const MOST_TURNS: usize = 1000;

/// Every position that the program may leave. It keeps to the rules, but for ending a chain on row 8.
fn possible_replies(position: Position) -> Vec<Position> {
    let replies = position.legal_turns(Side::Black).into_iter().map(|turn| {
        let path = turn.path();
        let on_row_8 = (1..path.len()).find(|&index| path[index].row() == *Square::ROWS.end());
        position.after(&path[..=on_row_8.unwrap_or(path.len() - 1)])
    });
    replies.collect()
}

/// Plays one turn, and checks memory against the rules. Returns false if red had no turn.
fn play_round(table: &mut Table, player: &mut Opponent, is_fixed: bool) -> bool {
    let before = board::position(table.memory());
    let Some(turn) = choose(player, &before, Side::Red) else {
        assert_eq!(table.game.winner(), Some(Side::Black));
        return false;
    };
    assert_eq!(table.game.winner(), None);
    let mut expected = before.after(turn.path());
    if !is_fixed {
        expected[turn.to()] = Contents::Piece(Piece::man(Side::Red));
    }
    let listed = table.game.records().len();
    table.game.play(&turn).unwrap();
    table.settle();

    let found = board::position(table.memory());
    let records = &table.game.records()[listed..];
    assert_eq!(table.game.position(), found);
    assert_eq!(
        (records[0].turn_by(Side::Red), records[0].verdict),
        (Some(&turn), Verdict::Legal)
    );
    if table.screen().contains("YOU WIN") {
        assert_eq!((found, table.game.winner()), (expected, Some(Side::Red)));
        return false;
    }
    let replies = texts(expected.legal_turns(Side::Black));
    assert!(
        possible_replies(expected).contains(&found),
        "none of {replies:?}:\n{}",
        table.screen()
    );
    assert!(records.len() == 2 && records[1].turn_by(Side::Black).is_some());
    true
}

/// Every other game has line 230 fixed.
fn play_game(mut table: Table, seed: u16) -> Option<Side> {
    let mut player = Opponent::new(seed.into(), Level::WEAKEST);
    table.seed(seed);
    let is_fixed = seed.is_multiple_of(2);
    if is_fixed {
        table.game.fix_crowning(&mut table.session);
    }
    while play_round(&mut table, &mut player, is_fixed) {
        assert!(
            table.game.records().len() < MOST_TURNS,
            "game {seed} does not end"
        );
    }
    table.game.winner()
}

#[test]
fn memory_and_the_rules_agree_through_fifty_games() {
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let winners: Vec<_> = thread::scope(|scope| {
        let play_share = |first| {
            let seeds = (0..GAMES).skip(first).step_by(threads);
            scope.spawn(|| {
                seeds
                    .map(|seed| play_game(Table::opened(), seed))
                    .collect::<Vec<_>>()
            })
        };
        let shares: Vec<_> = (0..threads).map(play_share).collect();
        shares
            .into_iter()
            .flat_map(|share| share.join().unwrap())
            .collect()
    });
    assert_eq!(winners.iter().flatten().count(), GAMES.into());
    assert!(winners.contains(&Some(Side::Red)) && winners.contains(&Some(Side::Black)));
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn a_whole_game_is_refereed_on_the_sinclair_rom() {
    let path = std::env::var_os("ZEDDY_TEST_ROM").expect("ZEDDY_TEST_ROM is set");
    let table = Table::of(loaded_on(
        Firmware::read(&zeddy_disk::Disk::default(), path.as_ref()).unwrap(),
    ));
    assert!(play_game(table, 0).is_some());
}
