//! Settings for the window itself.

use egui::{ComboBox, ScrollArea, TextEdit, Ui};

use crate::window::host::Host;
use crate::window::pane::Pane;
use crate::window::preferences::ZOOMS;
use crate::window::{files, widgets};

pub(super) struct Looks {
    /// The save folder as it is being typed.
    folder: String,
}

impl Looks {
    pub(super) fn new(host: &Host) -> Self {
        let folder = host.preferences.save_folder.clone().unwrap_or_default();
        Self {
            folder: folder.to_string_lossy().into(),
        }
    }

    fn show_save_folder(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.weak("SAVE, screenshots and GIFs go to this folder.");
        let field = TextEdit::singleline(&mut self.folder).hint_text("The current folder");
        if ui
            .add(field.desired_width(f32::INFINITY).margin(6))
            .changed()
        {
            let typed = self.folder.trim();
            host.preferences.save_folder = (!typed.is_empty()).then(|| files::expand_home(typed));
            host.session.set_save_folder(host.preferences.save_folder());
        }
    }
}

impl Pane for Looks {
    fn title(&self) -> &'static str {
        "Window"
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let preferences = &mut host.preferences;
            widgets::section(ui, "Television");
            widgets::switch(ui, &mut preferences.overscan, "Overscan");
            ui.weak("Shows the whole raster, for programs that draw far into the border.");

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

            widgets::section(ui, "Files");
            self.show_save_folder(ui, host);
            ui.add_space(6.0);
            ui.weak(match host.settings.path() {
                Some(path) => format!("Settings are kept in {}", path.display()),
                None => "Settings are not being saved.".into(),
            });
        });
    }
}
