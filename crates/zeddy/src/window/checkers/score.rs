//! The piece counts, whose turn it is, and the move list.

use egui::{Align2, FontId, ScrollArea, Sense, Stroke, StrokeKind, TextStyle, Ui, vec2};
use zeddy_checkers::{Piece, Position, Record, Side, Verdict};

use super::pieces;
use crate::window::theme;

const PLAYER_HEIGHT: f32 = 32.0;
const PIECE_RADIUS: f32 = 10.0;
const TEXT_SIZE: f32 = 14.0;
const PADDING: f32 = 8.0;
const MOVE_ICON_RADIUS: f32 = 7.0;
const MOVE_GAP: f32 = 4.0;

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
    let (outline, ink) = match is_to_move {
        true => (Stroke::new(1.5, theme::AMBER), theme::TEXT),
        false => (Stroke::NONE, theme::TEXT_WEAK),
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
    let count = count(position, side);
    let count = painter.text(
        count_end,
        Align2::RIGHT_CENTER,
        count,
        font.clone(),
        theme::TEXT,
    );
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

/// The moves run on like text, each after its side's piece, with the latest in view.
pub(super) fn show_moves(ui: &mut Ui, records: &[Record], height: f32) {
    let area = ScrollArea::vertical().id_salt("moves").auto_shrink(false);
    let area = area.min_scrolled_height(height).max_height(height);
    area.stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing = vec2(PADDING + MOVE_GAP, MOVE_GAP);
        ui.horizontal_wrapped(|ui| {
            for (record, number) in records.iter().zip(1..) {
                show_move(ui, record, number, number == records.len());
            }
        });
    });
}

fn show_move(ui: &mut Ui, record: &Record, number: usize, is_last: bool) {
    let (mark, remark) = match (record.verdict, &record.played) {
        (_, None) => ("", ": no move explains it"),
        (Verdict::Legal, _) => ("", ""),
        (Verdict::Unfinished, Some((Side::Red, _))) if is_last => ("…", ", so far"),
        (Verdict::Unfinished, _) => ("?", ": it stops with a jump left"),
        (Verdict::Illegal, _) => ("?", ": it breaks the rules"),
    };
    let (text, indent) = match &record.played {
        Some((_, turn)) => (format!("{turn}{mark}"), 2.0 * MOVE_ICON_RADIUS + MOVE_GAP),
        None => ("board changed".to_owned(), 0.0),
    };
    let ink = match record.verdict {
        _ if is_last => theme::AMBER,
        Verdict::Legal => theme::TEXT,
        _ => theme::TEXT_WEAK,
    };
    let font = TextStyle::Monospace.resolve(ui.style());
    let text = ui.painter().layout_no_wrap(text, font, ink);
    let (rect, response) = ui.allocate_exact_size(text.size() + vec2(indent, 0.0), Sense::hover());
    if ui.is_rect_visible(rect) {
        if let Some((side, _)) = record.played {
            let icon = rect.left_center() + vec2(MOVE_ICON_RADIUS, 0.0);
            pieces::paint(ui.painter(), icon, MOVE_ICON_RADIUS, Piece::man(side));
        }
        ui.painter().galley(rect.min + vec2(indent, 0.0), text, ink);
    }
    response.on_hover_text(format!("Move {number}{remark}"));
}
