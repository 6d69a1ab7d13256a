//! Setting breakpoints with a click, and the list of those that are set.

use egui::{Button, ScrollArea, Ui};
use zeddy_monitor::{Breakpoint, BreakpointId, Condition, Session};

use super::field::Field;
use crate::action::Actions;
use crate::pane::State;
use crate::radix::Radix;
use crate::theme;

/// The list scrolls beyond about three rows.
const LIST_HEIGHT: f32 = 86.0;

/// Whether two breakpoints stop at the same place, whatever their conditions.
fn is_same_place(one: &Breakpoint, other: &Breakpoint) -> bool {
    match (one, other) {
        (Breakpoint::Line { number, .. }, Breakpoint::Line { number: other, .. }) => {
            number == other
        }
        _ => one == other,
    }
}

fn find(session: &Session, place: &Breakpoint) -> Option<BreakpointId> {
    let mut all = session.breakpoints().iter();
    all.find_map(|(id, set)| is_same_place(set, place).then_some(*id))
}

pub(super) fn is_set(session: &Session, place: &Breakpoint) -> bool {
    find(session, place).is_some()
}

pub(super) fn toggle(place: Breakpoint, actions: &mut Actions) {
    actions.change_session(|session| match find(session, &place) {
        Some(id) => _ = session.remove_breakpoint(id),
        None => _ = session.add_breakpoint(place),
    });
}

/// Every breakpoint, whichever pane set it, since any of them can stop the machine.
/// While there is none, a hint takes the list's place.
pub(super) fn show_list(ui: &mut Ui, state: State, hint: &str, actions: &mut Actions) {
    let all = state.session.breakpoints().to_vec();
    if all.is_empty() {
        ui.horizontal(|ui| ui.weak(hint));
        return;
    }
    let area = ScrollArea::vertical()
        .id_salt("breakpoints")
        .auto_shrink([false, true]);
    area.max_height(LIST_HEIGHT)
        .min_scrolled_height(LIST_HEIGHT)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (id, breakpoint) in all {
                ui.horizontal(|ui| show_row(ui, id, breakpoint, state.radix(), actions));
            }
        });
}

fn show_row(
    ui: &mut Ui,
    id: BreakpointId,
    breakpoint: Breakpoint,
    radix: Radix,
    actions: &mut Actions,
) {
    if ui
        .add(Button::new("✖").small())
        .on_hover_text("Remove this breakpoint")
        .clicked()
    {
        actions.change_session(move |session| _ = session.remove_breakpoint(id));
    }
    ui.colored_label(theme::ACCENT, format!("● {id}"));
    let Breakpoint::Line { number, condition } = breakpoint else {
        ui.monospace(radix.rewrite(&breakpoint.to_string()));
        return;
    };
    ui.monospace(format!("line {number:<4} if"));
    let field = Field::prompt(("condition", id), "a condition, such as X>3", f32::INFINITY);
    let condition = condition.as_ref().map(Condition::to_string);
    field
        .holding(condition.unwrap_or_default())
        .show(ui, |text| {
            let condition = (!text.is_empty())
                .then(|| text.parse::<Condition>())
                .transpose();
            condition.map(|condition| {
                let changed = Breakpoint::Line { number, condition };
                actions.change_session(move |session| session.replace_breakpoint(id, changed))
            })
        });
}
