//! The window's layout: bars, tabs, the television's cabinet and the keyboard.

mod help;
pub(super) mod hotkeys;
pub(super) mod side;
mod speed_menu;
mod status;
mod television;
mod toolbar;

use egui::{FocusDirection, Rect, Stroke, StrokeKind, Ui};
use zeddy_machine::View;

use crate::action::{Action, Actions};
use crate::event::Event;
use crate::focus::{self, Keyboard};
use crate::keyboard::OnScreenKeyboard;
use crate::notices::Notices;
use crate::pane::State;
use crate::render::Area;
use crate::service::Services;
use crate::shared::Shared;
use crate::theme;
use side::Side;
pub(super) use television::Badge;

/// A character's width and height in pixels.
const CELL: usize = 8;

pub(super) struct Layout {
    pub(super) side: Side,
    pub(super) notices: Notices,
    pub(super) shows_help: bool,
    on_screen: OnScreenKeyboard,
}

impl Layout {
    pub(super) fn new(side: Side) -> Self {
        Self {
            side,
            notices: Notices::default(),
            shows_help: false,
            on_screen: OnScreenKeyboard::default(),
        }
    }

    /// Returns where the picture goes.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        shared: &Shared,
        services: &Services,
        badge: Option<Badge>,
        actions: &mut Actions,
    ) -> Area {
        let state = State::new(shared, services);
        if self.side.keyboard != Keyboard::Machine && !focus::has_focused_widget(ui) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        toolbar::show(ui, state, services, actions);
        status::show_bar(ui, state, &self.notices, self.keyboard_owner(ui));
        if let Some(pane) = self.side.show(ui, state, actions)
            && self.is_typing_in_pane(ui)
        {
            mark_keyboard_owner(ui, pane);
        }
        let room = ui.available_rect_before_wrap();
        self.on_screen.show(ui, state, actions);
        let has_keyboard = !self.side.keyboard.is_with_gui(ui);
        let picture = show_television(ui, state.with_keyboard(has_keyboard), badge, actions);
        status::show_banner(ui, room, &mut self.notices);
        if self.shows_help {
            self.shows_help = help::show(ui, services);
        }
        picture
    }

    fn is_typing_in_pane(&self, ui: &Ui) -> bool {
        (self.side.keyboard != Keyboard::Machine || ui.text_edit_focused())
            && !focus::has_dialog(ui)
    }

    /// What has the keyboard, if the ZX81 does not.
    fn keyboard_owner(&self, ui: &Ui) -> Option<&'static str> {
        let pane = self
            .side
            .shown_title()
            .filter(|_| self.is_typing_in_pane(ui));
        self.side
            .keyboard
            .is_with_gui(ui)
            .then(|| pane.unwrap_or("controls"))
    }
}

fn mark_keyboard_owner(ui: &Ui, pane: Rect) {
    let ring = Stroke::new(1.5, theme::FOCUS);
    ui.painter()
        .rect_stroke(pane, 0.0, ring, StrokeKind::Inside);
}

fn show_television(ui: &mut Ui, state: State, badge: Option<Badge>, actions: &mut Actions) -> Area {
    let machine = state.session.machine();
    let view = state.preferences.view(machine);
    let screen = television::show(ui, [view.width, view.height], state.has_keyboard);
    if let Some(badge) = badge {
        television::paint_badge(ui, screen.glass, badge);
    }
    if let Some([x, y]) = screen.click {
        actions.push(Action::KeyboardToMachine);
        let text = View::text(machine.config().standard);
        let cell = |at: usize, start, length| {
            let offset = at.checked_sub(start).filter(|&offset| offset < length);
            offset.map(|offset| offset / CELL)
        };
        let row = cell(view.top + y, text.top, text.height);
        let column = cell(view.left + x, text.left, text.width);
        if let (Some(row), Some(column)) = (row, column) {
            actions.announce(Event::TelevisionClicked { row, column });
        }
    }
    screen.area
}
