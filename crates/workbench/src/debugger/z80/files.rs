//! The trace, and raw bytes to and from files.

use egui::{Grid, Ui};

use crate::action::Actions;
use crate::debugger::field::Field;
use crate::debugger::queries::parse_range;
use crate::host::FileRequest;
use crate::pane::State;

pub(super) fn show(ui: &mut Ui, state: State, actions: &mut Actions) {
    let session = state.session;
    let grid = Grid::new("machine code's files").num_columns(2);
    grid.show(ui, |ui| {
        ui.label("Load bytes at");
        Field::prompt("load bytes", "address, then Enter", f32::INFINITY).show(ui, |text| {
            let start = state.radix().parse(text, session)?;
            let request = FileRequest::open("Load raw bytes", &[]);
            actions.with_file(request, move |session, path| {
                zeddy_monitor::load_bytes(session, path, start)?;
                Ok(format!("Loaded {}", path.display()))
            });
            Ok(())
        });
        ui.end_row();
        ui.label("Save bytes from");
        let hint = "address and length, then Enter";
        Field::prompt("save bytes", hint, f32::INFINITY).show(ui, |text| {
            let range = parse_range(text, state)?;
            let request = FileRequest::save("Save raw bytes", "bytes.bin");
            actions.with_file(request, |session, path| {
                zeddy_monitor::save_bytes(session, path, range)?;
                Ok(format!("Saved {}", path.display()))
            });
            Ok(())
        });
        ui.end_row();
    });
    match session.debugger().trace_path() {
        Some(path) if ui.button("Stop the trace").clicked() => {
            let news = format!("Saved {}", path.display());
            actions.attempt(|session| Ok(session.debugger_mut().stop_trace().map(|()| news)?));
        }
        None if ui.button("Trace to a file…").clicked() => {
            let request = FileRequest::save("Trace each instruction", "trace.txt");
            actions.with_file(request, |session, path| {
                session.debugger_mut().start_trace(path)?;
                Ok(format!("Tracing to {}", path.display()))
            });
        }
        _ => {}
    }
}
