//! The whole screen: the picture, with the board if the game has one, or else the library.

use egui::{CursorIcon, Frame, Rect, Sense, Ui, UiBuilder, Vec2};

use crate::action::{Action, Actions};
use crate::checkers::BoardPane;
use crate::library::LibraryPane;
use crate::pane::{Pane, State};
use crate::panes::television::{self, Placement};
use crate::{focus, theme};

/// The board's pane is at most this share of the screen's width, and no wider than it needs for its height.
const BOARD_SHARE: f32 = 0.42;
const BOARD_SHAPE: f32 = 0.8;
const MARGIN: f32 = 12.0;

/// What takes the place of the window's layout.
#[derive(Default)]
pub(crate) struct FullScreenLayout {
    library: LibraryPane,
    board: BoardPane,
}

impl FullScreenLayout {
    /// As a pane's [`watch`](Pane::watch).
    pub(crate) fn watch(&mut self, state: State) -> bool {
        self.board.watch(state)
    }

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
        let (mut room, has_board) = (ui.max_rect(), self.board.is_offered(state));
        if has_board {
            room = self.show_board(ui, state, actions);
        } else if state.has_keyboard {
            actions.push(Action::KeyboardToMachine);
        }
        let picture = ui.interact(room, ui.id().with("picture"), Sense::CLICK);
        if picture.double_clicked() {
            actions.push(Action::ToggleFullScreen);
        }
        if !focus::has_dialog(ui) && !has_board {
            ui.set_cursor_icon(CursorIcon::None);
        }
        let view = state.preferences.view(state.session.machine());
        let size = Vec2::new(view.width as f32, view.height as f32);
        let room = room * ui.pixels_per_point();
        let extent = (size * (room.size() / size).min_elem()).floor();
        let pixels = Rect::from_min_size((room.center() - extent / 2.0).ceil(), extent);
        let pixels = pixels.intersect(room);
        Placement::ask_for(ui, pixels, view);
        television::paint_display_file(ui, pixels / ui.pixels_per_point(), view, state);
    }

    /// Beside the picture, or under it on an upright screen. Returns the room that is left.
    fn show_board(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) -> Rect {
        let whole = ui.max_rect();
        let (rest, pane) = if whole.width() >= whole.height() {
            let width = (whole.width() * BOARD_SHARE).min(whole.height() * BOARD_SHAPE);
            whole.split_left_right_at_x(whole.right() - width.round())
        } else {
            whole.split_top_bottom_at_y((whole.height() / 3.0).round())
        };
        ui.painter().rect_filled(pane, 0.0, theme::PANEL);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(pane.shrink(MARGIN)));
        self.board.show(&mut inside, state, actions);
        rest
    }
}
