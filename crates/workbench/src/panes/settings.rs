//! The settings that are not of the machine.

use egui::{ComboBox, ScrollArea, Slider, TextEdit, Ui};
use zeddy_sound::Controls;

use crate::action::Actions;
use crate::file_chooser::expand_home;
use crate::pane::{Pane, State};
use crate::preferences::ZOOMS;
use crate::radix::Radix;
use crate::render::Look;
use crate::{theme, widgets};

#[derive(Default)]
pub(crate) struct SettingsPane {
    /// The save folder as it is being typed.
    folder: Option<String>,
}

impl SettingsPane {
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

impl Pane for SettingsPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut preferences = state.preferences.clone();
            widgets::section(ui, "Television");
            ui.horizontal_wrapped(|ui| {
                for look in Look::ALL {
                    if widgets::choice(ui, look.name(), look == preferences.look) {
                        preferences.look = look;
                    }
                }
            });
            widgets::switch(ui, &mut preferences.overscan, "Wider border (overscan)");
            ui.weak("For programs that draw far outside the text.");
            widgets::switch(
                ui,
                &mut preferences.full_raster,
                "The whole signal (full raster)",
            );
            ui.weak("Also what a television hides. For finding faults in a program's picture.");

            show_sound(ui, state, actions);

            widgets::section(ui, "Typing");
            widgets::switch(ui, &mut preferences.spell_keywords, "Spell keywords out");
            ui.weak("Type P, R, I, N, T for PRINT. On a real ZX81, one key gives the whole word.");

            widgets::section(ui, "Addresses and bytes");
            ui.horizontal(|ui| {
                for (radix, name) in [
                    (Radix::Decimal, "Decimal: 16516"),
                    (Radix::Hex, "Hex: $4084"),
                ] {
                    if widgets::choice(ui, name, radix == preferences.radix) {
                        preferences.radix = radix;
                    }
                }
            });

            widgets::section(ui, "Size of text and controls");
            let name = |zoom: Option<u16>| {
                zoom.map_or("To suit the window".into(), |zoom| format!("{zoom} %"))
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
                ui.weak("Settings, saved games and what you SAVE are kept in this browser.");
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

fn show_sound(ui: &mut Ui, state: State, actions: &mut Actions) {
    let sound = &state.services.sound;
    widgets::section(ui, "Sound");
    if let Some(problem) = &sound.problem {
        ui.colored_label(theme::AMBER, problem);
    }
    let mut controls = sound.controls;
    ui.horizontal(|ui| {
        widgets::switch(ui, &mut controls.muted, "Mute");
        ui.add(Slider::new(&mut controls.volume, 0..=Controls::FULL_VOLUME).suffix(" %"));
    });
    widgets::switch(ui, &mut controls.buzz, "The buzz of a real television");
    if controls != sound.controls {
        actions.ask(controls);
    }
}
