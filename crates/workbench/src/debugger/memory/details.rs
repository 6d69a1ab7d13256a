//! The chosen byte: what it belongs to, its value and who last wrote it.

use egui::{Label, RichText, Ui};
use zeddy_basic::Variable;
use zeddy_session::{CommandError, Pattern, Region, RegionKind, Session, Write};

use super::regions;
use crate::action::Actions;
use crate::debugger::field::Field;
use crate::debugger::queries::{label_at, paused_at};
use crate::debugger::{text, timeline};
use crate::pane::{State, store_changed};
use crate::radix::Radix;
use crate::services::edits;

pub(super) const HEIGHT: f32 = 92.0;
/// Finding the writer replays history, so it waits until the choice and the byte have lain still this long.
const SETTLING_TICKS: u8 = 8;

/// The last write is looked for again whenever one of these changes.
#[derive(Default, PartialEq)]
struct Subject {
    address: u16,
    value: u8,
    stop: Option<u64>,
}

#[derive(Default)]
pub(super) struct Details {
    subject: Subject,
    still_ticks: u8,
    /// `None` until history has been asked.
    answer: Option<Option<Write>>,
}

impl Details {
    pub(super) fn update(&mut self, session: &Session, address: u16) -> bool {
        let subject = Subject {
            address,
            value: session.machine().peek(address),
            stop: paused_at(session),
        };
        if store_changed(&mut self.subject, subject) {
            (self.still_ticks, self.answer) = (0, None);
            return true;
        }
        self.still_ticks = self.still_ticks.saturating_add(1);
        let is_due = self.still_ticks == SETTLING_TICKS;
        if is_due {
            self.answer = Some(session.debugger().last_write(address));
        }
        is_due
    }

    pub(super) fn show(
        &self,
        ui: &mut Ui,
        state: State,
        address: u16,
        regions: &[Region],
        actions: &mut Actions,
    ) {
        let (session, radix) = (state.session, state.radix());
        let kind = regions::kind_at(regions, address);
        ui.horizontal(|ui| {
            ui.strong(radix.address(address));
            let owner = RichText::new(owner(session, kind, address));
            ui.add(Label::new(owner.color(regions::colour(kind))).truncate());
        });
        ui.horizontal(|ui| {
            let value = text::byte(session.memory(), session.machine().peek(address), radix);
            ui.monospace(format!("{value:<14}"));
            Field::prompt("poke", "Poke 61 $7E or \"TEXT\"", f32::INFINITY).show(ui, |text| {
                poke(state, address, text.parse::<Pattern>()?.bytes(), actions)
            });
        });
        ui.horizontal(|ui| match self.answer {
            Some(Some(write)) if self.subject.address == address => {
                let hint = "Go back to just after that write";
                if ui.small_button("⏪").on_hover_text(hint).clicked() {
                    timeline::seek(write.clock, actions);
                }
                ui.add(Label::new(writer(&write, radix)).truncate());
            }
            Some(None) if self.subject.address == address => {
                _ = ui.weak("Nothing has changed it lately")
            }
            _ => _ = ui.weak("Pause to see what last changed it"),
        });
    }
}

pub(super) fn poke(
    state: State,
    address: u16,
    bytes: &[u8],
    actions: &mut Actions,
) -> Result<(), CommandError> {
    if !state.session.machine().is_ram(address) {
        let why = format!("there is no RAM at {}", state.radix().address(address));
        return Err(CommandError::failed(why));
    }
    let placed = (address..=u16::MAX).zip(bytes.iter().copied());
    actions.ask(edits::Command::Edit(placed.collect()));
    Ok(())
}

/// The region, and the system variable, line, character position or variable within it.
pub(super) fn owner(session: &Session, kind: Option<RegionKind>, address: u16) -> String {
    let memory = session.memory();
    let part = match kind {
        Some(RegionKind::SystemVariables) => {
            let mut all = memory.basic().system_variables().iter();
            let variable = all.find(|it| address.wrapping_sub(it.address) < it.size);
            variable.map(|it| it.name.to_owned())
        }
        Some(RegionKind::Program) => memory
            .line_at(address)
            .map(|it| format!("line {}", it.number)),
        Some(RegionKind::Variables) => {
            let holds_it = |it: &Variable| address.wrapping_sub(it.address) < it.size;
            memory.variables().find(holds_it).map(|it| it.name)
        }
        Some(RegionKind::DisplayFile) => {
            let file = memory.display_file();
            file.rows().iter().zip(0..).find_map(|(row, index)| {
                let column = usize::from(address.checked_sub(row.address)?);
                (column < row.codes.len()).then(|| format!("row {index}, column {column}"))
            })
        }
        _ => None,
    };
    let symbol = label_at(session, address).map(str::to_owned);
    let names = [kind.map(|kind| kind.to_string()), part, symbol];
    let mut names: Vec<_> = names.into_iter().flatten().collect();
    names.dedup();
    names.join(": ")
}

fn writer(write: &Write, radix: Radix) -> String {
    let (pc, old) = (radix.address(write.pc), radix.byte(write.old));
    let who = match write.line {
        _ if write.by_host => "loading, a reset or a poke".to_owned(),
        Some(line) => format!("line {line} (instruction at {pc})"),
        None => format!("the instruction at {pc}"),
    };
    format!("It was {old} until {who} set it")
}
