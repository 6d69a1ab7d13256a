//! The piece counts, and whose turn it is.

use egui::{Align2, FontId, Sense, Stroke, StrokeKind, Ui, vec2};
use zeddy_checkers::{Piece, Position, Side};

use super::pieces;
use crate::theme;

const PLAYER_HEIGHT: f32 = 32.0;
const PIECE_RADIUS: f32 = 10.0;
const TEXT_SIZE: f32 = 14.0;
const PADDING: f32 = 8.0;

/// The card of one side, which is outlined if that side is to move.
pub(super) fn show(
    ui: &mut Ui,
    position: &Position,
    side: Side,
    name: &str,
    to_move: Option<Side>,
) {
    let size = vec2(ui.available_width(), PLAYER_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter_at(rect);
    let (outline, ink) = if to_move == Some(side) {
        (Stroke::new(1.5, theme::AMBER), theme::TEXT)
    } else {
        (Stroke::NONE, theme::TEXT_WEAK)
    };
    painter.rect(
        rect,
        theme::CORNER,
        theme::CARD,
        outline,
        StrokeKind::Inside,
    );

    let icon = rect.left_center() + vec2(PADDING + PIECE_RADIUS, 0.0);
    pieces::paint(&painter, icon, PIECE_RADIUS, Piece::man(side));
    let font = FontId::proportional(TEXT_SIZE);
    let count_end = rect.right_center() - vec2(PADDING, 0.0);
    let (count, anchor) = (count(position, side), Align2::RIGHT_CENTER);
    let count = painter.text(count_end, anchor, count, font.clone(), theme::TEXT);
    let name_start = icon + vec2(PIECE_RADIUS + PADDING, 0.0);
    let painter = painter.with_clip_rect(rect.with_max_x(count.left() - PADDING));
    painter.text(name_start, Align2::LEFT_CENTER, name, font, ink);
}

fn count(position: &Position, side: Side) -> String {
    let (kings, men): (Vec<_>, Vec<_>) = position.pieces(side).partition(|(_, it)| it.is_king);
    let counted = |count: usize, one, many| match count {
        1 => format!("1 {one}"),
        _ => format!("{count} {many}"),
    };
    match (men.len(), kings.len()) {
        (men, 0) => counted(men, "man", "men"),
        (0, kings) => counted(kings, "king", "kings"),
        (men, kings) => counted(men, "man", "men") + ", " + &counted(kings, "king", "kings"),
    }
}
