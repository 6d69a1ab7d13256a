//! A restless user does everything in a random order, and often without waiting.

use fastrand::Rng;
use zeddy_checkers::tape::{Question, Stage, board};
use zeddy_checkers::{Position, Square};

use crate::support::Table;

const USERS: u64 = 2;
const ACTIONS: usize = 40;
const MOST_FRAMES: u64 = 300;

fn meddle(table: &mut Table, rng: &mut Rng) {
    let Table { session, game } = table;
    let square = rng.choice(Square::all().collect::<Vec<_>>()).unwrap();
    // At the command line a number would delete a line of the program.
    let is_asking = session.now().is_ready() && session.now().is_in_input();
    match rng.u8(..12) {
        0 | 1 if is_asking => session
            .keyboard()
            .type_text(&format!("{square}\n"))
            .unwrap(),
        2 if is_asking => session
            .keyboard()
            .type_text(&square.row().to_string())
            .unwrap(),
        3 => session.keyboard().hold("SPACE".parse().unwrap(), 4),
        4 => game.undo(session),
        5 => game.end_turn(),
        6 => game.carry_on(session),
        7 => {
            let time = rng.u64(..=session.machine().clock() / 8);
            session.debugger_mut().rewind(time);
            session.debugger_mut().discard_future();
        }
        _ => {
            if let Some(turn) = rng.choice(game.choices()).cloned() {
                game.play(&turn).unwrap();
            }
        }
    }
}

#[test]
fn the_board_keeps_to_memory_and_a_new_game_always_starts() {
    for seed in 0..USERS {
        let (mut table, mut rng) = (Table::opened(), Rng::with_seed(seed));
        for _ in 0..ACTIONS {
            meddle(&mut table, &mut rng);
            let end = table.session.machine().frames() + rng.u64(..MOST_FRAMES);
            table.run_while(|table| table.session.machine().frames() < end);
            if rng.bool() {
                table.settle();
                let in_memory = board::position(table.memory());
                assert_eq!(table.game.position(), in_memory, "user {seed}");
                let last = table.game.records().last();
                assert!(
                    last.is_none_or(|last| last.after == in_memory),
                    "user {seed}"
                );
            }
        }
        table.game.restart(&mut table.session);
        table.settle();
        assert_eq!(
            table.game.stage(),
            Stage::Asks(Question::From),
            "user {seed}"
        );
        assert_eq!(
            table.game.records()[0].before,
            Position::opening(),
            "user {seed}"
        );
    }
}
