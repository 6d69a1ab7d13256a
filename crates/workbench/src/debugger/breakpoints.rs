//! Setting breakpoints with a click, and the list of those that are set.

use egui::{Button, ScrollArea, Ui};
use zeddy_session::{Breakpoint, BreakpointId, Condition, Session};

use super::field::Field;
use crate::action::Actions;
use crate::pane::State;
use crate::{theme, widgets};

/// The list scrolls beyond about three rows.
const LIST_HEIGHT: f32 = 86.0;

/// Whether two breakpoints stop at the same place, whatever their conditions.
fn is_same_place(one: &Breakpoint, other: &Breakpoint) -> bool {
    match (one, other) {
        (Breakpoint::Line { number, .. }, Breakpoint::Line { number: other, .. }) => {
            number == other
        }
        _ if let Some(address) = one.instruction_address() => {
            other.instruction_address() == Some(address)
        }
        _ => one == other,
    }
}

fn find(session: &Session, place: &Breakpoint) -> Option<BreakpointId> {
    let mut all = session.debugger().breakpoints().iter();
    all.find_map(|(id, set)| is_same_place(set, place).then_some(*id))
}

pub(super) fn is_set(session: &Session, place: &Breakpoint) -> bool {
    find(session, place).is_some()
}

pub(super) fn toggle(place: Breakpoint, actions: &mut Actions) {
    actions.change_session(|session| match find(session, &place) {
        Some(id) => _ = session.debugger_mut().remove_breakpoint(id),
        None => {
            // One on a labelled instruction follows its label.
            let label = place
                .instruction_address()
                .and_then(|it| session.debugger().symbols().name_at(it));
            let label = label.unwrap_or_default().to_owned();
            let id = session.debugger_mut().add_breakpoint(place);
            session.debugger_mut().follow_label(id, &label);
        }
    });
}

pub(super) fn show_error_switch(ui: &mut Ui, session: &Session, actions: &mut Actions) {
    let mut is_on = is_set(session, &Breakpoint::Error);
    let switch = widgets::switch(ui, &mut is_on, "Errors");
    if switch
        .on_hover_text("Stop at an error, before its report")
        .changed()
    {
        toggle(Breakpoint::Error, actions);
    }
}

/// Every breakpoint, whichever pane set it, since any of them can stop the machine.
/// While there is none, a hint takes the list's place.
pub(super) fn show_list(ui: &mut Ui, state: State, hint: &str, actions: &mut Actions) {
    let all = state.session.debugger().breakpoints();
    if all.is_empty() {
        ui.horizontal(|ui| ui.weak(hint));
        return;
    }
    let area = ScrollArea::vertical()
        .id_salt("breakpoints")
        .auto_shrink([false, true]);
    let area = area
        .max_height(LIST_HEIGHT)
        .min_scrolled_height(LIST_HEIGHT);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        area.show_rows(ui, ui.spacing().interact_size.y, all.len(), |ui, rows| {
            for (id, breakpoint) in &all[rows] {
                ui.horizontal(|ui| show_row(ui, *id, breakpoint, state, actions));
            }
        });
    });
}

fn show_row(
    ui: &mut Ui,
    id: BreakpointId,
    breakpoint: &Breakpoint,
    state: State,
    actions: &mut Actions,
) {
    if widgets::hinted(ui, Button::new("✖").small(), "Remove this breakpoint") {
        actions.change_session(move |session| _ = session.debugger_mut().remove_breakpoint(id));
    }
    ui.colored_label(theme::ACCENT, format!("● {id}"));
    let label = match state.session.debugger().breakpoint_label(id) {
        Some((label, true)) => format!(" {label}"),
        Some((label, false)) => format!(" (no {label})"),
        None => String::new(),
    };
    let (place, hint) = match (breakpoint, breakpoint.instruction_address()) {
        (Breakpoint::Line { number, .. }, _) => {
            (format!("line {number:<4}"), "a condition, such as X>3")
        }
        (_, Some(address)) => (state.radix().address(address), "a condition, such as @A=3"),
        _ => {
            ui.monospace(state.radix().rewrite(&breakpoint.to_string()) + &label);
            return;
        }
    };
    ui.monospace(format!("{place}{label} if"));
    let condition = breakpoint.condition().map(Condition::to_string);
    Field::prompt(("condition", id), hint, f32::INFINITY)
        .holding(condition.unwrap_or_default())
        .show(ui, |text| {
            let condition =
                (!text.is_empty()).then(|| state.session.debugger().parse_condition(text));
            condition.transpose().map(|condition| {
                let changed = with_condition(breakpoint, condition);
                actions.change_session(move |session| {
                    session.debugger_mut().replace_breakpoint(id, changed)
                })
            })
        });
}

fn with_condition(breakpoint: &Breakpoint, condition: Option<Condition>) -> Breakpoint {
    match (breakpoint, breakpoint.instruction_address()) {
        (&Breakpoint::Line { number, .. }, _) => Breakpoint::Line { number, condition },
        (_, Some(address)) => Breakpoint::Execute { address, condition },
        _ => breakpoint.clone(),
    }
}
