//! The piece counts, and whose turn it is.

use egui::{Align2, FontId, Sense, Stroke, StrokeKind, Ui, vec2};
use zeddy_checkers::{Piece, Position, Side};

use super::pieces;
use crate::theme;

const PLAYER_HEIGHT: f32 = 32.0;
const PIECE_RADIUS: f32 = 10.0;
const TEXT_SIZE: f32 = 14.0;
const PADDING: f32 = 8.0;

/// A card for each side. That of the side to move is outlined.
pub(super) fn show_players(
    ui: &mut Ui,
    position: &Position,
    computer: &str,
    to_move: Option<Side>,
) {
    ui.columns_const(|[left, right]| {
        for (ui, side, name) in [(left, Side::Red, "You"), (right, Side::Black, computer)] {
            show_player(ui, position, side, name, to_move == Some(side));
        }
    });
}

fn show_player(ui: &mut Ui, position: &Position, side: Side, name: &str, is_to_move: bool) {
    let size = vec2(ui.available_width(), PLAYER_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter_at(rect);
    let (outline, ink) = if is_to_move {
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
    match (
        counted(men.len(), "man", "men"),
        counted(kings.len(), "king", "kings"),
    ) {
        (men, _) if kings.is_empty() => men,
        (_, kings) if men.is_empty() => kings,
        (men, kings) => format!("{men}, {kings}"),
    }
}
