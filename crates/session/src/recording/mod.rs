//! Records every frame that the machine makes, by its own time.

mod gif;

use std::io;
use std::path::Path;
use std::time::Duration;

use zeddy_host::Files;
use zeddy_machine::{CLOCK_HZ, View};

pub use self::gif::Recorder;
use crate::{CommandError, DebugNotice, Notice, Session};

#[derive(Clone)]
pub(crate) struct Recording {
    recorder: Recorder,
    /// The session's time at the last picture.
    time: u64,
}

impl Session {
    /// Records the television in a GIF from now on, in place of any recording. The file is whole
    /// whenever the machine is not running.
    pub fn start_recording(&mut self, path: &Path) -> Result<(), CommandError> {
        let failure = |error: io::Error| CommandError::in_file(path, &error);
        self.stop_recording();
        self.write_file(path, &[]).map_err(failure)?;
        let view = View::bordered(self.machine().config().standard);
        let (files, picture) = (&*self.setup.files, self.machine().picture());
        let recorder = Recorder::start(files, path, view, picture).map_err(failure)?;
        let time = self.time_run();
        self.debugger.recording = Some(Recording { recorder, time });
        Ok(())
    }

    /// Ends the recording, and says whether there was one.
    pub fn stop_recording(&mut self) -> bool {
        self.debugger.recording.take().is_some()
    }

    pub(crate) fn record_frame(&mut self) {
        let now = self.time_run();
        if let Some(recording) = &mut self.debugger.recording {
            let t_states = now - std::mem::replace(&mut recording.time, now);
            let time = Duration::from_secs_f64(t_states as f64 / CLOCK_HZ as f64);
            let picture = self.timeline.machine().picture();
            let outcome = recording.recorder.add(&*self.setup.files, picture, time);
            self.update_recording(|_, _| outcome);
        }
    }

    /// A recording that cannot be written ends, with a notice.
    pub(crate) fn update_recording(
        &mut self,
        write: impl FnOnce(&mut Recorder, &dyn Files) -> io::Result<()>,
    ) {
        if let Some(Recording { recorder, .. }) = &mut self.debugger.recording
            && let Err(error) = write(recorder, &*self.setup.files)
        {
            let cause = CommandError::in_file(recorder.path(), &error).to_string();
            self.debugger.recording = None;
            self.notify(Notice::Debugger(DebugNotice::RecordingFailed(cause)));
        }
    }
}
