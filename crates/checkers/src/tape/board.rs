//! The board in memory: the text of REM line 10, 10 x 10 with a frame of digits.

use zeddy_basic::Memory;

use crate::{Contents, Piece, Position, Side, Square};

/// A square's address is this plus its number. The board's 100 bytes come after it.
pub const ORIGIN: u16 = 16516;
/// The bytes in a row, and the rows, with the frame.
pub const WIDTH: usize = 10;
/// The bytes of a board.
const SIZE: u16 = (WIDTH * WIDTH) as u16;
/// The same as [`ORIGIN`] for REM line 11, from which each game is set up.
const START_ORIGIN: u16 = 16625;
/// The address after both boards.
pub(super) const END: u16 = START_ORIGIN + SIZE + 1;

/// Where the program prints the board's first byte: a row and a column of the screen.
const ON_SCREEN: (usize, usize) = (6, 8);

const EMPTY: u8 = 0;
const LIGHT_SQUARE: u8 = 128;
/// `X`, `$`, `O` and `£`.
const PIECES: [(u8, Piece); 4] = [
    (61, Piece::man(Side::Black)),
    (13, Piece::king(Side::Black)),
    (52, Piece::man(Side::Red)),
    (12, Piece::king(Side::Red)),
];

/// Where a square's byte is.
pub fn address(square: Square) -> u16 {
    ORIGIN + u16::from(square.number())
}

/// The board's bytes, row by row.
pub fn bytes(memory: Memory<'_>) -> &[u8] {
    memory.between(ORIGIN + 1, ORIGIN + 1 + SIZE)
}

/// The position that memory holds.
pub fn position(memory: Memory) -> Position {
    read(memory, ORIGIN)
}

/// What a square's byte stands for.
pub fn contents(code: u8) -> Contents {
    match (code, PIECES.iter().find(|(known, _)| *known == code)) {
        (_, Some(&(_, piece))) => Contents::Piece(piece),
        (EMPTY, _) => Contents::Empty,
        (LIGHT_SQUARE, _) => Contents::Unused,
        _ => Contents::Stray(code),
    }
}

/// The byte that stands for a square's contents.
pub fn code(wanted: Contents) -> u8 {
    let code = (0..=u8::MAX).find(|&code| contents(code) == wanted);
    code.unwrap_or(EMPTY)
}

/// The position with which each game starts.
pub(super) fn start_position(memory: Memory) -> Position {
    read(memory, START_ORIGIN)
}

/// The address at which the display file shows a square, if the board is on the screen.
pub(super) fn screen_address(memory: Memory, square: Square) -> Option<u16> {
    let index = usize::from(square.number() - 1);
    let (row, column) = (ON_SCREEN.0 + index / WIDTH, ON_SCREEN.1 + index % WIDTH);
    let cell = memory.display_file().cell(row, column)?;
    (cell.code == memory.byte(address(square))).then_some(cell.address)
}

fn read(memory: Memory, origin: u16) -> Position {
    Position::from_fn(|square| contents(memory.byte(origin + u16::from(square.number()))))
}
