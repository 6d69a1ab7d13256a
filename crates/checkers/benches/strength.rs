//! Plays seeded games between the levels, and level 5 against the tape in the emulated machine.
//!
//! `cargo bench -p zeddy-checkers --bench strength [-- GAMES]`

use std::time::{Duration, Instant};

use zeddy_basic::sysvar;
use zeddy_checkers::{Level, ModernGame, Opponent, Outcome, Side};
use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::Console;
use zeddy_session::{Session, Setup, Until};
use zeddy_tape::{Program, Tape};

const GAMES: u16 = 100;
/// The tape has no draws, so a game with this many turns of red's is given up as one.
const MOST_TURNS: usize = 500;
const PATIENCE: u64 = 1000 * CLOCK_HZ;

#[derive(Default)]
struct Match {
    won: u32,
    lost: u32,
    drawn: u32,
    slowest_turn: Duration,
}

impl Match {
    fn time<T>(&mut self, choose: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let choice = choose();
        self.slowest_turn = self.slowest_turn.max(started.elapsed());
        choice
    }

    fn play(title: &str, games: u16, game: impl Fn(&mut Self, u16) -> Option<bool>) {
        let mut results = Self::default();
        for seed in 1..=games {
            match game(&mut results, seed) {
                Some(true) => results.won += 1,
                Some(false) => results.lost += 1,
                None => results.drawn += 1,
            }
        }
        let Self {
            won,
            lost,
            drawn,
            slowest_turn,
        } = results;
        println!("{title}: {won} won, {lost} lost, {drawn} drawn; slowest turn {slowest_turn:.0?}");
    }

    /// Whether `level` wins. It has black, as in the window, in every other game.
    fn between(&mut self, level: Level, other: Level, seed: u16) -> Option<bool> {
        let (side, red, black) = match seed.is_multiple_of(2) {
            true => (Side::Red, level, other),
            false => (Side::Black, other, level),
        };
        let mut game = ModernGame::new(Opponent::new(seed.into(), black));
        let mut player = Opponent::new((!seed).into(), red);
        while game.outcome().is_none() {
            let turn = self.time(|| player.choose_after(game.records(), Side::Red))?;
            self.time(|| game.play(&turn)).expect("its turns are legal");
        }
        game.outcome().and_then(|outcome| match outcome {
            Outcome::Won(winner) => Some(winner == side),
            Outcome::Drawn(_) => None,
        })
    }

    /// Whether `hint` and `move` beat the tape, with line 230 fixed.
    fn against_tape(&mut self, seed: u16) -> Option<bool> {
        let mut session = Session::new(Setup::default());
        let program = Program::untitled("Checkers", zeddy_tapes::CHECKERS_P).expect("our tape");
        let opened = session.open(Tape::of_programs([program]));
        opened.expect("it fits");
        session.run_until(Until::Loaded, PATIENCE);
        // The program's RAND takes its seed from here.
        session.poke(sysvar::FRAMES, &(seed | 0x8000).to_le_bytes());
        let mut console = Console::new();
        zeddy_checkers::commands()
            .into_iter()
            .for_each(|command| console.add(command));
        let mut run = |session: &mut Session, line: &str| {
            let output = console.execute(session, line, PATIENCE);
            output.unwrap_or_else(|error| panic!("game {seed}: {line}: {error}"))
        };
        run(&mut session, "wait");
        run(&mut session, "crown");
        for _ in 0..MOST_TURNS {
            match self.time(|| run(&mut session, "hint 5")).trim() {
                "none" => return Some(false),
                turn => run(&mut session, &format!("move {turn}")),
            };
            if run(&mut session, "screen").contains("YOU WIN") {
                return Some(true);
            }
        }
        None
    }
}

fn main() {
    let games = std::env::args().find_map(|argument| argument.parse().ok());
    let games = games.unwrap_or(GAMES);
    let [one, two, three, four, five] = Level::ALL;
    let play_levels = |level, other, games| {
        let title = format!("Level {level} against level {other}");
        Match::play(&title, games, |results, seed| {
            results.between(level, other, seed)
        });
    };
    play_levels(five, one, games);
    Match::play("Level 5 against the tape", games, Match::against_tape);
    for (level, other) in [(two, one), (three, two), (four, three), (five, four)] {
        play_levels(level, other, games.div_ceil(5));
    }
}
