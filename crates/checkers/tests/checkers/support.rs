//! Positions written as text, and a ZX81 with Checkers running.

use std::sync::LazyLock;

use zeddy_basic::{Memory, charset, sysvar};
use zeddy_checkers::tape::{Stage, TapeGame, board};
use zeddy_checkers::{Opponent, Position, Side, Square, Turn};
use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::Console;
use zeddy_session::{CommandError, Firmware, Reason, Session, Setup, Until};
use zeddy_tape::{Program, Tape};

/// Longer than the program ever thinks.
const PATIENCE: u64 = 1000 * CLOCK_HZ;

/// Pieces in the tape's letters, as in `X33 $44 O62 £53`.
pub(crate) fn position(pieces: &str) -> Position {
    let mut position = Position::empty();
    for piece in pieces.split_whitespace() {
        let mut characters = piece.chars();
        let code = characters.next().and_then(charset::from_char).unwrap();
        position[square(characters.as_str())] = board::contents(code);
    }
    position
}

pub(crate) fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// An opponent's turn in a position that has no history.
pub(crate) fn choose(opponent: &mut Opponent, position: &Position, side: Side) -> Option<Turn> {
    opponent.choose_among(position, side, position.legal_turns(side), &[])
}

pub(crate) fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

pub(crate) fn turn(choices: &[Turn], text: &str) -> Turn {
    let found = choices.iter().find(|turn| turn.to_string() == text);
    found
        .cloned()
        .unwrap_or_else(|| panic!("no {text} in {:?}", texts(choices)))
}

/// A machine that has just loaded the tape.
pub(crate) fn loaded() -> Session {
    loaded_on(Firmware::builtin())
}

pub(crate) fn loaded_on(firmware: Firmware) -> Session {
    let mut session = Session::new(Setup {
        firmware,
        ..Setup::default()
    });
    let program = Program::untitled("Checkers", zeddy_tapes::CHECKERS_P).unwrap();
    session.open(Tape::of_programs([program])).unwrap();
    assert_eq!(session.run_until(Until::Loaded, PATIENCE), Reason::Reached);
    session
}

pub(crate) fn command(session: &mut Session, line: &str) -> Result<String, CommandError> {
    let mut console = Console::new();
    zeddy_checkers::commands()
        .into_iter()
        .for_each(|it| console.add(it));
    console.execute(session, line, PATIENCE)
}

/// The program at its first FROM.
static AT_FIRST_PROMPT: LazyLock<Session> = LazyLock::new(|| {
    let mut session = loaded();
    command(&mut session, "wait").unwrap();
    session
});

/// A game against the tape, driven a frame at a time as the window drives it.
pub(crate) struct Table {
    pub(crate) session: Session,
    pub(crate) game: TapeGame,
}

impl Table {
    pub(crate) fn of(session: Session) -> Self {
        let game = TapeGame::default();
        let mut table = Self { session, game };
        table.settle();
        table
    }

    /// The program asks FROM, with these pieces on its board.
    pub(crate) fn set(pieces: &str) -> Self {
        let (mut session, position) = (AT_FIRST_PROMPT.clone(), position(pieces));
        for square in Square::all() {
            session.poke(board::address(square), &[board::code(position[square])]);
        }
        Self::of(session)
    }

    /// The program asks FROM after its first move.
    pub(crate) fn opened() -> Self {
        Self::of(AT_FIRST_PROMPT.clone())
    }

    pub(crate) fn seed(&mut self, seed: u16) {
        self.session.poke(sysvar::SEED, &seed.to_le_bytes());
    }

    pub(crate) fn run_while(&mut self, goes_on: impl Fn(&Self) -> bool) {
        let deadline = self.session.time_run() + PATIENCE;
        self.game.follow(&mut self.session);
        while goes_on(self) {
            assert!(
                self.session.time_run() < deadline,
                "stuck: {}",
                self.screen()
            );
            let next = Until::Frame(self.session.machine().frames() + 1);
            self.session.run_until(next, PATIENCE);
            self.game.follow(&mut self.session);
        }
    }

    /// Runs until the ZX81 waits for the user.
    pub(crate) fn settle(&mut self) {
        self.run_while(|table| {
            !table.session.now().is_ready() || table.game.stage() == Stage::Busy
        });
    }

    /// Plays through the referee, and waits for the reply.
    pub(crate) fn play(&mut self, text: &str) {
        self.game.play(&turn(self.game.choices(), text)).unwrap();
        self.settle();
    }

    /// Types straight into the ZX81.
    pub(crate) fn type_text(&mut self, text: &str) {
        self.session.keyboard().type_text(text).unwrap();
        self.settle();
    }

    pub(crate) fn memory(&self) -> Memory<'_> {
        Memory::new(self.session.machine().memory())
    }

    pub(crate) fn screen(&self) -> String {
        self.memory().display_file().to_string()
    }

    /// The move list, as `O 62-53`, `X 44x62` or `changed`.
    pub(crate) fn moves(&self) -> Vec<String> {
        let records = self.game.records().iter();
        texts(records.map(|record| match &record.played {
            Some((Side::Red, turn)) => format!("O {turn}"),
            Some((Side::Black, turn)) => format!("X {turn}"),
            None => "changed".to_owned(),
        }))
    }
}
