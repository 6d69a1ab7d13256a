//! The moves so far.

use egui::{ScrollArea, Sense, TextStyle, Ui, vec2};
use zeddy_checkers::{Piece, Record, Side, Verdict};

use super::pieces;
use crate::theme;

const MOVE_ICON_RADIUS: f32 = 7.0;
const MOVE_GAP: f32 = 4.0;
const SPACING: f32 = 12.0;

/// The moves run on like text, each after its side's piece, with the latest in view.
pub(super) fn show_moves(ui: &mut Ui, records: &[Record], height: f32) {
    let area = ScrollArea::vertical().id_salt("moves").auto_shrink(false);
    let area = area.min_scrolled_height(height).max_height(height);
    area.stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing = vec2(SPACING, MOVE_GAP);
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
