//! The sheet of keys and shortcuts.

use egui::{Align, Context, Grid, Layout, RichText, Ui};

use super::hotkeys;
use crate::hotkey::Hotkey;
use crate::service::Services;
use crate::{theme, widgets};

const WIDTH: f32 = 860.0;
const INTRODUCTION: &str = "Your keys type what they show. At the K cursor a letter gives its \
    whole keyword, so P is PRINT. To spell keywords out, switch that on in the Window pane.";

const KEYS: [(&str, &str); 10] = [
    ("Enter", "NEWLINE"),
    ("Esc", "BREAK, and stop a paste"),
    ("Backspace", "RUBOUT"),
    ("Arrows", "The cursor keys; in a game, its keys to steer"),
    ("Home", "EDIT the current line"),
    ("Insert", "GRAPHICS on or off"),
    ("Shift+Enter", "FUNCTION: the word under the next key"),
    ("Alt+key", "SHIFT: the red legend on that key"),
    ("Tab", "Give the keyboard to the panes"),
    ("Esc", "Give it back to the ZX81"),
];

/// Returns whether it stays open.
pub(super) fn show(context: &Context, services: &Services) -> bool {
    let room = context.content_rect().size() * 0.85;
    let modal = widgets::modal("help", context);
    let response = modal.show(context, |ui| {
        ui.set_width(WIDTH.min(room.x));
        ui.horizontal(|ui| {
            ui.heading("Keys and shortcuts");
            ui.weak(concat!("Zeddy ", env!("CARGO_PKG_VERSION")));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Close").clicked() {
                    ui.close();
                }
            });
        });
        widgets::scroll_area_of_height(room.y).show(ui, |ui| {
            ui.label(INTRODUCTION);
            ui.columns_const(|[left, right]| {
                let keys = KEYS.map(|(keys, effect)| (keys.into(), effect));
                show_table(left, "The ZX81's keys", keys);
                let row = |it: &Hotkey| (context.format_shortcut(&it.shortcut), it.help);
                show_table(left, "The window", hotkeys::ALL.iter().map(row));
                show_table(right, "The panes", services.hotkeys().map(row));
            });
        });
    });
    !response.should_close()
}

fn show_table(ui: &mut Ui, title: &str, rows: impl IntoIterator<Item = (String, &'static str)>) {
    widgets::section(ui, title);
    let grid = Grid::new(title).num_columns(2).min_col_width(110.0);
    let grid = grid.min_row_height(16.0).spacing([8.0, 4.0]);
    grid.show(ui, |ui| {
        for (keys, effect) in rows {
            ui.label(RichText::new(keys).monospace().color(theme::AMBER));
            ui.add(egui::Label::new(effect).wrap());
            ui.end_row();
        }
    });
}
