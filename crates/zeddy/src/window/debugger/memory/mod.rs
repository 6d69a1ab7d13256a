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
use super::{memory_of, renew, text};
use crate::window::host::{Host, Keyboard};
use crate::window::pane::{Event, Pane};
use details::Details;
use hex::{HexView, Marks};
use search::Search;
use system::SystemTable;

const TITLE: &str = "Memory";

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
    is_shown: bool,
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

    fn show_bytes(&mut self, ui: &mut Ui, host: &mut Host) {
        Panel::bottom("under the bytes")
            .frame(Frame::new().inner_margin(Margin {
                top: 6,
                ..Margin::ZERO
            }))
            .exact_size(details::HEIGHT)
            .show_inside(ui, |ui| {
                self.details
                    .show(ui, &mut host.session, self.hex.selected(), &self.regions)
            });
        let marks = Marks {
            changes: &self.changes,
            regions: &self.regions,
            search: &self.search,
        };
        self.hex.show(ui, host, &marks);
    }
}

impl Pane for MemoryPane {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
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
            self.show_navigation(ui, &host.session);
            self.show_bytes(ui, host);
        } else if let Some(address) = self.system.show(ui, &host.session, &self.changes) {
            self.go_to(address);
            host.keyboard = Keyboard::Pane;
        }
    }

    fn update(&mut self, host: &mut Host, is_shown: bool) -> bool {
        self.is_shown = is_shown;
        if !is_shown {
            self.changes.forget();
            return false;
        }
        let (session, machine) = (&host.session, host.session.machine());
        let shown = match self.shows_system {
            true => sysvar::ERR_NR.into()..sysvar::PROGRAM.into(),
            false => self.hex.shown(),
        };
        self.regions = zeddy_monitor::regions(machine);
        let in_sight = regions::within(&self.regions, &shown);
        self.changes
            .update_showing(machine.memory(), shown, session.is_paused())
            | renew(&mut self.regions_in_sight, in_sight)
            | (!self.shows_system && self.details.update(session, self.hex.selected()))
    }

    fn handle(&mut self, event: &Event, host: &mut Host) {
        match *event {
            Event::Inspect(address) => {
                self.go_to(address);
                host.show_pane(TITLE);
            }
            Event::TelevisionClicked { row, column } => {
                if let Some(cell) = memory_of(&host.session).display_file().cell(row, column) {
                    self.go_to(cell.address);
                    if !self.is_shown {
                        let address = text::address(cell.address);
                        host.tell(format!(
                            "Row {row}, column {column} is at {address}: see Debug, {TITLE}"
                        ));
                    }
                }
            }
            _ => {}
        }
    }
}
