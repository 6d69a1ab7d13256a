//! The trace, and raw bytes to and from files.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use egui::{Grid, Ui};

use crate::action::{Actions, FileDialog};
use crate::debugger::field::Field;
use crate::debugger::queries::parse_range;
use crate::ids::DialogId;
use crate::pane::State;
use crate::service::Service;
use crate::shared::Shared;

pub(crate) enum Command {
    /// These addresses are what the file that is about to be chosen is for.
    Prepare(RangeInclusive<u16>),
    Load(PathBuf),
    Save(PathBuf),
}

/// Remembers the addresses while the user chooses a file.
#[derive(Default)]
pub(crate) struct RawBytes(Option<RangeInclusive<u16>>);

impl Service for RawBytes {
    type Command = Command;

    fn perform(&mut self, command: Command, shared: &mut Shared) {
        let (outcome, verb, path) = match (command, self.0.take()) {
            (Command::Prepare(range), _) => return self.0 = Some(range),
            (Command::Load(path), Some(range)) => (
                shared.session.load_bytes(&path, *range.start()),
                "Loaded",
                path,
            ),
            (Command::Save(path), Some(range)) => {
                (shared.session.save_bytes(&path, range), "Saved", path)
            }
            (_, None) => return,
        };
        if shared.actions.report(outcome).is_some() {
            shared
                .actions
                .tell(format_args!("{verb} {}", path.display()));
        }
    }
}

fn dialog(
    title: &'static str,
    save_as: Option<&str>,
    chosen: fn(PathBuf, &mut Actions),
) -> FileDialog {
    FileDialog {
        id: DialogId::MachineCode,
        title,
        extensions: Vec::new(),
        save_as: save_as.map(str::to_owned),
        chosen,
    }
}

pub(super) fn show(ui: &mut Ui, state: State, actions: &mut Actions) {
    let session = state.session;
    Grid::new("machine code's files")
        .num_columns(2)
        .show(ui, |ui| {
            ui.label("Load bytes at");
            Field::prompt("load bytes", "address, then Enter", f32::INFINITY).show(ui, |text| {
                state.radix().parse(text, session).map(|start| {
                    actions.ask::<RawBytes>(Command::Prepare(start..=start));
                    actions.choose_file(dialog("Load raw bytes", None, |path, actions| {
                        actions.ask::<RawBytes>(Command::Load(path))
                    }));
                })
            });
            ui.end_row();
            ui.label("Save bytes from");
            Field::prompt(
                "save bytes",
                "address and length, then Enter",
                f32::INFINITY,
            )
            .show(ui, |text| {
                parse_range(text, state).map(|range| {
                    actions.ask::<RawBytes>(Command::Prepare(range));
                    actions.choose_file(dialog(
                        "Save raw bytes",
                        Some("bytes.bin"),
                        |path, actions| actions.ask::<RawBytes>(Command::Save(path)),
                    ));
                })
            });
            ui.end_row();
        });
    match session.trace_path() {
        Some(path) if ui.button("Stop the trace").clicked() => {
            let news = format!("Saved {}", path.display());
            actions.attempt(|session| Ok(session.stop_trace().map(|()| news)?));
        }
        None if ui.button("Trace to a file…").clicked() => {
            actions.choose_file(dialog(
                "Trace each instruction",
                Some("trace.txt"),
                start_trace,
            ));
        }
        _ => {}
    }
}

fn start_trace(path: PathBuf, actions: &mut Actions) {
    actions.attempt(move |session| {
        session.start_trace(&path)?;
        Ok(format!("Tracing to {}", path.display()))
    });
}
