//! The moves so far.

use egui::text::LayoutJob;
use egui::{Label, TextFormat, TextStyle, Ui, vec2};
use zeddy_checkers::{Record, Side, Verdict, rounds};

use crate::{theme, widgets};

const SPACING: egui::Vec2 = vec2(14.0, 3.0);
const MOVE_GAP: f32 = 6.0;

/// The numbered moves run on like text, with the latest in view.
pub(super) fn show_moves(ui: &mut Ui, records: &[Record], height: f32) {
    let row = ui.text_style_height(&TextStyle::Monospace) + SPACING.y;
    let height = ((height + SPACING.y) / row).floor().max(1.0) * row - SPACING.y;
    let area = widgets::scroll_area_of_height(height).id_salt("moves");
    let area = area.auto_shrink(false).stick_to_bottom(true);
    area.show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing = SPACING;
        ui.horizontal_wrapped(|ui| {
            for (round, number) in rounds(records).zip(1..) {
                show_round(ui, round, number, records.last());
            }
        });
    });
}

fn show_round(ui: &mut Ui, round: &[Record], number: usize, last: Option<&Record>) {
    let font = TextStyle::Monospace.resolve(ui.style());
    let (mut text, mut remarks) = (LayoutJob::default(), Vec::new());
    let format = |ink| TextFormat::simple(font.clone(), ink);
    text.append(&format!("{number}."), 0.0, format(theme::TEXT_WEAK));
    for record in round {
        let is_last = last.is_some_and(|last| std::ptr::eq(last, record));
        let (mark, remark) = match (record.verdict, &record.played) {
            (_, None) => ("", Some("no move explains it")),
            (Verdict::Legal, _) => ("", None),
            (Verdict::Unfinished, Some((Side::Red, _))) if is_last => ("…", Some("so far")),
            (Verdict::Unfinished, _) => ("?", Some("it stops with a jump left")),
            (Verdict::Illegal, _) => ("?", Some("it breaks the rules")),
        };
        let (name, ink) = match &record.played {
            Some((Side::Red, turn)) => (format!("{turn}{mark}"), theme::ERROR),
            Some((Side::Black, turn)) => (format!("{turn}{mark}"), theme::TEXT),
            None => ("board changed".to_owned(), theme::TEXT_WEAK),
        };
        let ink = if is_last { theme::AMBER } else { ink };
        text.append(&name, MOVE_GAP, format(ink));
        remarks.extend(remark.map(|remark| format!("{name}: {remark}")));
    }
    let response = ui.add(Label::new(ui.painter().layout_job(text)).selectable(false));
    if !remarks.is_empty() {
        response.on_hover_text(remarks.join("\n"));
    }
}
