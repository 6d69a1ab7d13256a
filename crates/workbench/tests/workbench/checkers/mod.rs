//! The Checkers panes. The board is read from the workbench's pixels, and so is the television.

mod changing;
mod layouts;
mod playing;
mod reviewing;

use std::ops::Range;

use zeddy_basic::{charset, sysvar};
use zeddy_checkers::Square;
use zeddy_checkers::tape::board;

use crate::harness::{Window, home_with};
use crate::television::{Shot, square};

const LIGHT_SQUARE: u32 = 0xEBD9B6;
const RED_FACE: u32 = 0xCF3026;
const BLACK_FACE: u32 = 0x0B0B0E;
const CROWN: u32 = 0xFFD25E;
const MOVABLE: u32 = 0x4A83BD;
const TARGET: u32 = 0x428C5B;
const CHANGED_BYTE: u32 = 0xFFC14D;
const HINT: u32 = 0x6CB2FF;
const TESTED_BEYOND: u32 = 0x6FD08C;
const POINTED: u32 = 0x1EA7FF;
const POINTED_SQUARE: u32 = 0x6CB2FF;
/// The columns and rows of three panes in the default layout.
const TELEVISION: Region = (0..562, 66..500);
const BOARD_BYTES: Region = (568..838, 66..500);
const DISPLAY_FILE: Region = (0..838, 530..770);

type Region = (Range<usize>, Range<usize>);

const TAPE: &str = "mine.p";
const SETTINGS: &str = "settings.toml";
/// From a byte of the board to the same byte of the starting position.
const TO_START_POSITION: usize = 109;
/// 5100 RAND, up to its keyword.
const RAND_LINE: [u8; 5] = [0x13, 0xEC, 2, 0, 0xF9];
const REM: u8 = 0xEA;
/// The computer has to open with 13x35, after which red has 62x44x26.
const DOUBLE_JUMP: &str = "X13 X39 X53 O24 O62 O88";
/// The computer has to open with 39-48, after which red can reach the far row.
const NEARLY_A_KING: &str = "X39 O24 O88";

fn dark_squares() -> impl Iterator<Item = Square> {
    Square::all().filter(|square| square.is_dark())
}

/// A copy of the tape whose games start from another position. It has no RAND, since with some
/// seeds the program overlooks a lone piece and gives up.
fn tape_with(pieces: &str) -> Vec<u8> {
    let mut image = zeddy_tapes::CHECKERS_P.to_vec();
    let rand = image
        .windows(RAND_LINE.len())
        .position(|it| it == RAND_LINE);
    image[rand.unwrap() + RAND_LINE.len() - 1] = REM;
    for square in dark_squares() {
        let mut pieces = pieces.split(' ');
        let letter = pieces.find_map(|piece| piece.strip_suffix(&square.to_string())?.parse().ok());
        let offset = usize::from(board::address(square) - sysvar::VERSN) + TO_START_POSITION;
        image[offset] = letter.and_then(charset::from_char).unwrap_or(0);
    }
    image
}

fn open_with(pieces: &str) -> Window {
    Window::open_in(home_with(TAPE, tape_with(pieces)), &[TAPE])
}

/// The pieces as `X13 O62 £15`, in order of square.
fn list(letter_on: impl Fn(Square) -> char) -> String {
    let letters = dark_squares().map(|square| (letter_on(square), square));
    let pieces = letters.filter(|(letter, _)| *letter != ' ');
    let pieces: Vec<_> = pieces.map(|(letter, at)| format!("{letter}{at}")).collect();
    pieces.join(" ")
}

/// The board in one screenshot.
struct Board {
    shot: Shot,
    corner: (usize, usize),
    side: usize,
}

impl Board {
    fn find(window: &Window) -> Option<Self> {
        let shot = window.shot();
        let [left, top, width, _] = shot.bounds_of(LIGHT_SQUARE)?;
        let (corner, side) = ((left, top), width / usize::from(Square::PER_SIDE));
        Some(Self { shot, corner, side })
    }

    fn corner_of(&self, square: Square) -> (usize, usize) {
        let right = usize::from(square.column() - Square::COLUMNS.start());
        let down = usize::from(square.row() - Square::ROWS.start());
        (
            self.corner.0 + right * self.side,
            self.corner.1 + down * self.side,
        )
    }

    fn has(&self, square: Square, colour: u32) -> bool {
        let (left, top) = self.corner_of(square);
        let row_has = |y| (left..left + self.side).any(|x| self.shot.at(x, y) == colour);
        (top..top + self.side).any(row_has)
    }

    fn marked(&self, colour: u32) -> Vec<u8> {
        let squares = dark_squares().filter(|&square| self.has(square, colour));
        squares.map(Square::number).collect()
    }

    fn pieces(&self) -> String {
        list(
            |square| match [RED_FACE, BLACK_FACE, CROWN].map(|it| self.has(square, it)) {
                [true, _, false] => 'O',
                [true, _, true] => '£',
                [_, true, false] => 'X',
                [_, true, true] => '$',
                _ => ' ',
            },
        )
    }
}

impl Window {
    fn middle_of(&self, number: u8) -> (usize, usize) {
        let board = self.wait_for("the board", Board::find);
        let (left, top) = board.corner_of(Square::new(number).unwrap());
        (left + board.side / 2, top + board.side / 2)
    }

    /// The pointer then leaves the board, as it would tint the square.
    fn click_square(&self, number: u8) {
        let (x, y) = self.middle_of(number);
        self.click(x, y);
        self.point_at(0, 0);
    }

    fn wait_for_marks(&self, colour: u32, squares: &[u8]) {
        self.wait_for(&format!("{colour:06X} on {squares:?}"), |window| {
            Board::find(window).filter(|board| board.marked(colour) == squares)
        });
    }

    /// The pieces, if it is red's turn.
    fn pieces_at_reds_turn(&self) -> Option<String> {
        let board = Board::find(self).filter(|board| !board.marked(MOVABLE).is_empty());
        board.map(|board| board.pieces())
    }

    /// Waits until it is red's turn in a position that `is_wanted`, and returns that.
    fn wait_for_turn(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        self.wait_for("red's turn", |window| {
            window.pieces_at_reds_turn().filter(|it| is_wanted(it))
        })
    }

    /// The same, with the television showing that position and asking for the move.
    fn wait_for_tape(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        self.wait_for("red's turn on the board and the television", |window| {
            let screen = Some(window.television()).filter(|it| it.contains("FROM ?"))?;
            let shown = list(|at| square(&screen, at.number().into()));
            (is_wanted(&shown) && window.pieces_at_reds_turn()? == shown).then_some(shown)
        })
    }
}

/// A pixel of this colour in a pane.
fn find_in(shot: &Shot, (columns, rows): Region, colour: u32) -> Option<(usize, usize)> {
    let mut places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    places.find(|&(x, y)| shot.at(x, y) == colour)
}
