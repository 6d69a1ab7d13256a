//! Moves about the board by keyboard.

use egui::Key;
use zeddy_checkers::Square;

/// The square that Tab goes to: the next of the stops, or the one before.
pub(super) fn tab(cursor: Option<Square>, stops: &[Square], is_backwards: bool) -> Option<Square> {
    let mut stops = stops.to_vec();
    if is_backwards {
        stops.reverse();
    }
    let mut later = stops.iter().skip_while(|&&stop| Some(stop) != cursor);
    later.nth(1).or(stops.first()).copied()
}

/// The square that an arrow key goes to. The cursor stops at the edge.
pub(super) fn arrow(cursor: Square, key: Key) -> Square {
    let (down, right) = match key {
        Key::ArrowUp => (-1, 0),
        Key::ArrowDown => (1, 0),
        Key::ArrowLeft => (0, -1),
        _ => (0, 1),
    };
    cursor.offset(down, right).unwrap_or(cursor)
}
