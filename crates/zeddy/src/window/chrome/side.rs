//! The panes beside the television, under two rows of tabs.

use egui::{Frame, Margin, Panel, Rect, Stroke, Ui};

use crate::window::host::{Host, Keyboard};
use crate::window::pane::{Hotkey, Pane};
use crate::window::{theme, widgets};

const USUAL_WIDTH: f32 = 500.0;
const LEAST_WIDTH: f32 = 300.0;
/// Until the user drags the edge, the panes take a share of the window between these.
const USUAL_SHARE: [f32; 2] = [0.3, 0.42];
/// The television keeps at least this share of the window.
const TELEVISION_SHARE: f32 = 0.3;

/// Panes that share a tab in the upper row.
pub(in crate::window) struct Group {
    title: &'static str,
    panes: Vec<Box<dyn Pane>>,
    chosen: usize,
}

impl Group {
    pub(in crate::window) fn new(title: &'static str, panes: Vec<Box<dyn Pane>>) -> Self {
        Self {
            title,
            panes,
            chosen: 0,
        }
    }

    /// The chosen pane, or the first on offer while that one is not.
    fn front(&self) -> Option<usize> {
        let mut candidates = std::iter::once(self.chosen).chain(0..self.panes.len());
        candidates.find(|&index| self.panes.get(index).is_some_and(|pane| pane.is_offered()))
    }
}

pub(in crate::window) struct Side {
    groups: Vec<Group>,
    chosen: usize,
    is_open: bool,
    /// The window's width and the panel's, at the last layout.
    widths: (f32, f32),
    dragged_width: Option<f32>,
}

impl Side {
    pub(in crate::window) fn new(groups: Vec<Group>) -> Self {
        Self {
            groups,
            chosen: 0,
            is_open: true,
            widths: (0.0, 0.0),
            dragged_width: None,
        }
    }

    pub(in crate::window) fn panes(&mut self) -> impl Iterator<Item = &mut Box<dyn Pane>> {
        self.groups.iter_mut().flat_map(|group| &mut group.panes)
    }

    pub(in crate::window) fn hotkeys(&mut self) -> impl Iterator<Item = Hotkey> {
        self.panes().flat_map(|pane| pane.hotkeys()).copied()
    }

    pub(in crate::window) fn shown_pane(&self) -> Option<&dyn Pane> {
        let (group, pane) = self.front().filter(|_| self.is_open)?;
        Some(self.groups[group].panes[pane].as_ref())
    }

    /// Lets every pane watch the machine. Returns whether any now looks different.
    pub(in crate::window) fn update(&mut self, host: &mut Host) -> bool {
        let mut has_changed = self.is_open != host.preferences.panes;
        self.is_open = host.preferences.panes;
        let shown = self.shown_pane().map(Pane::title);
        for pane in self.panes() {
            let was_offered = pane.is_offered();
            has_changed |= pane.update(host, shown == Some(pane.title()));
            has_changed |= pane.is_offered() != was_offered;
        }
        if let Some(title) = host.wanted_pane.take() {
            self.bring_forward(title);
            (self.is_open, host.preferences.panes) = (true, true);
            has_changed = true;
        }
        if self.shown_pane().is_none() {
            host.keyboard = Keyboard::Machine;
        }
        has_changed
    }

    /// Returns where the pane is.
    pub(in crate::window) fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Rect> {
        self.shown_pane()?;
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
            self.show_contents(&mut ui, host);
        });
        let width = panel.response.rect.width();
        if !is_resized && (width - self.widths.1).abs() >= 1.0 {
            self.dragged_width = Some(width);
        }
        self.widths = (room, width);
        Some(panel.response.rect)
    }

    fn show_contents(&mut self, ui: &mut Ui, host: &mut Host) {
        let before = self.front();
        self.show_group_tabs(ui);
        let margin = Margin {
            top: 4,
            ..Margin::same(12)
        };
        Frame::new().inner_margin(margin).show(ui, |ui| {
            self.show_pane_tabs(ui);
            if let Some((group, pane)) = self.front() {
                let pane = &mut self.groups[group].panes[pane];
                ui.push_id(pane.title(), |ui| pane.show(ui, host));
            }
        });
        if self.front() != before {
            host.keyboard = Keyboard::Machine;
        }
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
        let offered = || {
            panes
                .iter()
                .enumerate()
                .filter(|(_, pane)| pane.is_offered())
        };
        if offered().count() > 1 {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
                ui.spacing_mut().button_padding.x = 7.0;
                for (index, pane) in offered() {
                    if ui.selectable_label(index == front, pane.title()).clicked() {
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

    fn bring_forward(&mut self, title: &str) {
        for (index, group) in self.groups.iter_mut().enumerate() {
            if let Some(pane) = group.panes.iter().position(|pane| pane.title() == title) {
                (self.chosen, group.chosen) = (index, pane);
            }
        }
    }
}

fn usual_width(window: f32) -> f32 {
    let [least, most] = USUAL_SHARE.map(|share| share * window);
    USUAL_WIDTH.min(most).max(least).max(LEAST_WIDTH).round()
}
