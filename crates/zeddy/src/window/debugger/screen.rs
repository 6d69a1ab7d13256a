//! The display file and, while paused, the picture that the television has received so far.

use egui::{ScrollArea, TextureHandle, TextureOptions, Ui};
use zeddy_basic::sysvar;
use zeddy_machine::{Machine, View};

use super::display_grid::DisplayGrid;
use super::{memory_of, picture, renew, stop_of, text};
use crate::window::host::Host;
use crate::window::pane::{Event, Pane};

#[derive(Default)]
pub(super) struct ScreenPane {
    grid: DisplayGrid,
    start: u16,
    stop: Option<u64>,
    so_far: Option<TextureHandle>,
}

impl ScreenPane {
    fn show_picture(&mut self, ui: &mut Ui, machine: &Machine) {
        let texture = self.so_far.get_or_insert_with(|| {
            let view = View::text(machine.config().standard);
            picture::texture(
                ui.ctx(),
                &machine.picture_so_far(),
                view,
                TextureOptions::NEAREST,
            )
        });
        ui.horizontal_top(|ui| {
            ui.image(&*texture);
            ui.vertical(|ui| {
                ui.strong("The picture so far");
                ui.weak("What the television has received of this frame. The display file below is what the next frame will show.");
            });
        });
    }
}

impl Pane for ScreenPane {
    fn title(&self) -> &'static str {
        "Screen"
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            if self.stop.is_some() {
                self.show_picture(ui, host.session.machine());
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
        if renew(&mut self.stop, stop_of(session).filter(|_| is_shown)) {
            self.so_far = None;
        }
        if !is_shown {
            self.grid.forget();
            return false;
        }
        let memory = memory_of(session);
        self.grid.update(memory, session.is_paused())
            | renew(&mut self.start, memory.word(sysvar::D_FILE))
    }
}
