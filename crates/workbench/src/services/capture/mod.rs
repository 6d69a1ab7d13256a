//! Screenshots and GIF recordings of the television.

mod files;

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Button, Ui};

use crate::action::Actions;
use crate::service::Service;
use crate::shared::Shared;
use crate::widgets;
use files::Recorder;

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
        if let Some((recorder, _)) = self.recording.take() {
            tell_saved(recorder.finish(&*shared.files()), &mut shared.actions);
        }
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let (stem, machine) = (stem(shared), shared.session.machine());
        let (files, view) = (&*shared.files(), shared.preferences.view(machine));
        match command {
            Command::Screenshot => {
                let image = zeddy_monitor::picture_png(machine.picture(), view);
                let outcome = files::create_numbered(files, &stem, "png", &image);
                tell_saved(outcome, &mut shared.actions);
            }
            Command::StartOrStop if self.is_recording() => self.stop(shared),
            Command::StartOrStop => {
                if let Some(recorder) = shared.actions.report(Recorder::start(files, &stem, view)) {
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
            if shared.actions.report(outcome).is_none() {
                self.recording = None;
            }
        }
        false
    }
}

fn tell_saved(outcome: anyhow::Result<PathBuf>, actions: &mut Actions) {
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
