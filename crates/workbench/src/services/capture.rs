//! Screenshots and GIF recordings of the television.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use egui::{Button, Ui};
use zeddy_host::Files;
use zeddy_session::Recorder;

use crate::action::Actions;
use crate::service::Service;
use crate::shared::{Shared, failure};
use crate::widgets;

/// Ticks can come faster than this, but a GIF cannot show them.
const LEAST_FRAME_TIME: Duration = Duration::from_millis(10);

pub(crate) enum Command {
    Screenshot,
    StartOrStop,
}

#[derive(Default)]
pub(crate) struct Capture {
    /// The recorder, and the time at which it was last given a picture.
    recording: Option<(Recorder, Duration)>,
}

impl Capture {
    pub(crate) fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub(crate) fn stop(&mut self, shared: &mut Shared) {
        if let Some((mut recorder, _)) = self.recording.take() {
            let written = recorder.flush(&*shared.files());
            let outcome = written.map_err(|error| failure(recorder.path(), &error));
            tell_saved(
                outcome.map(|()| recorder.path().to_owned()),
                &mut shared.actions,
            );
        }
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let (stem, machine) = (stem(shared), shared.session.machine());
        let (files, view) = (&*shared.files(), shared.preferences.view(machine));
        match command {
            Command::Screenshot => {
                let image = zeddy_monitor::picture_png(machine.picture(), view);
                let outcome = create_numbered(files, &stem, "png", &image);
                tell_saved(outcome, &mut shared.actions);
            }
            Command::StartOrStop if self.is_recording() => self.stop(shared),
            Command::StartOrStop => {
                let start = |path: PathBuf| {
                    let started = Recorder::start(files, &path, view, machine.picture());
                    started.map_err(|error| failure(&path, &error))
                };
                let outcome = create_numbered(files, &stem, "gif", &[]).and_then(start);
                if let Some(recorder) = shared.actions.report(outcome) {
                    self.recording = Some((recorder, shared.now));
                    shared.actions.tell("Recording the television as a GIF");
                }
            }
        }
    }
}

impl Service for Capture {
    fn toolbar(&self, ui: &mut Ui, actions: &mut Actions) {
        let stop = Button::new("⏹ GIF").selected(true);
        if self.is_recording() && widgets::hinted(ui, stop, "Stop recording") {
            actions.ask(Command::StartOrStop);
        }
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        let Some((recorder, last_picture)) = &mut self.recording else {
            return false;
        };
        let time = shared.now - *last_picture;
        if shared.session.is_paused() {
            *last_picture = shared.now;
        } else if time >= LEAST_FRAME_TIME {
            *last_picture = shared.now;
            let picture = shared.session.machine().picture();
            let outcome = recorder.add(&*shared.files(), picture, time);
            let outcome = outcome.map_err(|error| failure(recorder.path(), &error));
            if shared.actions.report(outcome).is_none() {
                self.recording = None;
            }
        }
        false
    }
}

fn tell_saved(outcome: Result<PathBuf>, actions: &mut Actions) {
    if let Some(path) = actions.report(outcome) {
        actions.tell(format_args!("Saved {}", path.display()));
    }
}

/// Captures are named after the tape.
fn stem(shared: &Shared) -> PathBuf {
    let name = shared.cassette().map(|it| it.name).unwrap_or_default();
    let stem = Path::new(&name).file_stem();
    shared.save_folder().join(stem.unwrap_or("zeddy".as_ref()))
}

/// Writes the first of STEM-1.EXTENSION, STEM-2.EXTENSION and so on that does not exist.
fn create_numbered(
    files: &dyn Files,
    stem: &Path,
    extension: &str,
    contents: &[u8],
) -> Result<PathBuf> {
    let numbered = |number: u64| {
        let mut path = stem.to_path_buf();
        path.as_mut_os_string()
            .push(format!("-{number}.{extension}"));
        path
    };
    let folder = stem.with_file_name("");
    files
        .make_folders(&folder)
        .and_then(|()| files.create(&numbered, &|file| file.write_all(contents)))
        .map_err(|error| failure(&folder, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capture_never_replaces_a_file() {
        let files = zeddy_host::MemoryFiles::default();
        let create = || create_numbered(&files, "shots/v1.2".as_ref(), "png", b"").unwrap();
        assert!(create().ends_with("v1.2-1.png"));
        assert!(create().ends_with("v1.2-2.png"));
    }
}
