//! While paused, the picture that the television has received so far, beside the display file.

use egui::{Button, Color32, Image, ScrollArea, TextureHandle, Ui};
use zeddy_machine::Machine;

use super::picture;
use super::queries::paused_at;
use super::stepper;
use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};

#[derive(Default)]
pub(crate) struct ScreenPane {
    /// A poke changes the display file while time stands still.
    codes: Vec<u8>,
    stop: Option<u64>,
    pictures: Option<[(&'static str, TextureHandle); 2]>,
}

impl ScreenPane {
    fn show_pictures(&mut self, ui: &mut Ui, machine: &Machine) {
        let pictures = self.pictures.get_or_insert_with(|| {
            let so_far = picture::of_television(&machine.picture_so_far(), machine);
            let caption = if so_far.pixels.iter().all(|&pixel| pixel == Color32::BLACK) {
                "The picture so far: none yet"
            } else {
                "The picture so far"
            };
            [
                (caption, so_far),
                ("The display file now", picture::of_display_file(machine)),
            ]
            .map(|(caption, image)| (caption, picture::texture(ui.ctx(), image)))
        });
        ui.columns(pictures.len(), |columns| {
            for (ui, (caption, texture)) in columns.iter_mut().zip(&*pictures) {
                ui.weak(*caption);
                ui.add(Image::new(texture).max_width(ui.available_width()));
            }
        });
    }
}

impl Pane for ScreenPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        if self.stop.is_some() {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.show_pictures(ui, state.session.machine()));
        } else {
            ui.weak("Pause the machine to see how much of the picture it has drawn.");
            stepper::PAUSE.add_button(ui, Button::new("⏸ Pause"), actions);
        }
    }

    fn hide(&mut self) {
        (self.stop, self.pictures) = (None, None);
    }

    fn watch(&mut self, state: State) -> bool {
        let mut has_changed = store_changed(&mut self.stop, paused_at(state.session));
        if self.stop.is_some() {
            let file = state.session.memory().display_file();
            let codes = file.rows().iter().flat_map(|row| row.codes).copied();
            has_changed |= store_changed(&mut self.codes, codes.collect());
        }
        if has_changed {
            self.pictures = None;
        }
        has_changed
    }
}
