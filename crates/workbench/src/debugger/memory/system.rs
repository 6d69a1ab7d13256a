//! The system variables by name.

use egui::Ui;
use zeddy_basic::sysvar::SystemVariable;
use zeddy_machine::Machine;
use zeddy_monitor::RegionKind;

use super::regions;
use crate::debugger::changes::Changes;
use crate::debugger::list::List;
use crate::pane::State;
use crate::radix::Radix;
use crate::theme;

const ADDRESS_COLUMN: usize = 9;
const VALUE_COLUMNS: std::ops::Range<usize> = 16..24;

#[derive(Default)]
pub(super) struct SystemTable {
    list: List,
}

impl SystemTable {
    /// Returns the address of the variable that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, state: State, changes: &Changes) -> Option<u16> {
        let (radix, mut clicked) = (state.radix(), None);
        let all = state.session.memory().system_variables();
        self.list
            .show(ui, "system variables", all.len(), |row, index| {
                let (row, variable) = (row.clickable(), &all[index]);
                let glows = (variable.address..)
                    .take(variable.size.into())
                    .map(|at| changes.glow(at.into()));
                let glow = glows.max().unwrap_or_default();
                let ink = row.light(row.patch(VALUE_COLUMNS), glow, theme::TEXT);
                row.text(
                    0,
                    variable.name,
                    regions::colour(Some(RegionKind::SystemVariables)),
                );
                row.text(
                    ADDRESS_COLUMN,
                    radix.bare_word(variable.address),
                    theme::TEXT_WEAK,
                );
                row.text_before(
                    VALUE_COLUMNS.end,
                    value(variable, state.session.machine(), radix),
                    ink,
                );
                row.text(VALUE_COLUMNS.end + 2, variable.meaning, theme::TEXT_WEAK);
                let response = row.response.on_hover_ui(|ui| {
                    ui.label(format!(
                        "{} at {}\n{}",
                        variable.name,
                        radix.address(variable.address),
                        variable.meaning
                    ));
                });
                if response.clicked() {
                    clicked = Some(variable.address);
                }
            });
        clicked
    }
}

fn value(variable: &SystemVariable, machine: &Machine, radix: Radix) -> String {
    match variable.size {
        1 => radix.bare_byte(machine.peek(variable.address)),
        2 => radix.bare_word(machine.peek_word(variable.address)),
        size => format!("{size} bytes"),
    }
}
