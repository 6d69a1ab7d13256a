//! The window's layout: bars, tabs, the television's cabinet and the keyboard.

mod help;
pub(super) mod side;
mod status;
mod television;
mod toolbar;

use egui::{FocusDirection, Rect, Stroke, StrokeKind, Ui};
use zeddy_machine::View;

use super::host::{Host, Keyboard};
use super::keyboard::Membrane;
use super::pane::{Event, Pane};
use super::render::Area;
use super::{routing, theme};
use side::Side;
pub(super) use television::Badge;

/// A character's width and height in pixels.
const CELL: usize = 8;

pub(super) struct Chrome {
    pub(super) side: Side,
    pub(super) shows_help: bool,
    membrane: Membrane,
}

impl Chrome {
    pub(super) fn new(side: Side) -> Self {
        Self {
            side,
            shows_help: false,
            membrane: Membrane::default(),
        }
    }

    /// Returns where the picture goes.
    pub(super) fn show(&mut self, ui: &mut Ui, host: &mut Host, badge: Option<Badge>) -> Area {
        if host.keyboard == Keyboard::Pane && !routing::has_focused_widget(ui) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        toolbar::show(ui, host, &mut self.side);
        status::show_bar(ui, host, self.keyboard_owner(ui, host));
        if let Some(pane) = self.side.show(ui, host) {
            mark_keyboard_owner(ui, pane, host);
        }
        let room = ui.available_rect_before_wrap();
        self.membrane.show(ui, host);
        let picture = show_television(ui, host, badge);
        status::show_banner(ui, room, &mut host.notices);
        if self.shows_help {
            self.shows_help = help::show(ui, &mut self.side);
        }
        host.chooser.show(ui);
        picture
    }

    /// What has the keyboard, if the ZX81 does not.
    fn keyboard_owner(&self, ui: &Ui, host: &Host) -> Option<&'static str> {
        let is_in_pane = host.keyboard == Keyboard::Pane || ui.text_edit_focused();
        let pane = self.side.shown_pane().map(Pane::title);
        let pane = pane.filter(|_| is_in_pane && !routing::has_dialog(ui));
        routing::gui_has_keyboard(ui, host).then(|| pane.unwrap_or("controls"))
    }
}

fn mark_keyboard_owner(ui: &Ui, pane: Rect, host: &Host) {
    if (host.keyboard == Keyboard::Pane || ui.text_edit_focused()) && !routing::has_dialog(ui) {
        let ring = Stroke::new(1.5, theme::FOCUS);
        let painter = ui.painter();
        painter.rect_stroke(pane, 0.0, ring, StrokeKind::Inside);
    }
}

fn show_television(ui: &mut Ui, host: &mut Host, badge: Option<Badge>) -> Area {
    let view = host.view();
    let has_keyboard = !routing::gui_has_keyboard(ui, host);
    let screen = television::show(ui, [view.width, view.height], has_keyboard);
    if let Some(badge) = badge {
        television::paint_badge(ui, screen.glass, badge);
    }
    if let Some([x, y]) = screen.click {
        host.keyboard = Keyboard::Machine;
        let text = View::text(host.session.machine().config().standard);
        let cell = |at: usize, start, length| {
            let offset = at.checked_sub(start).filter(|&offset| offset < length);
            offset.map(|offset| offset / CELL)
        };
        let row = cell(view.top + y, text.top, text.height);
        let column = cell(view.left + x, text.left, text.width);
        if let (Some(row), Some(column)) = (row, column) {
            host.events.push(Event::TelevisionClicked { row, column });
        }
    }
    screen.area
}
