//! The display file and, while paused, the picture that the television has received so far.

use egui::{Color32, Image, ScrollArea, TextureHandle, Ui};
use zeddy_basic::sysvar;
use zeddy_machine::Machine;

use super::display_grid::DisplayGrid;
use super::{list, memory_of, picture, renew, stop_of, text};
use crate::window::host::Host;
use crate::window::pane::{Event, Pane};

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
    fn title(&self) -> &'static str {
        "Screen"
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        let area = ScrollArea::both().scroll_source(list::SCROLLING);
        area.auto_shrink(false).show(ui, |ui| {
            if self.stop.is_some() {
                self.show_pictures(ui, host.session.machine());
            }
            ui.weak(format!(
                "Display file at {}, with codes in hex",
                text::address(self.start)
            ));
            let clicked = self.grid.show(ui, memory_of(&host.session));
            host.events.extend(clicked.map(Event::Inspect));
        });
    }

    fn update(&mut self, host: &mut Host, is_shown: bool) -> bool {
        let session = &host.session;
        let has_moved = renew(&mut self.stop, stop_of(session).filter(|_| is_shown));
        if !is_shown {
            self.grid.forget();
            self.pictures = None;
            return false;
        }
        let memory = memory_of(session);
        let has_changed = has_moved | self.grid.update(memory, session.is_paused());
        if has_changed {
            self.pictures = None;
        }
        has_changed | renew(&mut self.start, memory.word(sysvar::D_FILE))
    }
}
