//! The panes beside the television, under two rows of tabs.

use egui::{Frame, Margin, Panel, Rect, Stroke, Ui};

use crate::action::Actions;
use crate::event::Event;
use crate::focus::Keyboard;
use crate::ids::PaneId;
use crate::pane::{Pane, State, store_changed};
use crate::{theme, widgets};

const USUAL_WIDTH: f32 = 500.0;
const LEAST_WIDTH: f32 = 300.0;
/// Until the user drags the edge, the panes take a share of the window between these.
const USUAL_SHARE: [f32; 2] = [0.3, 0.42];
/// The television keeps at least this share of the window.
const TELEVISION_SHARE: f32 = 0.3;

/// A pane with its tab.
pub(crate) struct Tab {
    id: PaneId,
    title: &'static str,
    pane: Box<dyn Pane>,
    is_offered: bool,
    is_shown: bool,
}

impl Tab {
    pub(crate) fn new(id: PaneId, title: &'static str, pane: impl Pane + 'static) -> Self {
        Self {
            id,
            title,
            pane: Box::new(pane),
            is_offered: false,
            is_shown: false,
        }
    }
}

/// Panes that share a tab in the upper row.
pub(crate) struct Group {
    title: &'static str,
    panes: Vec<Tab>,
    chosen: usize,
}

impl Group {
    pub(crate) fn new(title: &'static str, panes: Vec<Tab>) -> Self {
        Self {
            title,
            panes,
            chosen: 0,
        }
    }

    /// The chosen pane, or the first on offer while that one is not.
    fn front(&self) -> Option<usize> {
        let mut candidates = std::iter::once(self.chosen).chain(0..self.panes.len());
        candidates.find(|&index| self.panes.get(index).is_some_and(|tab| tab.is_offered))
    }
}

pub(crate) struct Side {
    /// Esc, a click on the television and hiding its pane all set this back to the machine.
    pub(crate) keyboard: Keyboard,
    groups: Vec<Group>,
    chosen: usize,
    is_open: bool,
    /// The window's width and the panel's, at the last layout.
    widths: (f32, f32),
    dragged_width: Option<f32>,
}

impl Side {
    pub(crate) fn new(groups: Vec<Group>) -> Self {
        Self {
            keyboard: Keyboard::Machine,
            groups,
            chosen: 0,
            is_open: true,
            widths: (0.0, 0.0),
            dragged_width: None,
        }
    }

    fn tabs(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.groups.iter_mut().flat_map(|group| &mut group.panes)
    }

    fn shown(&self) -> Option<&Tab> {
        let (group, pane) = self.front().filter(|_| self.is_open)?;
        Some(&self.groups[group].panes[pane])
    }

    pub(crate) fn is_shown(&self, id: PaneId) -> bool {
        self.shown().is_some_and(|tab| tab.id == id)
    }

    pub(super) fn shown_title(&self) -> Option<&'static str> {
        Some(self.shown()?.title)
    }

    /// The pane in sight that Tab gives the keyboard to as a whole.
    pub(crate) fn key_reader(&self) -> Option<PaneId> {
        Some(self.shown().filter(|tab| tab.pane.reads_keys())?.id)
    }

    pub(crate) fn announce(&mut self, event: &Event, state: State, actions: &mut Actions) {
        self.tabs()
            .for_each(|tab| tab.pane.handle(event, state, actions));
    }

    /// Lets the panes in sight watch the machine. Returns whether any now looks different.
    pub(crate) fn watch(&mut self, state: State) -> bool {
        let mut has_changed = store_changed(&mut self.is_open, state.preferences.panes);
        for tab in self.tabs() {
            has_changed |= store_changed(&mut tab.is_offered, tab.pane.is_offered(state));
        }
        let shown = self.shown().map(|tab| tab.id);
        for tab in self.tabs() {
            let has_turned = store_changed(&mut tab.is_shown, shown == Some(tab.id));
            if tab.is_shown {
                has_changed |= tab.pane.watch(state) | has_turned;
            } else if has_turned {
                tab.pane.hide();
            }
        }
        if shown.map(Keyboard::Pane) != Some(self.keyboard) {
            self.keyboard = Keyboard::Machine;
        }
        has_changed
    }

    /// Returns where the pane is.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        state: State,
        actions: &mut Actions,
    ) -> Option<Rect> {
        self.shown()?;
        let room = ui.available_width();
        let widest = room * (1.0 - TELEVISION_SHARE);
        let panel = Panel::right("side").frame(Frame::new().fill(theme::PANEL));
        // Left to itself, egui keeps the panel narrow once a small window has squeezed it.
        let is_resized = room != self.widths.0;
        let panel = match is_resized {
            true => panel.exact_size(self.dragged_width.unwrap_or(usual_width(room)).min(widest)),
            false => panel.size_range(LEAST_WIDTH.min(widest)..=widest),
        };
        let panel = panel.show_inside(ui, |ui| {
            // Detached, so that a pane that is too wide is cut off and does not widen the panel.
            let rect = ui.available_rect_before_wrap();
            ui.advance_cursor_after_rect(rect);
            let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect));
            ui.shrink_clip_rect(rect);
            self.show_contents(&mut ui, state, actions);
        });
        let width = panel.response.rect.width();
        if !is_resized && (width - self.widths.1).abs() >= 1.0 {
            self.dragged_width = Some(width);
        }
        self.widths = (room, width);
        Some(panel.response.rect)
    }

    fn show_contents(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        self.show_group_tabs(ui);
        let margin = Margin {
            top: 4,
            ..Margin::same(12)
        };
        Frame::new().inner_margin(margin).show(ui, |ui| {
            self.show_pane_tabs(ui);
            if let Some((group, pane)) = self.front() {
                let tab = &mut self.groups[group].panes[pane];
                let state = state.with_keyboard(self.keyboard == Keyboard::Pane(tab.id));
                ui.push_id(tab.id, |ui| tab.pane.show(ui, state, actions));
            }
        });
    }

    fn show_group_tabs(&mut self, ui: &mut Ui) {
        let front = self.front().map(|(group, _)| group);
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space(4.0);
            for (index, group) in self.groups.iter().enumerate() {
                if group.front().is_some()
                    && widgets::tab(ui, front == Some(index), group.title).clicked()
                {
                    self.chosen = index;
                }
            }
        });
        let (span, y) = (ui.max_rect().x_range(), row.response.rect.bottom());
        ui.painter().hline(span, y, Stroke::new(1.0, theme::LINE));
    }

    fn show_pane_tabs(&mut self, ui: &mut Ui) {
        let Some((group, front)) = self.front() else {
            return;
        };
        let Group { panes, chosen, .. } = &mut self.groups[group];
        let offered = || panes.iter().enumerate().filter(|(_, pane)| pane.is_offered);
        if offered().count() > 1 {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
                ui.spacing_mut().button_padding.x = 7.0;
                for (index, pane) in offered() {
                    if ui.selectable_label(index == front, pane.title).clicked() {
                        *chosen = index;
                    }
                }
            });
            ui.add_space(2.0);
        }
    }

    /// The indices of the group and pane in front.
    fn front(&self) -> Option<(usize, usize)> {
        let mut candidates = std::iter::once(self.chosen).chain(0..self.groups.len());
        candidates.find_map(|group| Some((group, self.groups.get(group)?.front()?)))
    }

    pub(crate) fn bring_forward(&mut self, id: PaneId) {
        for (index, group) in self.groups.iter_mut().enumerate() {
            if let Some(pane) = group.panes.iter().position(|pane| pane.id == id) {
                (self.chosen, group.chosen) = (index, pane);
            }
        }
    }
}

fn usual_width(window: f32) -> f32 {
    let [least, most] = USUAL_SHARE.map(|share| share * window);
    USUAL_WIDTH.min(most).max(least).max(LEAST_WIDTH).round()
}
