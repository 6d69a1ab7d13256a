//! The variable that has been clicked: a box for its value, and what can be asked about it.

use egui::{Button, Ui};
use zeddy_session::{Breakpoint, Session};

use crate::action::Actions;
use crate::debugger::field::Field;
use crate::debugger::{breakpoints, commands};
use crate::{theme, widgets};

/// `name` is as the monitor takes it. A whole array cannot be set.
pub(super) fn show(
    ui: &mut Ui,
    name: &str,
    is_settable: bool,
    session: &Session,
    actions: &mut Actions,
) {
    let debugger = session.debugger();
    ui.horizontal(|ui| {
        ui.colored_label(theme::FOCUS, name);
        if let Ok(variable) = debugger.parse_variable(name) {
            let watch = Breakpoint::Variable(variable.clone());
            let hint = "Stop after a line that changes it";
            if widgets::hinted_switch(ui, breakpoints::is_set(session, &watch), "Watch", hint) {
                breakpoints::toggle(watch, actions);
            }
            if widgets::hinted(
                ui,
                Button::new("Who?"),
                "Name the line that last changed it",
            ) {
                match actions.report(debugger.last_change(&variable)) {
                    Some(Some(change)) => actions.tell(widgets::sentence_case(change)),
                    Some(None) => actions.tell("It has not changed as far back as history goes"),
                    None => {}
                }
            }
        }
        if is_settable {
            let hint = if name.contains('$') {
                "a new value, in quotes"
            } else {
                "a new value"
            };
            let field = Field::prompt(("value", name), hint, f32::INFINITY);
            field.show(ui, |text| {
                commands::run(format!("let {name}={text}"), session, actions)
            });
        }
    });
}
