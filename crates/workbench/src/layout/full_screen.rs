//! The whole screen, with nothing but the picture, or the library while a game is being chosen.

use egui::{CursorIcon, Frame, Rect, Sense, Ui, Vec2};

use crate::action::{Action, Actions};
use crate::library::LibraryPane;
use crate::pane::{Pane, State};
use crate::panes::television::Placement;
use crate::{focus, theme};

/// What takes the place of the window's layout.
#[derive(Default)]
pub(crate) struct FullScreenLayout {
    library: LibraryPane,
}

impl FullScreenLayout {
    /// The state says whether any pane has the keyboard.
    pub(crate) fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        if state.services.library.is_browsing {
            let frame = Frame::new().fill(theme::PANEL).inner_margin(24);
            frame.show(ui, |ui| {
                ui.set_min_size(ui.available_size());
                self.library.show(ui, state, actions);
            });
            return;
        }
        if state.has_keyboard {
            actions.push(Action::KeyboardToMachine);
        }
        let room = ui.max_rect();
        let picture = ui.interact(room, ui.id().with("picture"), Sense::CLICK);
        if picture.double_clicked() {
            actions.push(Action::ToggleFullScreen);
        }
        if !focus::has_dialog(ui) {
            ui.set_cursor_icon(CursorIcon::None);
        }
        let view = state.preferences.view(state.session.machine());
        let size = Vec2::new(view.width as f32, view.height as f32);
        let room = room * ui.pixels_per_point();
        let extent = (size * (room.size() / size).min_elem()).floor();
        let pixels = Rect::from_min_size((room.center() - extent / 2.0).ceil(), extent);
        Placement::ask_for(ui, pixels.intersect(room), view);
    }
}
