//! Draws the dock, and acts on what the user does to it.

use egui::{Align2, Context, FontId, Ui, Vec2};

use super::behaviour::{Behaviour, Edit};
use super::entry::PaneEntry;
use super::{Dock, menu, tiles};
use crate::action::{Action, Actions};
use crate::focus::{self, Keyboard};
use crate::ids::PaneId;
use crate::pane::State;
use crate::{theme, widgets};

impl Dock {
    /// The title of the pane that typing goes to.
    pub(crate) fn typing_into(&self, context: &Context) -> Option<&'static str> {
        Some(self.keyboard_owner(context)?.title)
    }

    pub(crate) fn show_menu(&mut self, ui: &mut Ui, actions: &mut Actions) {
        if let Some(pane) = menu::show(ui, &self.entries) {
            self.is_default &= self.arrangement.bring_forward(pane);
            self.activate(pane, actions);
        }
    }

    /// Fills what is left of `ui`.
    pub(crate) fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        self.update_sight(state);
        self.release_keyboard_on_click(ui);
        let room = ui.available_rect_before_wrap();
        if self.shown().next().is_none() {
            ui.painter().rect_filled(room, 0.0, theme::BACKDROP);
            let hint = "Every pane is closed. The Panes and Layout menus open them.";
            let (middle, font) = (Align2::CENTER_CENTER, FontId::default());
            ui.painter()
                .text(room.center(), middle, hint, font, theme::TEXT_WEAK);
            return;
        }
        let builder = tiles::Builder {
            is_offered: &|id| self.is_offered(id),
            least_size: &|id| self.entry(id).map_or(Vec2::ZERO, PaneEntry::least_size),
            has_tabs: self.has_panes,
        };
        let mut tree = self.with_arrangement(|it| builder.build(it, room.size()));
        let dragged = tree.dragged_id(ui);
        let dragged = dragged.and_then(|tile| tree.tiles.get_pane(&tile).copied());
        let mut behaviour = Behaviour {
            entries: &mut self.entries,
            state,
            actions,
            keyboard: self.keyboard,
            has_tabs: self.has_panes,
            edit: None,
            tab_width: f32::INFINITY,
        };
        tree.ui(&mut behaviour, ui);
        if let Some(edit) = behaviour.edit {
            match edit {
                Edit::Pick(pane) => self.activate(pane, actions),
                Edit::Close(pane) => actions.push(Action::ClosePane(pane)),
                Edit::Add { pane, beside } => {
                    self.arrangement.add_beside(pane, beside);
                    self.is_default = false;
                    self.activate(pane, actions);
                }
                Edit::Rearrange => {
                    self.arrangement = tiles::read(&tree, dragged);
                    (self.is_default, self.is_unsaved) = (false, true);
                }
            }
            ui.request_repaint();
        }
        if let Some(owner) = self.keyboard_owner(ui) {
            widgets::paint_outline(ui.painter(), owner.rect, 1.5, theme::FOCUS);
        }
    }

    fn activate(&mut self, pane: PaneId, actions: &mut Actions) {
        let chosen = self.entries.iter_mut().filter(|entry| entry.id == pane);
        chosen.for_each(|entry| entry.pane.activate());
        actions.push(Action::ShowPane(pane));
    }

    fn release_keyboard_on_click(&mut self, ui: &Ui) {
        if let Keyboard::Pane(id) = self.keyboard
            && ui.input(|input| input.pointer.any_pressed())
            && let Some(point) = ui.input(|input| input.pointer.press_origin())
            && self.entry(id).is_some_and(|it| !it.rect.contains(point))
        {
            self.keyboard = Keyboard::Machine;
        }
    }

    fn keyboard_owner(&self, context: &Context) -> Option<&PaneEntry> {
        if focus::has_dialog(context) {
            return None;
        }
        let text_box = match context.memory(|memory| memory.focused()) {
            Some(id) if context.text_edit_focused() => context.read_response(id),
            _ => None,
        };
        self.shown().find(|entry| match &text_box {
            Some(text_box) => entry.rect.contains(text_box.interact_rect.center()),
            None => self.keyboard == Keyboard::Pane(entry.id),
        })
    }
}
