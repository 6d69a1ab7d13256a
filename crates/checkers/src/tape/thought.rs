//! What the program has in mind, read from its variables, and what each of its lines is for.

use std::ops::RangeInclusive;
use std::time::Duration;

use zeddy_basic::Value;
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Activity, Reason, Session, Until};

use super::board;
use super::program::line;
use super::state::variable;
use crate::{Contents, Side};

/// The lines in which B is the square in hand.
const USING_B: [RangeInclusive<u16>; 4] = [20..=50, 70..=110, 140..=180, 300..=420];
/// The lines in which X is the direction in hand.
const USING_X: [RangeInclusive<u16>; 6] = [
    20..=50,
    80..=100,
    150..=170,
    300..=330,
    360..=380,
    400..=420,
];
/// The lines that look for a move and make it.
const CHOOSING: [RangeInclusive<u16>; 3] = [20..=180, 300..=420, 490..=500];

/// Shorter than any of the program's lines takes.
const LOOK_EVERY: u64 = 500;
/// How many times as fast the lines go by on a square from which nothing can move.
const HASTE: u32 = 40;

/// One sentence on what a line of the program is for.
pub fn purpose(line: u16) -> Option<&'static str> {
    Some(match line {
        10 => "Holds the board: its 100 bytes are the text of this remark.",
        11 => "Holds the starting position, from which each game is copied.",
        12 => "Turns the picture off, which makes the ZX81 four times as fast.",
        17 => "Calls the routine that sets up a new game.",
        19 => "Goes to print the starting position.",
        20 => "Reads what stands on square B into R.",
        30 => "Reads the neighbour in direction X into S.",
        40 => "Reads the square beyond the neighbour into T.",
        50 => "Goes back to the test that asked for those three squares.",
        55 => "Notes that the first move of the game is being made.",
        60 => "Starts the search for a capture, through every byte of the board in turn.",
        70 => "Starts on the four diagonals of this square.",
        80 => "Fetches the square, its neighbour and the square beyond.",
        90 => "Captures if its own piece can jump one of yours on to an empty square.",
        100 => "No capture that way, so it turns to the next diagonal.",
        110 => "No capture from this square, so it goes on to the next byte.",
        120 => "With nothing to capture, it allows itself 400 tries at finding a move.",
        130 => "Picks a square at random, which is all the strategy that it has.",
        140 => "Starts on the four diagonals of the random square.",
        150 => "Fetches the square, its neighbour and the square beyond.",
        160 => "Moves if its own piece has an empty neighbour in a direction that it may take.",
        170 => "No move that way, so it turns to the next diagonal.",
        180 => "No move from this square, so it tries another.",
        190 => "Gives up after 400 tries, and stops by printing a variable that does not exist.",
        200 => "Turns the picture on for your move.",
        202..=205 => "Asks which piece you move, and keeps its square in G.",
        207..=210 => "Asks where the piece goes, and keeps that square in H.",
        215 => "Rubs out the question.",
        220 => "Copies your piece to square H, without checking anything.",
        230 => "Is meant to crown your man on the top row; the tape has = for + here.",
        240 => "Empties the square that your piece has left.",
        250 => "Removes whatever you have jumped over.",
        260..=270 => "Asks whether you jump again, and keeps the answer in A$.",
        275 => "Rubs out the question.",
        280 => "Prints the board and lets you move again, unless the answer was empty.",
        285..=290 => "Turns the picture off, and starts on its own move.",
        300 => "Puts its piece down on the square beyond yours.",
        310 => "Empties the square that its piece has left.",
        320 => "Takes your piece off the board.",
        330 => "Makes B the square where its piece has landed.",
        340 => "Goes to crown the piece if it has reached row 8.",
        350..=360 => "Looks along each diagonal for another jump.",
        370 => "Jumps again if one of your pieces has an empty square behind it.",
        380 => "No jump that way, so it turns to the next diagonal.",
        390 => "The jumps are over, so it goes to print the board.",
        400 => "Puts its piece down on the empty neighbour.",
        410 => "Empties the square that its piece has left.",
        420 => "Crowns the piece if it has reached row 8.",
        425..=472 => "Prints the board's 100 bytes as characters, ten to a row.",
        475..=480 => "Takes the first move itself in a new game, and otherwise asks for yours.",
        490..=500 => "Crowns the piece, which ends the turn.",
        5000..=5040 => "Fills D with the four diagonals, as steps through memory.",
        5050..=5070 => "Copies the starting position from line 11 to line 10.",
        5080..=5230 => {
            "Finishes setting up: Z marks a new game, and RAND seeds the random squares."
        }
        _ => return None,
    })
}

/// A byte that the program is testing. It may be in the frame, or past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tested {
    /// Where it is.
    pub address: u16,
    /// What it holds.
    pub code: u8,
}

/// The line that is running, and the squares that it works on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thought {
    /// The line's number.
    pub line: u16,
    /// The byte at B.
    pub square: Option<Tested>,
    /// The byte at B+D(X).
    pub neighbour: Option<Tested>,
    /// The byte at B+2*D(X).
    pub beyond: Option<Tested>,
}

impl Thought {
    /// Reads a machine that has Checkers in it. `None` unless the program is choosing its move.
    pub fn of(session: &Session) -> Option<Self> {
        let line = choosing_line(session)?;
        let memory = session.memory();
        let number = |name, subscripts: &[u16]| match variable(memory, name)?.element(subscripts)? {
            Value::Number(number) => Some(number.to_f64()),
            _ => None,
        };
        let at = |address: f64| Tested {
            address: address as u16,
            code: memory.byte(address as u16),
        };
        let b = is_in(&USING_B, line).then(|| number("B", &[])).flatten();
        let x = is_in(&USING_X, line).then(|| number("X", &[])).flatten();
        let step = x.and_then(|x| number("D", &[x as u16]));
        let along = |steps: f64| Some(at(b? + steps * step?));
        Some(Self {
            line,
            square: b.map(at),
            neighbour: along(1.0),
            beyond: along(2.0),
        })
    }

    /// How long to show it, given the time for a line that matters. Most of the program's time
    /// goes on squares that hold no piece of its own, and those go by faster.
    pub fn time_to_show(&self, usual: Duration) -> Duration {
        let is_own = |tested: Tested| {
            let contents = board::contents(tested.code);
            matches!(contents, Contents::Piece(piece) if piece.side == Side::Black)
        };
        let is_picking = self.line == line::RANDOM_SQUARE;
        if self.has_decided() || !is_picking && self.square.is_none_or(is_own) {
            usual
        } else {
            usual / HASTE
        }
    }

    /// Whether the program has found its move, and is making it.
    pub fn has_decided(&self) -> bool {
        self.line >= *CHOOSING[1].start()
    }

    /// Runs the machine until another line starts, or a breakpoint stops it.
    pub fn run_to_next(&self, session: &mut Session) {
        let deadline = session.time_run() + CLOCK_HZ;
        while choosing_line(session) == Some(self.line)
            && session.time_run() < deadline
            && session.run_until(Until::Ready, LOOK_EVERY) == Reason::BudgetSpent
            && !session.is_paused()
        {}
    }
}

fn choosing_line(session: &Session) -> Option<u16> {
    let is_running = session.now().activity() == Activity::Running;
    let line = session.now().current_line()?;
    (is_running && is_in(&CHOOSING, line)).then_some(line)
}

fn is_in(ranges: &[RangeInclusive<u16>], line: u16) -> bool {
    ranges.iter().any(|lines| lines.contains(&line))
}
