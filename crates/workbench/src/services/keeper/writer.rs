//! Writes kept machines in a task, so that a game does not stutter.

use std::sync::Arc;

use zeddy_host::{Runner, Task};
use zeddy_session::{KeepError, Written};

use crate::shared::Shared;

pub(super) struct Writer {
    pub(super) runner: Arc<dyn Runner>,
    /// Why a write has failed, until the user has been told.
    pub(super) failure: Option<String>,
    task: Option<Task<Written>>,
}

impl Writer {
    pub(super) fn new(shared: &Shared) -> Self {
        Self {
            runner: shared.host.runner.clone(),
            failure: None,
            task: None,
        }
    }

    /// Starts on the machines that have been replaced.
    pub(super) fn write_replaced(&mut self, shared: &mut Shared) {
        self.start(false, shared);
    }

    /// Starts on those and the running one.
    pub(super) fn write_all(&mut self, shared: &mut Shared) {
        self.start(true, shared);
    }

    fn start(&mut self, with_running: bool, shared: &mut Shared) {
        self.wait(shared);
        let batch = shared.session.keeping().batch(shared.date, with_running);
        self.task = Some(Task::start(&*self.runner, move || batch.write()));
    }

    /// Takes in the result of a write that has ended. Returns whether there was one.
    pub(super) fn poll(&mut self, shared: &mut Shared) -> bool {
        let has_ended = self.task.as_ref().is_some_and(Task::is_finished);
        if has_ended {
            self.wait(shared);
        }
        has_ended
    }

    pub(super) fn wait(&mut self, shared: &mut Shared) {
        let outcome = match self.task.take().map(Task::finish) {
            Some(Ok(written)) => shared.session.keeping().note_written(written),
            Some(Err(failed)) => Err(KeepError(failed.to_string())),
            None => Ok(()),
        };
        if let Err(error) = outcome {
            self.failure = Some(error.to_string());
        }
    }
}
