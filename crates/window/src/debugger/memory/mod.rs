//! All of memory: a hex view that can be searched and edited, and the system variables by name.

mod details;
mod hex;
mod regions;
mod search;
mod system;

use egui::{Frame, Label, Margin, Panel, RichText, Ui};
use zeddy_basic::sysvar;
use zeddy_monitor::{Region, RegionKind, Session};

use super::changes::Changes;
use super::field::Field;
use super::queries::memory_of;
use super::text;
use crate::action::{Action, Actions};
use crate::event::Event;
use crate::ids::PaneId;
use crate::pane::{Pane, State, store_changed};
use details::Details;
use hex::{HexView, Marks};
use search::Search;
use system::SystemTable;

#[derive(Default)]
pub(super) struct MemoryPane {
    hex: HexView,
    system: SystemTable,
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
        self.hex.select(address);
        self.shows_system = false;
    }

    fn show_navigation(&mut self, ui: &mut Ui, session: &Session) {
        ui.horizontal_wrapped(|ui| {
            Field::prompt("memory address", "Go to", 100.0)
                .show(ui, |text| {
                    session
                        .parse_address(text)
                        .map(|address| self.go_to(address))
                })
                .on_hover_text("16514, $4082, D_FILE or a symbol");
            if let Some(address) = self.search.show(ui, session, self.hex.selected()) {
                self.go_to(address);
            }
        });
        if let Some(region) = regions::show_legend(ui, &self.regions) {
            self.go_to(*region.range.start());
        }
    }

    fn show_bytes(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        Panel::bottom("under the bytes")
            .frame(Frame::new().inner_margin(Margin {
                top: 6,
                ..Margin::ZERO
            }))
            .exact_size(details::HEIGHT)
            .show_inside(ui, |ui| {
                self.details.show(
                    ui,
                    state.session,
                    self.hex.selected(),
                    &self.regions,
                    actions,
                )
            });
        let marks = Marks {
            changes: &self.changes,
            regions: &self.regions,
            search: &self.search,
        };
        self.hex.show(ui, state, &marks, actions);
    }
}

impl Pane for MemoryPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_system, false, "Bytes");
            ui.selectable_value(&mut self.shows_system, true, "System variables");
            if !self.shows_system {
                ui.add(
                    Label::new(
                        RichText::new("Click a byte and type hex to change it")
                            .small()
                            .weak(),
                    )
                    .truncate(),
                );
            }
        });
        if !self.shows_system {
            self.show_navigation(ui, state.session);
            self.show_bytes(ui, state, actions);
        } else if let Some(address) = self.system.show(ui, state.session, &self.changes) {
            self.go_to(address);
            actions.push(Action::KeyboardToPane(PaneId::Memory));
        }
    }

    fn hide(&mut self) {
        self.changes.forget();
    }

    fn watch(&mut self, state: State) -> bool {
        let (session, machine) = (state.session, state.session.machine());
        let shown = match self.shows_system {
            true => sysvar::ERR_NR.into()..sysvar::PROGRAM.into(),
            false => self.hex.shown(),
        };
        self.regions = zeddy_monitor::regions(machine);
        let in_sight = regions::within(&self.regions, &shown);
        self.changes
            .update_showing(machine.memory(), shown, session.is_paused())
            | store_changed(&mut self.regions_in_sight, in_sight)
            | (!self.shows_system && self.details.update(session, self.hex.selected()))
    }

    fn handle(&mut self, event: &Event, state: State, actions: &mut Actions) {
        match *event {
            Event::Inspect(address) => {
                self.go_to(address);
                actions.push(Action::ShowPane(PaneId::Memory));
            }
            Event::TelevisionClicked { row, column } => {
                if let Some(cell) = memory_of(state.session).display_file().cell(row, column) {
                    self.go_to(cell.address);
                    let address = text::address(cell.address);
                    let news =
                        format!("Row {row}, column {column} is at {address}: see Debug, Memory");
                    actions.push(Action::TellIfHidden(PaneId::Memory, news));
                }
            }
            _ => {}
        }
    }
}
