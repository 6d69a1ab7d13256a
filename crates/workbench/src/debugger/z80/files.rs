//! The trace, and raw bytes to and from files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::{Grid, Ui};
use zeddy_monitor::Session;

use crate::action::Actions;
use crate::debugger::field::Field;
use crate::debugger::queries::parse_range;
use crate::file_chooser::FileDialog;
use crate::host::FilePurpose;
use crate::ids::DialogId;
use crate::pane::State;

/// Asks for a file, and then does something with it that gives news or an error.
fn with_file(
    actions: &mut Actions,
    title: &'static str,
    purpose: FilePurpose,
    act: impl FnOnce(&mut Session, &Path) -> Result<String> + 'static,
) {
    let chosen = |path: PathBuf, actions: &mut Actions| actions.attempt(move |it| act(it, &path));
    actions.choose_file(FileDialog::new(
        DialogId::MachineCode,
        title,
        purpose,
        chosen,
    ));
}

pub(super) fn show(ui: &mut Ui, state: State, actions: &mut Actions) {
    let session = state.session;
    let grid = Grid::new("machine code's files").num_columns(2);
    grid.show(ui, |ui| {
        ui.label("Load bytes at");
        Field::prompt("load bytes", "address, then Enter", f32::INFINITY).show(ui, |text| {
            state.radix().parse(text, session).map(|start| {
                with_file(
                    actions,
                    "Load raw bytes",
                    FilePurpose::Open,
                    move |session, path| {
                        session.load_bytes(path, start)?;
                        Ok(format!("Loaded {}", path.display()))
                    },
                );
            })
        });
        ui.end_row();
        ui.label("Save bytes from");
        let hint = "address and length, then Enter";
        Field::prompt("save bytes", hint, f32::INFINITY).show(ui, |text| {
            parse_range(text, state).map(|range| {
                let purpose = FilePurpose::Save("bytes.bin");
                with_file(actions, "Save raw bytes", purpose, |session, path| {
                    session.save_bytes(path, range)?;
                    Ok(format!("Saved {}", path.display()))
                });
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
            let purpose = FilePurpose::Save("trace.txt");
            with_file(
                actions,
                "Trace each instruction",
                purpose,
                |session, path| {
                    session.start_trace(path)?;
                    Ok(format!("Tracing to {}", path.display()))
                },
            );
        }
        _ => {}
    }
}
