//! The box in which a breakpoint on an address or a port is typed.

use egui::{ComboBox, Ui};
use zeddy_session::{Breakpoint, CommandError};

use crate::action::Actions;
use crate::debugger::field::Field;
use crate::debugger::queries::parse_range;
use crate::pane::State;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Trigger {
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
        let address = || state.radix().parse(text, state.session);
        Ok(match self {
            Self::Execute => Breakpoint::Execute {
                address: address()?,
                condition: None,
            },
            Self::Read => Breakpoint::Read(parse_range(text, state)?),
            Self::Write => Breakpoint::Write(parse_range(text, state)?),
            Self::Port => Breakpoint::Port(address()?),
        })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ui.horizontal(|ui| {
            ui.label("Stop on");
            ComboBox::from_id_salt("trigger")
                .selected_text(self.words().0)
                .show_ui(ui, |ui| {
                    for trigger in Self::ALL {
                        ui.selectable_value(self, trigger, trigger.words().0);
                    }
                });
            Field::prompt("new breakpoint", self.words().1, f32::INFINITY).show(ui, |text| {
                let address = text.split(' ').next().unwrap_or_default().to_owned();
                self.parse(text, state).map(|new| {
                    actions.change_session(move |session| {
                        let id = session.debugger_mut().add_breakpoint(new);
                        session.debugger_mut().follow_label(id, &address);
                    })
                })
            });
        });
    }
}
