//! While paused, the picture that the television has received so far, beside the display file.

use egui::{Button, Color32, ColorImage, Image, ScrollArea, TextureHandle, TextureOptions, Ui};
use zeddy_basic::{DisplayFile, charset};
use zeddy_machine::{Machine, View};

use super::queries::paused_at;
use super::stepper;
use crate::action::Actions;
use crate::glyphs::{GLYPH_COUNT, SIDE};
use crate::pane::{Pane, State, store_changed};

const ZX80_FONT_ADDRESS: usize = 0x0E00;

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
            let so_far = of_television(machine);
            let caption = if so_far.pixels.iter().all(|&pixel| pixel == Color32::BLACK) {
                "Drawn when it paused: nothing yet"
            } else {
                "Drawn when it paused"
            };
            let load = |image| ui.load_texture("picture", image, TextureOptions::LINEAR);
            let file = load(of_display_file(machine));
            [
                (caption, load(so_far)),
                ("What the display file holds", file),
            ]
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
            let area = ScrollArea::vertical().auto_shrink(false);
            area.show(ui, |ui| self.show_pictures(ui, state.session.machine()));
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

/// The 256 x 192 dots of text that the television has received so far.
fn of_television(machine: &Machine) -> ColorImage {
    let view = View::text(machine.config().standard);
    let mut pixels = vec![0; view.width * view.height];
    machine.picture_so_far().render(view, &mut pixels);
    let colour = |pixel: u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    };
    let pixels = pixels.into_iter().map(colour).collect();
    ColorImage::new([view.width, view.height], pixels)
}

/// The display file in the running firmware's font, without running anything.
fn of_display_file(machine: &Machine) -> ColorImage {
    let size = [DisplayFile::COLUMNS * SIDE, DisplayFile::ROWS * SIDE];
    let mut image = ColorImage::filled(size, Color32::WHITE);
    let font = if machine.rom().is_4k() {
        ZX80_FONT_ADDRESS
    } else {
        zeddy_roms::FONT_ADDRESS
    };
    let file = zeddy_session::memory_of(machine).display_file();
    for y in 0..image.height() {
        for (column, &code) in file.rows()[y / SIDE].codes.iter().enumerate() {
            let glyph = font + usize::from(code) % GLYPH_COUNT * SIDE;
            let pattern = machine.memory()[glyph + y % SIDE];
            let is_inverse = code & charset::INVERSE != 0;
            for x in (0..SIDE).filter(|x| (pattern << x & 0x80 != 0) != is_inverse) {
                image[(column * SIDE + x, y)] = Color32::BLACK;
            }
        }
    }
    image
}
