//! The Checkers panes. The board is read from the workbench's pixels, and so is the television.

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
    /// The pointer then leaves the board, as it would tint the square.
    fn click_square(&self, number: u8) {
        let board = self.wait_for("the board", Board::find);
        let (left, top) = board.corner_of(Square::new(number).unwrap());
        self.click(left + board.side / 2, top + board.side / 2);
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

#[test]
fn a_double_jump_is_played_by_mouse_and_undone() {
    let window = open_with(DOUBLE_JUMP);
    let start = window.wait_for_tape(|pieces| pieces == "X35 X39 X53 O62 O88");
    window.wait_for_marks(MOVABLE, &[62]);
    window.click_square(62);
    window.wait_for_marks(TARGET, &[44]);
    window.click_square(44);
    window.wait_for_marks(TARGET, &[26]);
    window.click_square(26);
    window.wait_for_tape(|pieces| pieces == "O26 X48 O88");
    window.keys("ctrl+z");
    window.wait_for_tape(|pieces| pieces == start);
}

#[test]
fn a_move_is_played_by_keyboard_alone() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("Tab Tab Enter");
    window.wait_for_marks(TARGET, &[77, 79]);
    window.keys("Tab Tab Space");
    window.wait_for_tape(|pieces| pieces.ends_with("O79"));
}

#[test]
fn the_board_follows_an_illegal_move_typed_into_the_zx81_and_a_new_game() {
    let window = Window::open(&[]);
    window.wait_for_tape(|pieces| pieces.contains("O88"));
    window.type_text("88\n59\n\n");
    window.wait_for_tape(|pieces| !pieces.contains("O88"));
    window.keys("ctrl+n");
    window.wait_for_tape(|pieces| pieces.contains("O88") && pieces.matches('O').count() == 12);
}

#[test]
fn the_fix_for_line_230_is_offered_once_and_leaves_the_file_alone() {
    let reach_far_row = |window: &Window| {
        window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
        window.click_square(24);
        window.click_square(13);
    };
    let window = open_with(NEARLY_A_KING);
    reach_far_row(&window);
    window.wait_for_tape(|pieces| pieces.starts_with("O13"));
    window.keys("Tab f Escape");
    window.wait_for_tape(|pieces| pieces.starts_with("£13"));
    assert_eq!(window.home.read(TAPE).unwrap(), tape_with(NEARLY_A_KING));

    let home = home_with(SETTINGS, window.wait_for_setting("fix_crowning = true"));
    home.write(TAPE, tape_with(NEARLY_A_KING));
    let next_day = Window::open_in(home, &[TAPE]);
    reach_far_row(&next_day);
    next_day.wait_for_tape(|pieces| pieces.starts_with("£13"));
}

#[test]
fn the_modern_opponent_is_a_switch_away_and_the_tapes_game_outlasts_it() {
    let window = open_with(NEARLY_A_KING);
    let against_tape = window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("Tab m");
    let opening = window.wait_for_tape(|pieces| pieces.contains("X33 X35 X37 X39 O62"));
    window.click_square(62);
    window.click_square(53);
    let later = window.wait_for_tape(|pieces| pieces.contains("O53") && pieces.contains("X4"));
    window.keys("F3 u");
    window.wait_for_tape(|pieces| pieces == opening);
    window.keys("y");
    window.wait_for_tape(|pieces| pieces == later);
    window.keys("n");
    window.wait_for_tape(|pieces| pieces == opening);
    window.keys("F4");
    window.wait_for_tape(|pieces| pieces == later);
    window.keys("m");
    window.wait_for_tape(|pieces| pieces == against_tape);
}

#[test]
fn the_hint_is_drawn_and_a_win_is_tallied() {
    // The computer has to open with 39-48.
    let window = open_with("X39 O57 O66");
    window.wait_for_tape(|pieces| pieces == "X48 O57 O66");
    window.keys("Tab i Escape");
    window.wait_for_marks(HINT, &[39, 48, 57]);
    window.click_square(57);
    window.click_square(39);
    window.wait_for_setting("won = 1");
}

#[test]
fn watching_it_think_marks_the_squares_that_it_tests() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("Tab w Escape");
    window.type_text("88\n77\n\n");
    window.wait_for("a tested square", |window| {
        Board::find(window).filter(|board| !board.marked(TESTED_BEYOND).is_empty())
    });
    window.keys("Tab w Escape");
    window.wait_for_tape(|pieces| pieces.contains("X5"));
}

#[test]
fn a_new_game_loads_the_users_tape_again_after_a_reset() {
    let window = open_with(NEARLY_A_KING);
    let start = window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("ctrl+r");
    window.wait_for_marks(RED_FACE, &[]);
    window.keys("ctrl+n");
    window.wait_for_tape(|pieces| pieces == start);
}

/// A pixel of this colour in a pane.
fn find_in(shot: &Shot, (columns, rows): Region, colour: u32) -> Option<(usize, usize)> {
    let mut places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    places.find(|&(x, y)| shot.at(x, y) == colour)
}

#[test]
fn the_first_launch_lights_a_moves_bytes_in_the_board_and_in_the_display_file() {
    let window = Window::open(&[]);
    window.wait_for_tape(|_| true);
    let wait_until_lit = |wanted: bool| {
        window.wait_for("the lights", |window| {
            let shot = window.shot();
            let lit = [BOARD_BYTES, DISPLAY_FILE]
                .map(|pane| find_in(&shot, pane, CHANGED_BYTE).is_some());
            (lit == [wanted; 2]).then_some(())
        })
    };
    wait_until_lit(false);
    window.click_square(62);
    window.click_square(53);
    wait_until_lit(true);
}

#[test]
fn pointing_at_a_square_a_byte_or_a_character_marks_it_in_the_others() {
    let window = Window::open(&[]);
    window.wait_for_tape(|_| true);
    let (board, text) = (Board::find(&window).unwrap(), window.shot().text().unwrap());
    let marks = |square: u8| {
        let marks = window.wait_for("a mark in each pane", |window| {
            let board = Board::find(window).filter(|it| it.marked(POINTED_SQUARE) == [square])?;
            let [one, two, three] =
                [TELEVISION, BOARD_BYTES, DISPLAY_FILE].map(|it| find_in(&board.shot, it, POINTED));
            Some([one?, two?, three?])
        });
        window.point_at(0, 0);
        window.wait_for_marks(POINTED_SQUARE, &[]);
        marks
    };
    let (left, top) = board.corner_of(Square::new(64).unwrap());
    window.point_at(left + board.side / 2, top + board.side / 2);
    let [on_television, in_bytes, in_display_file] = marks(64);

    let character = text.cell(12, 11);
    assert!(
        character.0.abs_diff(on_television.0) < 12 && character.1.abs_diff(on_television.1) < 12
    );
    let inside = |(x, y): (usize, usize)| (x + 8, y + 8);
    for (x, y) in [character, inside(in_bytes), inside(in_display_file)] {
        window.point_at(x, y);
        marks(64);
    }
}

#[test]
fn a_small_screen_has_room_to_play() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.resize([1024, 600]);
    window.wait_for("a smaller board", |window| {
        Board::find(window).filter(|board| board.side < 40)
    });
    window.wait_for_turn(|pieces| pieces == "O24 X48 O88");
    window.click_square(88);
    window.click_square(79);
    window.wait_for_turn(|pieces| pieces.ends_with("O79"));
}
