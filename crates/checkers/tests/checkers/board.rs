//! Both games in a running ZX81.

use std::path::Path;
use std::sync::Arc;

use zeddy_basic::Memory;
use zeddy_checkers::tape::{Question, Stage, board};
use zeddy_checkers::{Against, Games, Position, Record, Side, Square, View};
use zeddy_disk::Threads;
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Session, Setup, Until};

use crate::support::{loaded, position, turn};

/// The games, driven as the window drives them.
pub(crate) struct Board {
    pub(crate) session: Session,
    pub(crate) games: Games,
}

impl Board {
    pub(crate) fn of(session: Session, seed: u64) -> Self {
        let games = Games::new(seed, Arc::new(Threads));
        let mut board = Self { session, games };
        board.settle();
        board
    }

    pub(crate) fn against(against: Against) -> Self {
        let mut board = Self::of(loaded(), 1);
        board.switch_to(against);
        board
    }

    /// In another run of the program, from a snapshot.
    pub(crate) fn restored(&self) -> Self {
        let mut session = Session::new(Setup::default());
        let (path, bytes) = (Path::new("game.zxs"), self.session.now().to_snapshot());
        session.write_file(path, &bytes).unwrap();
        session.load_snapshot(path).unwrap();
        Self::of(session, 2)
    }

    pub(crate) fn settle(&mut self) {
        loop {
            let has_changed = self.games.follow(&mut self.session);
            if !self.session.now().is_ready() || self.games.tape().stage().is_working() {
                assert!(self.session.time_run() < 10_000 * CLOCK_HZ, "stuck");
                let next = Until::Frame(self.session.machine().frames() + 1);
                self.session.run_until(next, CLOCK_HZ);
            } else if self.games.choices().is_empty()
                && self.games.against() == Against::Modern
                && self.games.outcome().is_none()
                && self.games.view() == View::Present
            {
                std::thread::yield_now();
            } else if !has_changed {
                return;
            }
        }
    }

    pub(crate) fn switch_to(&mut self, against: Against) {
        self.games.switch_to(against);
        self.settle();
    }

    pub(crate) fn play_any(&mut self) -> Vec<Record> {
        self.games.play(&self.games.choices()[0]).unwrap();
        self.settle();
        self.games.records().to_vec()
    }

    pub(crate) fn play(&mut self, text: &str) {
        self.games.play(&turn(&self.games.choices(), text)).unwrap();
        self.settle();
    }

    pub(crate) fn in_memory(&self) -> Position {
        board::position(self.session.memory())
    }

    /// Pokes these pieces into the board's bytes, and nothing else.
    pub(crate) fn poke(&mut self, pieces: &str) {
        let position = position(pieces);
        for square in Square::all() {
            self.session
                .poke(board::address(square), &[board::code(position[square])]);
        }
        self.settle();
    }

    /// A game from these pieces, with red to move.
    pub(crate) fn set_up(against: Against, pieces: &str) -> Self {
        let mut board = Self::against(against);
        board.apply(|games, _| games.begin_setting_up());
        board.poke(pieces);
        board.apply(|games, session| games.finish_setting_up(session, Side::Red).unwrap());
        board
    }

    pub(crate) fn apply(&mut self, change: impl FnOnce(&mut Games, &mut Session)) {
        change(&mut self.games, &mut self.session);
        self.settle();
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        self.session.keyboard().type_text(text).unwrap();
        self.settle();
    }

    /// The move list is as given, and the board, memory and the screen all show its last position.
    #[track_caller]
    pub(crate) fn assert_shows(&self, records: &[Record]) {
        assert_eq!(self.games.records(), records);
        let position = records.last().map_or_else(Position::opening, |it| it.after);
        let memory = Memory::new(self.session.machine().memory());
        assert_eq!(
            (self.games.position(), board::position(memory)),
            (position, position)
        );
        let places = board::screen_addresses(memory);
        assert_eq!(places.len(), 100);
        assert!(
            places
                .iter()
                .all(|&(of, on)| memory.byte(of) == memory.byte(on))
        );
        assert_eq!(self.games.tape().stage(), Stage::Asks(Question::From));
    }
}
