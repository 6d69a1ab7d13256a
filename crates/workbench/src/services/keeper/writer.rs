//! Writes kept machines in a task, so that a game does not stutter.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use zeddy_host::{Runner, Task};
use zeddy_session::{KeptMachine, MachineStore};

use crate::shared::Shared;

/// Why a machine is kept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    /// It goes on running, so its next file takes the place of this one.
    StillRunning,
    /// Another machine has taken its place.
    Replaced,
}

struct Writing {
    occasion: Occasion,
    machine: KeptMachine,
    task: Task<io::Result<PathBuf>>,
}

pub(super) struct Writer {
    pub(super) runner: Arc<dyn Runner>,
    /// The date with which a machine is labelled. The keeper brings it up to date at each tick.
    pub(super) date: SystemTime,
    /// None if the user has no configuration folder.
    pub(super) store: Option<MachineStore>,
    /// The running machine as of the last tick, unless its file is up to date.
    pub(super) unwritten: Option<KeptMachine>,
    /// The latest file of the running machine.
    pub(super) present_file: Option<PathBuf>,
    /// The files of the machines that this window has replaced, oldest first.
    pub(super) replaced_files: Vec<PathBuf>,
    /// The machines that were replaced and could not be written, oldest first.
    pub(super) unkept: Vec<KeptMachine>,
    /// Why a write has failed, until the user has been told.
    pub(super) failure: Option<String>,
    writing: Option<Writing>,
}

impl Writer {
    pub(super) fn new(shared: &Shared) -> Self {
        Self {
            runner: shared.host.runner.clone(),
            date: shared.date,
            store: MachineStore::of(shared.session.setup()),
            unwritten: None,
            present_file: None,
            replaced_files: Vec::new(),
            unkept: Vec::new(),
            failure: None,
            writing: None,
        }
    }

    pub(super) fn write(&mut self, machine: KeptMachine, occasion: Occasion) {
        self.wait();
        self.retry_unkept();
        let (store, earlier, copy) = (
            self.store.clone(),
            self.present_file.clone(),
            machine.clone(),
        );
        let date = self.date;
        let task = Task::start(&*self.runner, move || {
            keep(store.as_ref(), &copy, date, earlier)
        });
        self.writing = Some(Writing {
            occasion,
            machine,
            task,
        });
    }

    /// Keeps at once a machine that is not the running one, and returns its file.
    pub(super) fn keep_beside(&mut self, machine: &KeptMachine) -> anyhow::Result<PathBuf> {
        self.wait();
        let file = keep(self.store.as_ref(), machine, self.date, None);
        let file = file.map_err(|error| anyhow::Error::msg(self.describe(&error)))?;
        self.replaced_files.push(file.clone());
        Ok(file)
    }

    /// Takes in the result of a write that has ended. Returns whether there was one.
    pub(super) fn poll(&mut self) -> bool {
        let has_ended = (self.writing.as_ref()).is_some_and(|it| it.task.is_finished());
        if has_ended {
            self.wait();
        }
        has_ended
    }

    pub(super) fn wait(&mut self) {
        let Some(writing) = self.writing.take() else {
            return;
        };
        let outcome = writing.task.finish();
        let outcome = outcome.unwrap_or_else(|failed| Err(io::Error::other(failed)));
        let file = self.note_failure(outcome);
        match writing.occasion {
            Occasion::StillRunning if file.is_none() => {
                _ = self.unwritten.get_or_insert(writing.machine)
            }
            Occasion::StillRunning => self.present_file = file,
            Occasion::Replaced => {
                if file.is_none() {
                    // Of those with no work in them, the last is enough.
                    self.unkept.retain(|machine| machine.has_unsaved_work);
                    self.unkept.push(writing.machine);
                }
                self.replaced_files.extend(file);
                self.present_file = None;
            }
        }
    }

    /// Tries again to keep the machines that could not be written, as the disk may have room now.
    fn retry_unkept(&mut self) {
        while let Some(machine) = self.unkept.first() {
            let outcome = keep(self.store.as_ref(), machine, self.date, None);
            let Some(file) = self.note_failure(outcome) else {
                return;
            };
            self.replaced_files.push(file);
            self.unkept.remove(0);
        }
    }

    fn note_failure(&mut self, outcome: io::Result<PathBuf>) -> Option<PathBuf> {
        let note = |error| self.failure = Some(self.describe(&error));
        outcome.map_err(note).ok()
    }

    fn describe(&self, error: &io::Error) -> String {
        let folder = self.store.as_ref().map(MachineStore::folder);
        let place = folder.map_or(String::new(), |it| format!("{}: ", it.display()));
        let cause = zeddy_host::describe_io_error(error);
        format!("The machine cannot be kept: {place}{cause}")
    }

    /// Writes at once all that is unwritten.
    pub(super) fn finish(&mut self) {
        self.wait();
        self.retry_unkept();
        if let Some(machine) = &self.unwritten {
            let outcome = keep(
                self.store.as_ref(),
                machine,
                self.date,
                self.present_file.clone(),
            );
            if let Some(file) = self.note_failure(outcome) {
                (self.present_file, self.unwritten) = (Some(file), None);
            }
        }
    }
}

fn keep(
    store: Option<&MachineStore>,
    machine: &KeptMachine,
    date: SystemTime,
    earlier: Option<PathBuf>,
) -> io::Result<PathBuf> {
    let store = store.ok_or_else(|| io::Error::other("there is no configuration folder"))?;
    store.keep(machine, date, earlier.as_deref())
}
