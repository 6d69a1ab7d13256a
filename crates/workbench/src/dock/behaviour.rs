//! Draws the tabs and the panes for egui_tiles, and notes what the user does to them.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Button, Color32, FontId, Galley, Id, Response, Sense, Stroke, Style, Ui, Visuals, WidgetText,
    vec2,
};
use egui_tiles::{
    Behavior, EditAction, ResizeState, SimplificationOptions, TabState, Tabs, TileId, Tiles,
    UiResponse,
};

use super::entry::PaneEntry;
use super::menu;
use super::tiles::{GAP, TAB_HEIGHT};
use crate::action::Actions;
use crate::focus::Keyboard;
use crate::ids::PaneId;
use crate::pane::State;
use crate::{theme, widgets};

const TAB_PADDING: f32 = 10.0;
const CLOSE_WIDTH: f32 = 20.0;
const CROSS_REACH: f32 = 3.5;

/// What the user has done. After a drop or a resize, the tree holds the new arrangement.
pub(super) enum Edit {
    Pick(PaneId),
    Close(PaneId),
    Add { pane: PaneId, beside: PaneId },
    Rearrange,
}

pub(super) struct Behaviour<'a> {
    pub(super) entries: &'a mut [PaneEntry],
    pub(super) state: State<'a>,
    pub(super) actions: &'a mut Actions,
    pub(super) keyboard: Keyboard,
    pub(super) has_tabs: bool,
    pub(super) edit: Option<Edit>,
    /// The most that each tab behind the front one may take, in the bar that is being drawn.
    pub(super) tab_width: f32,
}

impl Behaviour<'_> {
    /// A tab's title, cut short if it is wider than this.
    fn title(&mut self, ui: &Ui, tiles: &Tiles<PaneId>, tile: TileId, width: f32) -> Arc<Galley> {
        let title = self.tab_title_for_tile(tiles, tile).text().to_owned();
        let (font, ink) = (FontId::proportional(13.5), Color32::PLACEHOLDER);
        let mut job = LayoutJob::simple_singleline(title, font, ink);
        job.wrap = TextWrapping::truncate_at_width(width);
        ui.painter().layout_job(job)
    }

    /// The width to cut the other tabs to, so that the front one is whole and all are in sight.
    fn fitting_width(&mut self, ui: &Ui, tiles: &Tiles<PaneId>, tabs: &Tabs) -> f32 {
        let (mut room, mut widths) = (ui.available_width() - 1.0, Vec::new());
        for &tile in tabs.children.iter().filter(|&&it| tiles.is_visible(it)) {
            let text = self.title(ui, tiles, tile, f32::INFINITY).size().x;
            if tabs.is_active(tile) {
                room -= TAB_PADDING + text + CLOSE_WIDTH;
            } else {
                widths.push(TAB_PADDING + text + CLOSE_WIDTH);
            }
        }
        widths.sort_by(f32::total_cmp);
        for (place, &width) in widths.iter().enumerate() {
            let share = room / (widths.len() - place) as f32;
            if width > share {
                return share.floor().max(0.0);
            }
            room -= width;
        }
        f32::INFINITY
    }
}

impl Behavior<PaneId> for Behaviour<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, &mut id: &mut PaneId) -> UiResponse {
        let has_keyboard = match id {
            PaneId::Television => !self.keyboard.is_with_gui(ui),
            _ => self.keyboard == Keyboard::Pane(id),
        };
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.id == id) {
            entry.show(ui, self.state.with_keyboard(has_keyboard), self.actions);
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, id: &PaneId) -> WidgetText {
        let entry = self.entries.iter().find(|entry| entry.id == *id);
        entry.map_or("", |entry| entry.title).into()
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<PaneId>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        tab: &TabState,
    ) -> Response {
        let most = if tab.active {
            f32::INFINITY
        } else {
            self.tab_width
        };
        let text = self.title(ui, tiles, tile, most - TAB_PADDING);
        let width = most.min(TAB_PADDING + text.size().x + CLOSE_WIDTH);
        let (_, rect) = ui.allocate_space(vec2(width, TAB_HEIGHT));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let cross = rect.with_min_x(rect.right() - CLOSE_WIDTH);
        // A tap that is meant to choose a tab must not close it.
        let sense = if tab.active {
            Sense::CLICK
        } else {
            Sense::hover()
        };
        let close = ui.interact(cross, id.with("close"), sense);
        if let Some(&pane) = tiles.get_pane(&tile) {
            if close.clicked() || response.middle_clicked() {
                self.edit = Some(Edit::Close(pane));
            } else if response.clicked() {
                self.edit = Some(Edit::Pick(pane));
            }
        }

        let painter = ui.painter();
        let is_lit = tab.active || response.contains_pointer() || response.has_focus();
        if tab.active {
            painter.rect_filled(rect, 0.0, theme::PANEL);
            painter.rect_filled(rect.with_max_y(rect.top() + 2.0), 0.0, theme::ACCENT);
        }
        let place = rect.left_center() + vec2(TAB_PADDING, -text.size().y / 2.0);
        let ink = |is_lit, lit| if is_lit { lit } else { theme::TEXT_WEAK };
        painter.galley(place, text, ink(is_lit, theme::TEXT));
        if tab.active {
            let line = Stroke::new(1.2, ink(close.hovered(), theme::ERROR));
            widgets::paint_cross(painter, cross.center(), CROSS_REACH, line);
        }
        response
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<PaneId>,
        ui: &mut Ui,
        _: TileId,
        tabs: &Tabs,
        _: &mut f32,
    ) {
        let add = Button::new("+").frame_when_inactive(false);
        let menu = egui::containers::menu::MenuButton::from_button(add);
        let (button, chosen) = menu.ui(ui, |ui| menu::show(ui, self.entries));
        button.on_hover_text("Put another pane here");
        self.tab_width = self.fitting_width(ui, tiles, tabs);
        let beside = tabs.active.and_then(|active| tiles.get_pane(&active));
        if let (Some(pane), Some(&beside)) = (chosen.and_then(|menu| menu.inner), beside) {
            self.edit = Some(Edit::Add { pane, beside });
        }
    }

    fn on_edit(&mut self, action: EditAction) {
        if matches!(action, EditAction::TileResized | EditAction::TileDropped) {
            self.edit = Some(Edit::Rearrange);
        }
    }

    fn is_tile_draggable(&self, tiles: &Tiles<PaneId>, tile: TileId) -> bool {
        tiles.get_pane(&tile).is_some()
    }

    fn is_container_resizable(&self, _: &Tiles<PaneId>, _: TileId) -> bool {
        self.has_tabs
    }

    /// Off, since `Part::tidy` does that job.
    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions::OFF
    }

    fn tab_bar_height(&self, _: &Style) -> f32 {
        TAB_HEIGHT
    }

    fn gap_width(&self, _: &Style) -> f32 {
        GAP
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        theme::BACKDROP
    }

    fn resize_stroke(&self, _: &Style, resizing: ResizeState) -> Stroke {
        let colour = match resizing {
            ResizeState::Idle if self.has_tabs => theme::LINE,
            ResizeState::Idle => theme::BACKDROP,
            _ => theme::FOCUS,
        };
        Stroke::new(GAP, colour)
    }

    fn drag_preview_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::new(GAP, theme::FOCUS)
    }

    fn drag_preview_color(&self, _: &Visuals) -> Color32 {
        theme::FOCUS.gamma_multiply(0.25)
    }
}
