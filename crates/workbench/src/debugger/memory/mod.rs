//! All of memory: bytes that can be searched and edited, and the system variables by name.

mod bytes;
mod details;
mod regions;
mod rows;
mod search;
mod system;

use egui::{DragValue, Ui, Vec2, vec2};
use zeddy_basic::sysvar;
use zeddy_session::{Region, RegionKind};

use super::changes::Changes;
use super::field::Field;
use super::list::List;
use crate::action::{Action, Actions};
use crate::event::Event;
use crate::ids::PaneId;
use crate::pane::{Pane, State, store_changed};
use crate::widgets;
use bytes::{BytesView, Scene, WIDEST_ROW};
use details::Details;
use search::Search;

/// With less height than this, the bytes get the legend's room.
const LEAST_FOR_LEGEND: f32 = 330.0;

#[derive(Default)]
pub(crate) struct MemoryPane {
    bytes: BytesView,
    system: List,
    shows_system: bool,
    search: Search,
    details: Details,
    changes: Changes,
    regions: Vec<Region>,
    /// The regions of the first and last bytes in sight, and the boundaries between.
    regions_in_sight: Vec<(RegionKind, u16)>,
}

impl MemoryPane {
    fn go_to(&mut self, address: u16) {
        self.bytes.select(address);
        self.shows_system = false;
    }

    fn show_navigation(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let (session, radix) = (state.session, state.radix());
        self.show_row_width(ui, state.preferences.row_width, actions);
        let go_to = Field::prompt("memory address", "Go to", 80.0).show(ui, |text| {
            radix.parse(text, session).map(|address| {
                self.bytes.row_start = address;
                self.go_to(address);
            })
        });
        go_to.on_hover_text("16514, $4082, D_FILE or a symbol");
        if let Some(address) = self.search.show(ui, session, self.bytes.selected) {
            self.go_to(address);
        }
    }

    fn show_row_width(&mut self, ui: &mut Ui, before: Option<u16>, actions: &mut Actions) {
        let mut width = self.bytes.rows.width as u16;
        let field = DragValue::new(&mut width)
            .range(1..=WIDEST_ROW)
            .suffix(" a row");
        let field = ui.add(field.speed(0.1).update_while_editing(false));
        let hint = "Type or drag any width. Rows start at the chosen byte, or where you go to.";
        let mut chosen = if field.on_hover_text(hint).changed() {
            Some(width)
        } else {
            before
        };
        let fit = ui.selectable_label(before.is_none(), "Fit");
        if fit.on_hover_text("As many bytes in a row as fit").clicked() {
            chosen = before.is_none().then_some(width);
        }
        if chosen != before {
            self.bytes.row_start = self.bytes.selected;
            actions.change_preferences(move |preferences| preferences.row_width = chosen);
        }
    }

    fn show_bytes(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let foot = widgets::foot("under the bytes").exact_size(details::HEIGHT);
        widgets::show_foot(foot, ui, |ui| {
            self.details
                .show(ui, state, self.bytes.selected, &self.regions, actions)
        });
        let scene = Scene {
            state,
            changes: &self.changes,
            regions: &self.regions,
            search: &self.search,
        };
        self.bytes.show(ui, &scene, actions);
    }
}

impl Pane for MemoryPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.selectable_value(&mut self.shows_system, false, "Bytes");
            ui.selectable_value(&mut self.shows_system, true, "System variables");
            if !self.shows_system {
                self.show_navigation(ui, state, actions);
            }
        });
        if !self.shows_system {
            if ui.available_height() >= LEAST_FOR_LEGEND
                && let Some(region) = regions::show_legend(ui, &self.regions, state.radix())
            {
                self.go_to(*region.range.start());
            }
            self.show_bytes(ui, state, actions);
        } else if let Some(address) = system::show(ui, &mut self.system, state, &self.changes) {
            self.go_to(address);
            actions.push(Action::KeyboardToPane(PaneId::Memory));
        }
    }

    fn least_size(&self) -> Vec2 {
        vec2(320.0, 290.0)
    }

    fn hide(&mut self) {
        self.changes.forget();
    }

    fn watch(&mut self, state: State) -> bool {
        let (session, machine) = (state.session, state.session.machine());
        let shown = if self.shows_system {
            sysvar::ERR_NR.into()..sysvar::PROGRAM.into()
        } else {
            self.bytes.shown()
        };
        self.regions = zeddy_session::regions(machine);
        let in_sight = regions::within(&self.regions, &shown);
        self.changes
            .update_showing(machine.memory(), shown, session.is_paused())
            | store_changed(&mut self.regions_in_sight, in_sight)
            | (!self.shows_system && self.details.update(session, self.bytes.selected))
    }

    fn handle(&mut self, event: &Event, state: State, actions: &mut Actions) {
        match *event {
            Event::Inspect(address) => {
                self.go_to(address);
                actions.push(Action::ShowPane(PaneId::Memory));
            }
            Event::TelevisionClicked { row, column } => {
                if let Some(cell) = state.session.memory().display_file().cell(row, column) {
                    self.go_to(cell.address);
                }
            }
            _ => {}
        }
    }
}
