//! Recognises the program by its statements, and knows its lines.

use std::collections::HashMap;
use std::sync::LazyLock;

use zeddy_basic::{Line, Memory, charset, keyword, sysvar, typed_line};
use zeddy_session::Session;

use super::{board, crown_men};

/// The lines that matter to the referee.
pub(crate) mod line {
    use std::ops::RangeInclusive;

    pub(crate) const RANDOM_SQUARE: u16 = 130;
    pub(crate) const YOU_WIN: u16 = 190;
    pub(crate) const INPUT_FROM: u16 = 205;
    pub(crate) const INPUT_TO: u16 = 210;
    pub(crate) const CROWN_PLAYER: u16 = 230;
    pub(crate) const INPUT_AGAIN: u16 = 270;
    pub(crate) const COMPUTERS_TURN: u16 = 285;
    /// Prints the board, and then asks for the player's move.
    pub(crate) const PLAYERS_TURN: u16 = 430;

    pub(crate) const TAKING_A_MOVE: RangeInclusive<u16> = 200..=250;
    pub(crate) const ENDING_A_TURN: RangeInclusive<u16> = 260..=280;
    pub(crate) const PRINTING: RangeInclusive<u16> = 425..=480;
    pub(crate) const COPYING_START: RangeInclusive<u16> = 5050..=5070;
}

/// A copy may differ from ours in one line out of this many.
const ONE_LINE_IN: usize = 4;

/// Our copy's statements, by line number.
static STATEMENTS: LazyLock<HashMap<u16, Vec<u8>>> = LazyLock::new(|| {
    let lines = Memory::of_image(zeddy_tapes::CHECKERS_P).lines();
    let statements = lines.map(|line| (line.number, statement(&line).collect()));
    statements.collect()
});

/// A copy of Checkers that has been found in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Program {
    misprint: Option<u16>,
}

impl Program {
    /// Looks for Checkers in a machine's memory or a tape's image.
    ///
    /// The position, the blanks, the hidden numbers and a few altered lines make no difference,
    /// so long as the board is at its address and the three questions are on their lines.
    pub fn find(memory: Memory) -> Option<Self> {
        if !has_room_for_board(memory) {
            return None;
        }
        let is_ours = |line: &Line| {
            let ours = STATEMENTS.get(&line.number);
            ours.is_some_and(|ours| statement(line).eq(ours.iter().copied()))
        };
        let same: Vec<_> = memory.lines().filter(is_ours).map(|it| it.number).collect();
        let questions = [line::INPUT_FROM, line::INPUT_TO, line::INPUT_AGAIN];
        let is_checkers = questions.iter().all(|number| same.contains(number))
            && same.len() >= STATEMENTS.len() - STATEMENTS.len() / ONE_LINE_IN;
        is_checkers.then(|| Self {
            misprint: find_misprint(memory),
        })
    }

    /// The address of the `=` that line 230 has for a `+`, unless it has been fixed.
    pub fn misprint(self) -> Option<u16> {
        self.misprint
    }

    /// Puts line 230 right in memory, and crowns the men that it has missed.
    pub(crate) fn fix_crowning(self, session: &mut Session) {
        crown_men(session);
        if let Some(address) = self.misprint {
            session.poke(address, charset::from_char('+').as_slice());
        }
    }
}

/// Remembers what was found, so that looking again at the same statements costs one comparison.
#[derive(Default)]
pub(super) struct ProgramCache {
    code: Vec<u8>,
    program: Option<Program>,
}

impl ProgramCache {
    pub(super) fn find(&mut self, memory: Memory) -> Option<Program> {
        let code = if has_room_for_board(memory) {
            memory.between(board::END, memory.word(sysvar::D_FILE))
        } else {
            &[]
        };
        if code != self.code {
            code.clone_into(&mut self.code);
            self.program = Program::find(memory);
        }
        self.program
    }
}

/// Whether the first line is a REM that covers the board's addresses.
fn has_room_for_board(memory: Memory) -> bool {
    let last_byte = board::ORIGIN + board::bytes(memory).len() as u16;
    let first = memory.lines().next();
    first.is_some_and(|line| line.body.first() == Some(&keyword::REM) && line.end() > last_byte)
}

pub(super) fn statement(line: &Line) -> impl Iterator<Item = u8> {
    line.visible_codes().filter(|&code| code != charset::SPACE)
}

fn find_misprint(memory: Memory) -> Option<u16> {
    let line = memory.lines().find(|it| it.number == line::CROWN_PLAYER)?;
    let start = line.end() - line.body.len() as u16;
    let placed = (start..).zip(line.body.iter().copied());
    let (addresses, codes): (Vec<_>, Vec<_>) =
        placed.filter(|&(_, code)| code != charset::SPACE).unzip();
    let wrong = typed_line("POKE H=").ok()?;
    let found = codes.windows(wrong.len()).position(|run| run == wrong)?;
    Some(addresses[found + wrong.len() - 1])
}
