//! Setting breakpoints, with a click or by typing, and the list of those that are set.

use egui::{Button, ComboBox, Ui};
use zeddy_session::{Breakpoint, BreakpointId, CommandError, Condition, Session};

use super::commands;
use super::field::Field;
use super::queries::{label_at, parse_range};
use crate::action::Actions;
use crate::pane::State;
use crate::{theme, widgets};

/// The list scrolls beyond about three rows.
const LIST_HEIGHT: f32 = 86.0;

/// Whether two breakpoints stop at the same place, whatever their conditions.
fn is_same_place(one: &Breakpoint, other: &Breakpoint) -> bool {
    match (one, other) {
        (Breakpoint::Line { number: a, .. }, Breakpoint::Line { number: b, .. }) => a == b,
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
            let address = place.instruction_address();
            let label = address.and_then(|address| label_at(session, address));
            let label = label.unwrap_or_default().to_owned();
            add(session, place, &label);
        }
    });
}

fn add(session: &mut Session, breakpoint: Breakpoint, label: &str) {
    let id = session.debugger_mut().add_breakpoint(breakpoint);
    session.debugger_mut().follow_label(id, label);
}

pub(super) fn show_error_switch(ui: &mut Ui, session: &Session, actions: &mut Actions) {
    let hint = "Stop at an error, before its report";
    if widgets::hinted_switch(ui, is_set(session, &Breakpoint::Error), "Errors", hint) {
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
    let area = widgets::scroll_area_of_height(LIST_HEIGHT);
    let area = area.id_salt("breakpoints").auto_shrink([false, true]);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        area.show_rows(ui, ui.spacing().interact_size.y, all.len(), |ui, rows| {
            for entry in &all[rows] {
                ui.horizontal(|ui| show_row(ui, entry, state, actions));
            }
        });
    });
}

fn show_row(ui: &mut Ui, entry: &(BreakpointId, Breakpoint), state: State, actions: &mut Actions) {
    let (id, breakpoint) = (entry.0, &entry.1);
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
        (Breakpoint::AnyLine(_), _) => ("any line ".to_owned(), "a condition, such as X>3"),
        (_, Some(address)) => (state.radix().address(address), "a condition, such as @A=3"),
        _ => {
            ui.monospace(state.radix().rewrite(&breakpoint.to_string()) + &label);
            return;
        }
    };
    ui.monospace(format!("{place}{label} if"));
    let condition = breakpoint.condition().map(Condition::to_string);
    let field = Field::prompt(("condition", id), hint, f32::INFINITY);
    let field = field.holding(condition.unwrap_or_default());
    field.show(ui, |text| {
        let condition = match text {
            "" => None,
            _ => Some(state.session.debugger().parse_condition(text)?),
        };
        let changed = breakpoint.with_condition(condition);
        actions.change_session(move |it| it.debugger_mut().replace_breakpoint(id, changed));
        Ok(())
    });
}

/// The box in which a breakpoint is typed, set to one of its kinds.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Trigger {
    #[default]
    Execute,
    Read,
    Write,
    Port,
    Condition,
    Variable,
    Line,
}

impl Trigger {
    const OF_Z80: &[Self] = &[Self::Execute, Self::Read, Self::Write, Self::Port];
    const OF_BASIC: &[Self] = &[Self::Condition, Self::Variable, Self::Line];

    /// Its name, and what to type for it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Execute => ("execute", "address, name or FILE:LINE"),
            Self::Read => ("read", "address [length]"),
            Self::Write => ("write", "address [length]"),
            Self::Port => ("port", "port, such as $FE"),
            Self::Condition => ("condition", "true before a line, such as X>3"),
            Self::Variable => ("change", "variable, such as SCORE"),
            Self::Line => ("line", "number, @label or FILE:LINE"),
        }
    }

    fn set(self, text: &str, state: State, actions: &mut Actions) -> Result<(), CommandError> {
        let mut command = |words| commands::run(format!("{words} {text}"), state.session, actions);
        let address = || state.radix().parse(text, state.session);
        let new = match self {
            Self::Execute | Self::Line if text.contains(':') => return command("break"),
            Self::Condition => return command("break if"),
            Self::Variable => return command("watch variable"),
            Self::Line => return command("break line"),
            Self::Execute => Breakpoint::Execute {
                address: address()?,
                condition: None,
            },
            Self::Read => Breakpoint::Read(parse_range(text, state)?),
            Self::Write => Breakpoint::Write(parse_range(text, state)?),
            Self::Port => Breakpoint::Port(address()?),
        };
        let address = text.split(' ').next().unwrap_or_default().to_owned();
        actions.change_session(move |session| add(session, new, &address));
        Ok(())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ui.horizontal(|ui| {
            ui.label("Stop on");
            let menu = ComboBox::from_id_salt("trigger").selected_text(self.words().0);
            menu.show_ui(ui, |ui| {
                let is_of_basic = Self::OF_BASIC.contains(self);
                for &trigger in if is_of_basic {
                    Self::OF_BASIC
                } else {
                    Self::OF_Z80
                } {
                    ui.selectable_value(self, trigger, trigger.words().0);
                }
            });
            Field::prompt("new breakpoint", self.words().1, f32::INFINITY)
                .show(ui, |text| self.set(text, state, actions));
        });
    }
}
