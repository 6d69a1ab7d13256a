//! The window's layout: the bars round the workbench, and what floats over it.

pub(super) mod full_screen;
mod help;
pub(super) mod hotkeys;
mod speed_menu;
mod status;
mod toolbar;

use egui::{FocusDirection, Ui};

use crate::action::Actions;
use crate::focus::{self, Keyboard};
use crate::notices::Notices;
use crate::pane::State;
use crate::service::Services;
use crate::shared::Shared;
use crate::workbench::Workbench;

pub(super) struct Layout {
    pub(super) workbench: Workbench,
    pub(super) notices: Notices,
    pub(super) shows_help: bool,
}

impl Layout {
    pub(super) fn new(workbench: Workbench) -> Self {
        Self {
            workbench,
            notices: Notices::default(),
            shows_help: false,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        shared: &Shared,
        services: &Services,
        actions: &mut Actions,
    ) {
        let (state, workbench) = (State::new(shared, services), &mut self.workbench);
        if workbench.keyboard != Keyboard::Machine && !focus::has_focused_widget(ui) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        toolbar::show(ui, state, services, workbench, actions);
        let typing_into = workbench
            .keyboard
            .is_with_gui(ui)
            .then(|| workbench.typing_into(ui).unwrap_or("controls"));
        status::show_bar(ui, state, &self.notices, typing_into);
        let room = ui.available_rect_before_wrap();
        workbench.show(ui, state, actions);
        status::show_banner(ui, room, &mut self.notices, actions);
        if self.shows_help {
            self.shows_help = help::show(ui, services);
        }
    }
}
