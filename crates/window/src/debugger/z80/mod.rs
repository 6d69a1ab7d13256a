//! The processor at work: its registers, its code and the breakpoints on its bus.

mod disassembly;
mod registers;

use std::path::PathBuf;

use egui::{ComboBox, Frame, Margin, Panel, Ui, Vec2, vec2};
use zeddy_monitor::{Breakpoint, CommandError};

use super::breakpoints;
use super::field::Field;
use super::queries::paused_at;
use crate::action::{Actions, FileDialog};
use crate::ids::DialogId;
use crate::pane::{Pane, State, store_changed};
use crate::widgets;
use disassembly::Disassembly;
use registers::Registers;

const SYMBOLS_TITLE: &str = "Open an assembler's symbol file";

#[derive(Clone, Copy, Default, PartialEq)]
enum Trigger {
    #[default]
    Execute,
    Read,
    Write,
    Port,
}

impl Trigger {
    const ALL: [Self; 4] = [Self::Execute, Self::Read, Self::Write, Self::Port];

    /// Its name, and what to type for it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Execute => ("execute", "address or name"),
            Self::Read => ("read", "address [length]"),
            Self::Write => ("write", "address [length]"),
            Self::Port => ("port", "port, such as $FE"),
        }
    }

    fn parse(self, text: &str, state: State) -> Result<Breakpoint, CommandError> {
        let session = state.session;
        // The first word is an address, typed as the pane shows them.
        let (first, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let text = &match state.radix().parse(first, session) {
            Ok(address) => format!("{address}{rest}"),
            Err(_) => text.to_owned(),
        };
        Ok(match self {
            Self::Execute => Breakpoint::Execute(session.parse_address(text)?),
            Self::Read => Breakpoint::Read(session.parse_range(text)?),
            Self::Write => Breakpoint::Write(session.parse_range(text)?),
            Self::Port => Breakpoint::Port(session.parse_address(text)?),
        })
    }
}

#[derive(Default)]
pub(super) struct Z80Pane {
    registers: Registers,
    disassembly: Disassembly,
    trigger: Trigger,
    /// The stop, and the PC there, to which the disassembly last scrolled.
    followed: Option<(u64, u16)>,
}

impl Z80Pane {
    fn show_navigation(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let session = state.session;
        ui.horizontal_wrapped(|ui| {
            Field::prompt("code address", "Go to", 100.0).show(ui, |text| {
                state
                    .radix()
                    .parse(text, session)
                    .map(|address| self.disassembly.go_to(address))
            });
            if ui
                .button("PC")
                .on_hover_text("Go to the next instruction")
                .clicked()
            {
                self.disassembly.reveal(session.machine().cpu().pc, session);
            }
            let wants_symbols = ui.button("Symbols…").on_hover_text(SYMBOLS_TITLE).clicked();
            let mut is_on = session.steps_into_display();
            let switch = widgets::switch(ui, &mut is_on, "Step into display");
            if switch
                .on_hover_text("Also step through the interrupts that make the picture")
                .changed()
            {
                actions.change_session(move |session| session.set_steps_into_display(is_on));
            }
            if wants_symbols {
                actions.choose_file(FileDialog {
                    id: DialogId::OpenSymbols,
                    title: SYMBOLS_TITLE,
                    extensions: Vec::new(),
                    save_as: None,
                    chosen: load_symbols,
                });
            }
        });
    }

    fn show_breakpoints(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        breakpoints::show_list(
            ui,
            state,
            "Click an instruction to stop before it.",
            actions,
        );
        ui.horizontal(|ui| {
            ui.label("Stop on");
            ComboBox::from_id_salt("trigger")
                .selected_text(self.trigger.words().0)
                .show_ui(ui, |ui| {
                    for trigger in Trigger::ALL {
                        ui.selectable_value(&mut self.trigger, trigger, trigger.words().0);
                    }
                });
            Field::prompt("new breakpoint", self.trigger.words().1, f32::INFINITY).show(
                ui,
                |text| {
                    self.trigger.parse(text, state).map(|new| {
                        actions.change_session(|session| _ = session.add_breakpoint(new))
                    })
                },
            );
        });
    }
}

impl Pane for Z80Pane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        self.registers.show(ui, state, actions);
        ui.separator();
        self.show_navigation(ui, state, actions);
        Panel::bottom("under the disassembly")
            .frame(Frame::new().inner_margin(Margin {
                top: 6,
                ..Margin::ZERO
            }))
            .show_inside(ui, |ui| self.show_breakpoints(ui, state, actions));
        self.disassembly.show(ui, state, actions);
    }

    fn least_size(&self) -> Vec2 {
        vec2(320.0, 340.0)
    }

    fn hide(&mut self) {
        self.registers.forget();
    }

    fn watch(&mut self, state: State) -> bool {
        let session = state.session;
        let pc = session.machine().cpu().pc;
        let has_moved = store_changed(
            &mut self.followed,
            paused_at(session).map(|stop| (stop, pc)),
        );
        if has_moved && session.is_paused() {
            self.disassembly.reveal(pc, session);
        }
        has_moved | self.registers.update(session) | self.disassembly.update(session)
    }
}

fn load_symbols(path: PathBuf, actions: &mut Actions) {
    actions.attempt(move |session| {
        let count = session.load_symbols(&path)?;
        Ok(format!("Read {count} symbols from {}", path.display()))
    });
}
