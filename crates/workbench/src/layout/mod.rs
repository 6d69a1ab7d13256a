//! The window's layout: the bars round the dock, and what floats over it.

pub(super) mod full_screen;
mod help;
pub(super) mod hotkeys;
pub(super) mod speed_menu;
mod status;
mod toolbar;

use egui::{FocusDirection, Ui};

use crate::action::Actions;
use crate::dock::Dock;
use crate::focus::{self, Keyboard};
use crate::notices::Notices;
use crate::pane::State;
use crate::settings::Settings;

pub(super) struct Layout {
    pub(super) dock: Dock,
    pub(super) notices: Notices,
    pub(super) shows_help: bool,
}

impl Layout {
    pub(super) fn new(settings: &mut Settings) -> Self {
        Self {
            dock: Dock::new(settings),
            notices: Notices::default(),
            shows_help: false,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let dock = &mut self.dock;
        if dock.keyboard != Keyboard::Machine && !focus::has_focused_widget(ui) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        dock.fit(ui.max_rect().size());
        toolbar::show(ui, state, dock, actions);
        let is_with_gui = dock.keyboard.is_with_gui(ui);
        let typing_into = is_with_gui.then(|| dock.typing_into(ui).unwrap_or("controls"));
        status::show_bar(ui, state, &self.notices, typing_into, dock.shape.is_phone());
        let room = ui.available_rect_before_wrap();
        dock.show(ui, state, actions);
        status::show_banner(ui, room, &mut self.notices, actions);
        if self.shows_help {
            self.shows_help = help::show(ui, state.services);
        }
    }
}
