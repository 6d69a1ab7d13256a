//! The sheet of keys and shortcuts.

use egui::{Align, Context, Grid, Layout, RichText, Ui};

use super::hotkeys;
use crate::hotkey::Hotkey;
use crate::pane::State;
use crate::{theme, widgets};

/// The width that a table needs. As many go side by side as fit.
const COLUMN_WIDTH: f32 = 315.0;
const INTRODUCTION: &str = "Your keys type what they show. At the K cursor a letter gives its \
    whole keyword, so P is PRINT. To spell keywords out, switch that on in Settings.";

const KEYS: [(&str, &str); 13] = [
    ("Enter", "NEWLINE"),
    ("Esc", "BREAK, and stop a paste"),
    ("", "In full screen, the menu"),
    ("Backspace", "RUBOUT"),
    ("Arrows", "The cursor keys"),
    ("", "In a game, its keys to steer"),
    ("Tab", "In a game, its key to fire"),
    ("Home", "EDIT the current line"),
    ("Insert", "GRAPHICS on or off"),
    ("Shift+Enter", "FUNCTION: the word below a key"),
    ("Alt+key", "SHIFT: the key's red legend"),
    ("Shift+Tab", "Type in the panes"),
    ("Esc", "Type on the machine again"),
];

/// Returns whether it stays open.
pub(super) fn show(context: &Context, state: State) -> bool {
    let room = context.content_rect().size() - egui::vec2(44.0, 76.0);
    let row = |it: &Hotkey| (context.format_shortcut(&it.shortcut), it.help);
    let tables: [(String, Vec<_>); 3] = [
        (
            format!("The {}", state.computer()),
            KEYS.map(|(keys, effect)| (keys.into(), effect)).into(),
        ),
        ("The window".into(), hotkeys::ALL.iter().map(row).collect()),
        (
            "Games and programs".into(),
            state.services.hotkeys().map(row).collect(),
        ),
    ];
    let columns = ((room.x / COLUMN_WIDTH) as usize).clamp(1, tables.len());
    let modal = widgets::modal("help", context);
    let response = modal.show(context, |ui| {
        ui.set_width(room.x.min(columns as f32 * COLUMN_WIDTH * 1.15));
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
            ui.columns(columns, |uis| {
                for (place, (title, rows)) in tables.iter().enumerate() {
                    show_table(&mut uis[place * columns / tables.len()], title, rows);
                }
            });
        });
    });
    !response.should_close()
}

fn show_table(ui: &mut Ui, title: &str, rows: &[(String, &str)]) {
    widgets::section(ui, title);
    let grid = Grid::new(title).num_columns(2).min_col_width(80.0);
    let grid = grid.min_row_height(16.0).spacing([8.0, 3.0]);
    grid.show(ui, |ui| {
        for (keys, effect) in rows {
            ui.label(RichText::new(keys).monospace().color(theme::AMBER));
            ui.add(egui::Label::new(*effect).wrap());
            ui.end_row();
        }
    });
}
