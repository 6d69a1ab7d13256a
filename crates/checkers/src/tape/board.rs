//! The board in memory: the text of REM line 10, 10 x 10 with a frame of digits.

use std::ops::RangeInclusive;

use zeddy_basic::{Cell, DisplayFile, Memory};
use zeddy_session::Session;

use crate::{Contents, Piece, Position, Side, Square};

/// A square's address is this plus its number. The board's 100 bytes come after it.
pub const ORIGIN: u16 = 16516;
/// The bytes in a row, and the rows, with the frame.
pub const WIDTH: usize = 10;
/// The bytes of a board.
const SIZE: u16 = (WIDTH * WIDTH) as u16;
/// The same as [`ORIGIN`] for REM line 11, from which each game is set up.
const START_ORIGIN: u16 = 16625;
/// The addresses of the board's bytes.
pub const ADDRESSES: RangeInclusive<u16> = ORIGIN + 1..=ORIGIN + SIZE;
pub(super) const START_ADDRESSES: RangeInclusive<u16> = START_ORIGIN + 1..=START_ORIGIN + SIZE;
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

/// The square whose byte is at an address.
pub fn square_at(address: u16) -> Option<Square> {
    Square::new(address.checked_sub(ORIGIN)?.try_into().ok()?)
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
    match wanted {
        Contents::Piece(piece) => PIECES
            .iter()
            .find(|it| it.1 == piece)
            .map_or(EMPTY, |it| it.0),
        Contents::Unused => LIGHT_SQUARE,
        Contents::Stray(code) if contents(code) == wanted => code,
        _ => EMPTY,
    }
}

/// The position with which each game starts.
pub(super) fn start_position(memory: Memory) -> Position {
    read(memory, START_ORIGIN)
}

/// The address at which the display file shows each of the board's bytes, after that byte's own.
/// There are none unless the board is on the screen.
pub fn screen_addresses(memory: Memory) -> Vec<(u16, u16)> {
    let display = memory.display_file();
    let place = |(address, index)| Some((address, screen_cell(&display, index)?.address));
    if is_on_screen(memory) {
        ADDRESSES.zip(0..).filter_map(place).collect()
    } else {
        Vec::new()
    }
}

/// Whether the display file has the board, as the frame's top or bottom row shows.
pub(super) fn is_on_screen(memory: Memory) -> bool {
    let (display, bytes) = (memory.display_file(), bytes(memory));
    let is_shown =
        |index| screen_cell(&display, index).map(|it| it.code) == bytes.get(index).copied();
    let mut rows = [0, WIDTH * (WIDTH - 1)].into_iter();
    rows.any(|first| (first..first + WIDTH).all(is_shown))
}

/// A square's address, and that at which the display file shows it, if it shows what it now holds.
pub fn places(memory: Memory, square: Square) -> impl Iterator<Item = u16> + use<> {
    let cell = screen_cell(&memory.display_file(), usize::from(square.number() - 1));
    let cell = cell.filter(|it| is_on_screen(memory) && it.code == memory.byte(address(square)));
    std::iter::once(address(square)).chain(cell.map(|it| it.address))
}

fn screen_cell(display: &DisplayFile, index: usize) -> Option<Cell> {
    display.cell(ON_SCREEN.0 + index / WIDTH, ON_SCREEN.1 + index % WIDTH)
}

/// Puts a position in memory, and on the screen if the board is there.
pub(crate) fn show(session: &mut Session, position: &Position) {
    let ours = Memory::of_image(zeddy_tapes::CHECKERS_P);
    let code_at = |address| match square_at(address) {
        Some(square) => code(position[square]),
        None => ours.byte(address),
    };
    let on_screen = screen_addresses(session.memory());
    let places = ADDRESSES.map(|address| (address, address)).chain(on_screen);
    poke_changes(session, places.map(|(of, place)| (place, code_at(of))));
}

pub(super) fn poke_changes(session: &mut Session, bytes: impl Iterator<Item = (u16, u8)>) {
    for (address, byte) in bytes {
        if session.machine().peek(address) != byte {
            session.poke(address, &[byte]);
        }
    }
}

fn read(memory: Memory, origin: u16) -> Position {
    Position::from_fn(|square| contents(memory.byte(origin + u16::from(square.number()))))
}
