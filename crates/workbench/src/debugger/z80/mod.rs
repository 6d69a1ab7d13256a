//! The processor at work: its registers and its code, and under that its breakpoints, calls or profile.

mod calls;
mod disassembly;
mod files;
mod registers;

use egui::{Button, Ui, Vec2, vec2};

use super::breakpoints::{self, Trigger};
use super::field::Field;
use super::profile::{self, Profile};
use super::queries::paused_at;
use crate::action::Actions;
use crate::host::FileRequest;
use crate::pane::{Pane, State, store_changed};
use crate::widgets;
use calls::{Calls, Stopwatch};
use disassembly::Disassembly;
use registers::Registers;

const SYMBOLS_TITLE: &str = "Open an assembler's symbol file";

/// What the lists under the disassembly may take.
const LIST_HEIGHT: f32 = 120.0;

/// What is under the disassembly.
#[derive(Clone, Copy, Default, PartialEq)]
enum Lower {
    #[default]
    Breakpoints,
    Calls,
    Profile,
    Files,
}

#[derive(Default)]
pub(super) struct Z80Pane {
    registers: Registers,
    disassembly: Disassembly,
    lower: Lower,
    trigger: Trigger,
    calls: Calls,
    profile: Profile<Option<String>>,
    stopwatch: Stopwatch,
    /// The stop, and the PC there, to which the disassembly last scrolled.
    followed: Option<(u64, u16)>,
}

impl Z80Pane {
    fn show_navigation(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let session = state.session;
        ui.horizontal_wrapped(|ui| {
            Field::prompt("code address", "Go to", 100.0).show(ui, |text| {
                let address = state.radix().parse(text, session);
                address.map(|address| self.disassembly.go_to(address))
            });
            if widgets::hinted(ui, Button::new("PC"), "Go to the next instruction") {
                self.disassembly.reveal(session.machine().cpu().pc, session);
            }
            if ui.button("Symbols…").on_hover_text(SYMBOLS_TITLE).clicked() {
                actions.with_file(FileRequest::open(SYMBOLS_TITLE, &[]), |session, path| {
                    let (count, path) = (session.debugger_mut().add_symbols(path)?, path.display());
                    Ok(format!("Read {path}: there are now {count} symbols"))
                });
            }
            let is_on = session.debugger().steps_into_display();
            let hint = "Also step through the interrupts that make the picture";
            if widgets::hinted_switch(ui, is_on, "Into display", hint) {
                actions.change_session(move |it| it.debugger_mut().set_steps_into_display(!is_on));
            }
        });
    }

    fn show_lower(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        self.stopwatch.show(ui, state.session);
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.lower, Lower::Breakpoints, "Breakpoints");
            ui.selectable_value(&mut self.lower, Lower::Calls, "Calls");
            ui.selectable_value(&mut self.lower, Lower::Profile, "Profile");
            ui.selectable_value(&mut self.lower, Lower::Files, "Files");
        });
        let mut clicked = None;
        match self.lower {
            Lower::Breakpoints => {
                let hint = "Click an instruction to stop before it.";
                breakpoints::show_list(ui, state, hint, actions);
                self.trigger.show(ui, state, actions);
            }
            Lower::Calls => clicked = self.calls.show(ui, state, LIST_HEIGHT),
            Lower::Profile => {
                ui.horizontal(|ui| profile::show_switch(ui, state.session, actions));
                ui.allocate_ui(vec2(ui.available_width(), LIST_HEIGHT), |ui| {
                    clicked = self.profile.show(ui, state.session);
                });
            }
            Lower::Files => files::show(ui, state, actions),
        }
        if let Some(address) = clicked {
            self.disassembly.go_to(address);
        }
    }
}

impl Pane for Z80Pane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        self.registers.show(ui, state, actions);
        ui.separator();
        self.show_navigation(ui, state, actions);
        let foot = widgets::foot("under the disassembly");
        widgets::show_foot(foot, ui, |ui| self.show_lower(ui, state, actions));
        self.disassembly.show(ui, state, actions);
    }

    fn least_size(&self) -> Vec2 {
        vec2(320.0, 390.0)
    }

    fn hide(&mut self) {
        self.registers.changes.forget();
    }

    fn watch(&mut self, state: State) -> bool {
        let session = state.session;
        let pc = session.machine().cpu().pc;
        let place = paused_at(session).map(|stop| (stop, pc));
        let has_moved = store_changed(&mut self.followed, place);
        if has_moved && session.is_paused() {
            self.disassembly.reveal(pc, session);
        }
        let has_lower_changed = match self.lower {
            Lower::Calls => self.calls.update(session),
            Lower::Profile => self.profile.update(session),
            Lower::Breakpoints | Lower::Files => false,
        };
        has_moved
            | has_lower_changed
            | self.stopwatch.update(session)
            | self.registers.update(session)
            | self.disassembly.update(session)
    }
}
