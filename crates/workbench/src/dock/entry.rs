//! A pane, with what the dock knows of it.

use egui::{Color32, Id, Rect, ScrollArea, Ui, UiBuilder, Vec2};

use crate::action::Actions;
use crate::ids::PaneId;
use crate::pane::{Pane, State};
use crate::theme;

const MARGIN: f32 = 8.0;

/// A column of the menu of panes. The panes of each are listed together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Section {
    Computer,
    Games,
    Memory,
    Debug,
    Settings,
}

pub(crate) struct PaneEntry {
    pub(super) id: PaneId,
    pub(super) title: &'static str,
    pub(super) section: Section,
    pub(super) pane: Box<dyn Pane>,
    pub(super) is_offered: bool,
    pub(super) is_shown: bool,
    /// Where it was last drawn.
    pub(super) rect: Rect,
}

impl PaneEntry {
    pub(crate) fn new(
        id: PaneId,
        title: &'static str,
        section: Section,
        pane: impl Pane + 'static,
    ) -> Self {
        Self {
            id,
            title,
            section,
            pane: Box::new(pane),
            is_offered: true,
            is_shown: false,
            rect: Rect::ZERO,
        }
    }

    pub(super) fn least_size(&self) -> Vec2 {
        let margin = if self.pane.is_framed() { MARGIN } else { 0.0 };
        self.pane.least_size() + Vec2::splat(2.0 * margin)
    }

    /// Fills `ui`. The pane's widgets keep their state wherever it is moved.
    pub(super) fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        self.rect = ui.max_rect();
        let (margin, fill) = if self.pane.is_framed() {
            (MARGIN, theme::PANEL)
        } else {
            (0.0, Color32::TRANSPARENT)
        };
        ui.painter().rect_filled(self.rect, 0.0, fill);
        let room = self.rect.shrink(margin);
        if !room.is_positive() {
            return;
        }
        let mut ui = ui.new_child(UiBuilder::new().id(Id::new(self.id)).max_rect(room));
        ui.shrink_clip_rect(self.rect);
        // One point less will do, since the tiles' edges are rounded.
        let least = self.pane.least_size() - Vec2::splat(1.0);
        let is_short = [room.width() < least.x, room.height() < least.y];
        if !self.pane.is_framed() || is_short == [false; 2] {
            return self.pane.show(&mut ui, state, actions);
        }
        let area = ScrollArea::new(is_short).auto_shrink(false);
        let area = area.min_scrolled_height(0.0).min_scrolled_width(0.0);
        area.show(&mut ui, |ui| {
            let rect = Rect::from_min_size(ui.cursor().min, least.max(ui.available_size()));
            let mut inner = ui.new_child(UiBuilder::new().max_rect(rect));
            self.pane.show(&mut inner, state, actions);
            ui.advance_cursor_after_rect(rect);
        });
    }
}
