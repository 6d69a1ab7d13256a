//! The whole screen: the picture, with the board if the game has one.

use egui::{Align2, CursorIcon, FontId, Rect, Sense, Ui, UiBuilder, Vec2};

use super::messages;

use crate::action::{Action, Actions};
use crate::checkers::BoardPane;
use crate::focus::{self, Keyboard};
use crate::pane::{Pane, State, store_changed};
use crate::panes::television::{self, Placement};
use crate::theme;

/// The board's pane is at most this share of the screen's width, and no wider than it needs for its height.
const BOARD_SHARE: f32 = 0.42;
const BOARD_SHAPE: f32 = 0.8;
const MARGIN: f32 = 12.0;
/// The game's keys are shown if there is this much room beside the picture.
const KEYS_WIDTH: f32 = 130.0;

/// What takes the place of the window's layout.
#[derive(Default)]
pub(crate) struct FullScreenLayout {
    board: BoardPane,
    badge: Option<&'static str>,
}

impl FullScreenLayout {
    /// As a pane's [`watch`](Pane::watch).
    pub(crate) fn watch(&mut self, state: State) -> bool {
        self.board.watch(state) | store_changed(&mut self.badge, television::badge(state))
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        state: State,
        keyboard: Keyboard,
        actions: &mut Actions,
    ) {
        let state = state.with_keyboard(matches!(keyboard, Keyboard::Pane(_)));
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
        if picture.secondary_clicked() {
            actions.push(Action::ToggleMenu);
        }
        if !focus::has_dialog(ui) && !has_board && keyboard != Keyboard::Cover {
            ui.set_cursor_icon(CursorIcon::None);
        }
        let view = state.preferences.view(state.session.machine());
        let size = Vec2::new(view.width as f32, view.height as f32);
        let room = room * ui.pixels_per_point();
        let extent = (size * (room.size() / size).min_elem()).floor();
        let pixels = Rect::from_min_size((room.center() - extent / 2.0).ceil(), extent);
        let pixels = pixels.intersect(room);
        Placement::ask_for(ui, pixels, view);
        let glass = pixels / ui.pixels_per_point();
        television::paint_display_file(ui, glass, view, state);
        television::paint_badge(ui, glass, state);
        let key_map = &state.services.key_map;
        if key_map.has_game() && !has_board && glass.left() >= KEYS_WIDTH {
            let keys = key_map.entries().join("\n") + "\nEsc  menu";
            let corner = ui.max_rect().shrink(MARGIN).left_bottom();
            let font = FontId::monospace(17.0);
            ui.painter()
                .text(corner, Align2::LEFT_BOTTOM, keys, font, theme::TEXT_WEAK);
        }
        // The menu has the message itself.
        if keyboard != Keyboard::Cover || key_map.asked_for().is_some() {
            messages::show_over_picture(ui, state);
        }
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
