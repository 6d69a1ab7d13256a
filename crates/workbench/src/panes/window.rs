//! Settings for the window itself.

use egui::{Button, ComboBox, ScrollArea, TextEdit, Ui};

use crate::action::Actions;
use crate::file_chooser::expand_home;
use crate::layout::hotkeys;
use crate::pane::{Pane, State};
use crate::preferences::ZOOMS;
use crate::render::Look;
use crate::widgets;

#[derive(Default)]
pub(crate) struct WindowPane {
    /// The save folder as it is being typed.
    folder: Option<String>,
}

impl WindowPane {
    fn show_save_folder(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ui.weak("SAVE, screenshots and GIFs go to this folder.");
        let stored = state.preferences.save_folder.clone().unwrap_or_default();
        let folder = self.folder.get_or_insert(stored.to_string_lossy().into());
        let field = TextEdit::singleline(folder).hint_text("The current folder");
        let field = field.desired_width(f32::INFINITY).margin(6);
        if ui.add(field).changed() {
            let typed = folder.trim();
            let mut changed = state.preferences.clone();
            changed.save_folder = (!typed.is_empty()).then(|| expand_home(typed, &state.host));
            let folder = changed.save_folder(&state.host);
            actions.change_session(|session| session.setup_mut().save_folder = folder);
            actions.change_preferences(|preferences| preferences.save_folder = changed.save_folder);
        }
    }
}

impl Pane for WindowPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut preferences = state.preferences.clone();
            widgets::section(ui, "Television");
            ui.horizontal_wrapped(|ui| {
                for (look, name) in Look::ALL {
                    if widgets::choice(ui, name, look == preferences.look) {
                        preferences.look = look;
                    }
                }
                ui.add_space(8.0);
                hotkeys::FULL_SCREEN.add_button(ui, Button::new("⛶ Full screen"), actions);
            });
            widgets::switch(ui, &mut preferences.overscan, "Overscan");
            ui.weak("Shows all that a set could, for programs that draw far into the border.");
            widgets::switch(ui, &mut preferences.full_raster, "Full raster");
            ui.weak("Shows every line from end to end, frame sync included.");

            widgets::section(ui, "Typing");
            widgets::switch(ui, &mut preferences.spell_keywords, "Spell keywords out");
            ui.weak("Type P, R, I, N, T for PRINT. On a real ZX81, one key gives the whole word.");

            widgets::section(ui, "Size of text and controls");
            let name = |zoom: Option<u16>| {
                zoom.map_or("As the desktop".into(), |zoom| format!("{zoom} %"))
            };
            let zooms = ComboBox::from_id_salt("zoom").selected_text(name(preferences.zoom));
            zooms.show_ui(ui, |ui| {
                for zoom in std::iter::once(None).chain(ZOOMS.map(Some)) {
                    ui.selectable_value(&mut preferences.zoom, zoom, name(zoom));
                }
            });

            if preferences != state.preferences {
                actions.change_preferences(|stored| *stored = preferences);
            }

            widgets::section(ui, "Files");
            if state.host.is_web_page {
                ui.weak("Settings, slots and what you SAVE are kept in this browser.");
                return;
            }
            self.show_save_folder(ui, state, actions);
            ui.add_space(6.0);
            ui.weak(match state.settings.path() {
                Some(path) => format!("Settings are kept in {}", path.display()),
                None => "Settings are not being saved.".into(),
            });
        });
    }
}
