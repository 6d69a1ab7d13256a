//! Screenshots and GIF recordings of the television.

mod files;

use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::at_exit::{Finish, FinishedAtExit};
use crate::service::Service;
use crate::shared::Shared;
use files::Recorder;

pub(crate) enum Command {
    Screenshot,
    StartOrStop,
}

#[derive(Default)]
pub(crate) struct Capture {
    recording: FinishedAtExit<Recording>,
}

/// With the time of the last tick.
type Recording = Option<(Recorder, Instant)>;

impl Finish for Recording {
    fn finish(&mut self) {
        // There is no window left in which to tell of a failure.
        let _ = self.take().map(|(recorder, _)| recorder.finish());
    }
}

impl Capture {
    pub(crate) fn is_recording(&self) -> bool {
        self.recording.get().is_some()
    }

    fn stop(&mut self, shared: &mut Shared) {
        if let Some((recorder, _)) = self.recording.get_mut().take()
            && let Some(path) = shared.actions.report(recorder.finish())
        {
            shared.actions.tell_saved(&path);
        }
    }
}

impl Service for Capture {
    type Command = Command;

    fn perform(&mut self, command: Command, shared: &mut Shared) {
        let (stem, machine) = (stem(shared), shared.session.machine());
        let view = shared.preferences.view(machine);
        match command {
            Command::Screenshot => {
                let outcome = files::save_screenshot(&stem, machine.picture(), view);
                if let Some(path) = shared.actions.report(outcome) {
                    shared.actions.tell_saved(&path);
                }
            }
            Command::StartOrStop if self.is_recording() => self.stop(shared),
            Command::StartOrStop => {
                if let Some(recorder) = shared.actions.report(Recorder::start(&stem, view)) {
                    *self.recording.get_mut() = Some((recorder, Instant::now()));
                    shared.actions.tell("Recording the television as a GIF");
                }
            }
        }
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        let mut recording = self.recording.get_mut();
        if let Some((recorder, last_tick)) = &mut *recording {
            let time = std::mem::replace(last_tick, Instant::now()).elapsed();
            if !shared.session.is_paused() {
                let outcome = recorder.add(shared.session.machine().picture(), time);
                if shared.actions.report(outcome).is_none() {
                    *recording = None;
                }
            }
        }
        false
    }

    fn close(&mut self, shared: &mut Shared) {
        self.stop(shared);
    }
}

/// Captures are named after the tape.
fn stem(shared: &Shared) -> PathBuf {
    let cassette = shared.cassette();
    let name = cassette
        .as_ref()
        .and_then(|cassette| Path::new(&cassette.name).file_stem());
    shared
        .preferences
        .save_folder()
        .join(name.unwrap_or("zeddy".as_ref()))
}
