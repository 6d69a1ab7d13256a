//! The system variables by name.

use egui::Ui;
use zeddy_basic::sysvar::SystemVariable;
use zeddy_machine::Machine;
use zeddy_session::RegionKind;

use super::regions;
use crate::debugger::changes::Changes;
use crate::debugger::list::{List, Row};
use crate::pane::State;
use crate::radix::Radix;
use crate::theme;

const ADDRESS_COLUMN: usize = 9;
const VALUE_COLUMNS: std::ops::Range<usize> = 16..24;

/// Returns the address of the variable that was clicked.
pub(super) fn show(ui: &mut Ui, list: &mut List, state: State, changes: &Changes) -> Option<u16> {
    let radix = state.radix();
    let all = state.session.memory().basic().system_variables();
    let name_ink = regions::colour(Some(RegionKind::SystemVariables));
    let draw = |row: Row, index: usize| {
        let (row, variable) = (row.clickable(), &all[index]);
        let (name, address, meaning) = (variable.name, variable.address, variable.meaning);
        let glows = (0..variable.size).map(|it| changes.glow((address + it).into()));
        let glow = glows.max().unwrap_or_default();
        let ink = row.light(row.patch(VALUE_COLUMNS), glow, theme::TEXT);
        let value = value(variable, state.session.machine(), radix);
        row.text(0, name, name_ink);
        row.text(ADDRESS_COLUMN, radix.bare_word(address), theme::TEXT_WEAK);
        row.text_before(VALUE_COLUMNS.end, value, ink);
        row.text(VALUE_COLUMNS.end + 2, meaning, theme::TEXT_WEAK);
        let hint = format!("{name} at {}\n{meaning}", radix.address(address));
        row.response.on_hover_text(hint);
    };
    let clicked = list.show(ui, "system variables", all.len(), draw)?;
    Some(all[clicked].address)
}

fn value(variable: &SystemVariable, machine: &Machine, radix: Radix) -> String {
    match variable.size {
        1 => radix.bare_byte(machine.peek(variable.address)),
        2 => radix.bare_word(machine.peek_word(variable.address)),
        size => format!("{size} bytes"),
    }
}
