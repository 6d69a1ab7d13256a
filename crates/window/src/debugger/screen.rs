//! The display file and, while paused, the picture that the television has received so far.

use egui::{Color32, Image, ScrollArea, TextureHandle, Ui};
use zeddy_basic::sysvar;
use zeddy_machine::Machine;

use super::display_grid::DisplayGrid;
use super::queries::{memory_of, paused_at};
use super::{list, picture, text};
use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};

#[derive(Default)]
pub(super) struct ScreenPane {
    grid: DisplayGrid,
    start: u16,
    stop: Option<u64>,
    pictures: Option<[(&'static str, TextureHandle); 2]>,
}

impl ScreenPane {
    fn show_pictures(&mut self, ui: &mut Ui, machine: &Machine) {
        let pictures = self.pictures.get_or_insert_with(|| {
            let so_far = picture::of_television(&machine.picture_so_far(), machine);
            let caption = match so_far.pixels.iter().all(|&pixel| pixel == Color32::BLACK) {
                true => "The picture so far: none yet",
                false => "The picture so far",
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
        let area = ScrollArea::both().scroll_source(list::SCROLLING);
        area.auto_shrink(false).show(ui, |ui| {
            if self.stop.is_some() {
                self.show_pictures(ui, state.session.machine());
            }
            ui.weak(format!(
                "Display file at {}, with codes in hex",
                text::address(self.start)
            ));
            if let Some(address) = self.grid.show(ui, memory_of(state.session)) {
                actions.inspect(address);
            }
        });
    }

    fn hide(&mut self) {
        self.grid.forget();
        (self.stop, self.pictures) = (None, None);
    }

    fn watch(&mut self, state: State) -> bool {
        let session = state.session;
        let has_moved = store_changed(&mut self.stop, paused_at(session));
        let memory = memory_of(session);
        let has_changed = has_moved | self.grid.update(memory, session.is_paused());
        if has_changed {
            self.pictures = None;
        }
        has_changed | store_changed(&mut self.start, memory.word(sysvar::D_FILE))
    }
}
