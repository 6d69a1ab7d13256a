//! The menu of panes.

use egui::{Button, TextWrapMode, Ui, vec2};

use super::entry::PaneEntry;
use crate::ids::PaneId;
use crate::widgets;

const COLUMN_WIDTH: f32 = 104.0;

/// Returns the pane that was chosen. Those in sight are highlighted.
pub(super) fn show(ui: &mut Ui, entries: &[PaneEntry]) -> Option<PaneId> {
    let mut chosen = None;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let columns: Vec<_> = entries
        .chunk_by(|one, next| one.section == next.section)
        .collect();
    let room = ui.content_rect().width() - ui.spacing().menu_margin.sum().x;
    let across = (room / (COLUMN_WIDTH + ui.spacing().item_spacing.x)) as usize;
    for row in columns.chunks(across.max(1)) {
        ui.horizontal_top(|ui| {
            for &column in row {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    widgets::section(ui, &format!("{:?}", column[0].section));
                    for entry in column {
                        let button = Button::selectable(entry.is_shown, entry.title)
                            .min_size(vec2(COLUMN_WIDTH, 0.0));
                        // The keyboard is not on offer only because the user has hidden it.
                        let is_enabled = entry.is_offered || entry.id == PaneId::Keyboard;
                        if ui.add_enabled(is_enabled, button).clicked() {
                            chosen = Some(entry.id);
                        }
                    }
                });
            }
        });
    }
    chosen
}
