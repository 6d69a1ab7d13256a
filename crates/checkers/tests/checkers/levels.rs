//! The levels that search, the hint, and the draws.

use zeddy_checkers::{Draw, Level, ModernGame, Opponent, Outcome, Position, Record, Side};

use crate::support::{Table, choose, command, position, turn};

fn best(pieces: &str, side: Side, level: Level) -> String {
    let mut opponent = Opponent::new(7, level);
    choose(&mut opponent, &position(pieces), side)
        .unwrap()
        .to_string()
}

#[test]
fn every_level_that_searches_sees_the_trap_that_beats_level_1() {
    for level in &Level::ALL[1..] {
        assert_ne!(best("X48 X75 O33 O77 O79", Side::Black, *level), "75-86");
    }
}

#[test]
fn it_gives_one_piece_to_win_two() {
    for level in &Level::ALL[1..] {
        assert_eq!(best("X13 X44 X48 O64 O75 O84", Side::Red, *level), "64-55");
    }
}

#[test]
fn two_kings_drive_one_out_of_the_double_corner() {
    let mut position = position("£55 £66 $13");
    let mut players = [Side::Red, Side::Black].into_iter().cycle().take(80);
    let mut opponent = Opponent::new(1, Level::STRONGEST);
    let loser = players.find(|&side| match choose(&mut opponent, &position, side) {
        Some(turn) => {
            position = position.after(turn.path());
            false
        }
        None => true,
    });
    assert_eq!(loser, Some(Side::Black));
}

#[test]
fn level_4_beats_level_1() {
    for seed in 0..3 {
        let mut game = ModernGame::new(Opponent::new(seed, Level::WEAKEST));
        let mut player = Opponent::new(seed, Level::ALL[3]);
        while game.outcome().is_none() {
            let turn = player.choose_after(game.records(), Side::Red).unwrap();
            game.play(&turn).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Won(Side::Red)));
    }
}

#[test]
fn the_hint_is_a_whole_turn_and_changes_nothing() {
    let mut table = Table::set("O73 X64 X46 X13");
    let before = table.session.machine().clone();
    for line in ["hint", "hint 1", "hint  5 "] {
        assert_eq!(command(&mut table.session, line).unwrap(), "73 55 37\n");
    }
    assert_eq!(table.session.machine(), &before);
    let none = command(&mut Table::set("X44").session, "hint");
    assert_eq!(none.unwrap(), "none\n");
}

#[test]
fn the_same_position_and_level_give_the_same_hint() {
    let session = &mut Table::opened().session;
    for level in Level::ALL {
        let line = format!("hint {level}");
        let hint = command(session, &line).unwrap();
        assert_eq!(command(session, &line).unwrap(), hint);
        command(&mut session.clone(), &format!("move {hint}")).unwrap();
    }
    for wrong in ["0", "6", "256", "-1", "easy"] {
        let error = command(session, &format!("hint {wrong}")).unwrap_err();
        assert!(error.to_string().contains("not a level"), "{error}");
    }
}

/// The records of turns by red and black alternately.
fn played(mut position: Position, turns: impl Iterator<Item = String>) -> Vec<Record> {
    let mut game = ModernGame::new(Opponent::new(0, Level::WEAKEST));
    game.play(&game.choices()[0]).unwrap();
    let sides = [Side::Red, Side::Black].into_iter().cycle();
    let record = |(text, side): (String, Side)| {
        let (mut record, turn) = (
            game.records()[0].clone(),
            turn(&position.legal_turns(side), &text),
        );
        record.before = position;
        position = position.after(turn.path());
        (record.after, record.played) = (position, Some((side, turn)));
        record
    };
    turns.zip(sides).map(record).collect()
}

#[test]
fn the_third_time_that_a_position_comes_is_a_draw() {
    let turns = ["82-73", "19-28", "73-82", "28-19"].repeat(2);
    let records = played(position("£82 $19"), turns.into_iter().map(String::from));
    assert_eq!(Draw::of(&records[..7]), None);
    assert_eq!(Draw::of(&records), Some(Draw::Repetition));
}

#[test]
fn forty_moves_each_by_kings_alone_are_a_draw() {
    // These two circuits never bring a position a third time in so few moves.
    let steps = |circuit: &'static [u8]| {
        let next = circuit.iter().cycle().skip(1);
        (circuit.iter().cycle().zip(next)).map(|(from, to)| format!("{from}-{to}"))
    };
    let red = steps(&[73, 84, 75, 86, 77, 66, 55, 64]);
    let black = steps(&[15, 26, 17, 28, 37, 26, 35, 24, 13, 24]);
    let turns = red
        .zip(black)
        .flat_map(|(red, black)| [red, black])
        .take(80);
    let records = played(position("£73 $15"), turns);
    assert_eq!(Draw::of(&records[..79]), None);
    assert_eq!(Draw::of(&records), Some(Draw::FortyMoves));
}

#[test]
fn redo_plays_again_what_was_undone_until_another_move_is_made() {
    let mut game = ModernGame::new(Opponent::new(3, Level::WEAKEST));
    for _ in 0..2 {
        game.play(&game.choices()[0]).unwrap();
    }
    let whole = game.records().to_vec();
    (0..3).for_each(|_| game.undo());
    (0..3).for_each(|_| game.redo());
    assert_eq!(game.records(), whole);
    game.undo();
    game.play(&game.choices()[0]).unwrap();
    assert!(!game.can_redo());
}
