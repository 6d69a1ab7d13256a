//! The desktop's window: its size, remembered or the whole screen, and its close button.

use anyhow::Result;

use super::App;
use crate::desktop::{Desktop, Display, System};
use crate::layout::full_screen::FullScreenLayout;
use crate::preferences::Preferences;
use crate::services::full_screen::FullScreen;
use crate::services::keeper::{self, Keeper};

/// In points. It fits a picture of twice the size, the keyboard and a pane.
const USUAL_SIZE: [f32; 2] = [1200.0, 800.0];
/// In pixels. A window that was left smaller would be hard to find.
const LEAST_SIZE: [usize; 2] = [320, 240];

pub(super) fn first_size(display: &Display, preferences: &Preferences) -> [usize; 2] {
    let zoom = preferences.zoom_or(display.zoom);
    let size = (preferences.size).unwrap_or(USUAL_SIZE.map(|side| (side * zoom) as usize));
    [0, 1].map(|axis| size[axis].max(LEAST_SIZE[axis]).min(display.size[axis]))
}

impl App {
    /// minifb cannot take back a close, so a window that has to stay open is opened again.
    pub(super) fn follow_close_button(&mut self) -> Result<()> {
        if self.desktop.is_open() {
            return Ok(());
        }
        if !self.is_closing {
            self.is_closing = true;
            self.shared.actions.ask::<Keeper>(keeper::Command::Quit);
            self.perform_actions();
        }
        // On X11 the old window still works, though its button does not.
        let is_asking = self.services.get::<Keeper>().obstacle().is_some();
        if !(self.is_quitting || is_asking && System::THIS == System::X11) {
            self.desktop = Desktop::open("Zeddy", self.size)?;
            (self.is_closing, self.full_screen) = (false, None);
            self.canvas.damage_all();
        }
        Ok(())
    }

    pub(super) fn follow_screen(&mut self) {
        let is_wanted = self.services.get::<FullScreen>().is_on;
        if is_wanted != self.full_screen.is_some() {
            self.full_screen = is_wanted.then(FullScreenLayout::default);
            self.shared
                .actions
                .report(self.desktop.set_full_screen(is_wanted));
            self.gui.start_afresh();
        }
        let size = self.desktop.size();
        if std::mem::replace(&mut self.size, size) != size && !is_wanted {
            self.shared.preferences.size = Some(size);
        }
    }
}
